//! What each side needs before its script runs, and what is compared afterwards.

use std::collections::{BTreeMap, BTreeSet};

use sqlx_translate::Engine;

use crate::error::{Error, Result};
use crate::script::{Action, Change, Facts, Object, Reader, Script, Statement};
use crate::sql;
use crate::table::{Table, TableName};
use crate::types::DataType;

pub struct Plan {
    pub sides: [Side; 2],
    /// The tables that get rows, as the source has them.
    pub inputs: Vec<Table>,
    pub outputs: Vec<Output>,
}

pub struct Side {
    pub script: Script,
    /// Scripts that create the schema's views, each after those that it reads.
    pub views: Vec<Script>,
    /// The tables that exist when the script starts.
    pub tables: BTreeMap<TableName, Table>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Output {
    /// With its position in each side's script.
    Query([usize; 2]),
    /// A table or a view, once the script has run.
    Table(TableName),
    /// Partitions without rows count too, where both engines list them.
    Partitions(TableName),
}

impl Side {
    fn new(readers: &[Reader; 2], side: usize, script: Script) -> Result<Side> {
        let mut own = Side { script: Script::default(), views: Vec::new(), tables: BTreeMap::new() };
        own.provide(readers, side, &script, &mut BTreeSet::new())?;
        Ok(Side { script, ..own })
    }

    fn provide(
        &mut self,
        readers: &[Reader; 2],
        side: usize,
        script: &Script,
        seen: &mut BTreeSet<TableName>,
    ) -> Result<()> {
        for (name, object) in &script.inputs {
            match object {
                _ if !seen.insert(name.clone()) => {}
                Object::Table(table) => _ = self.tables.insert(name.clone(), table.clone()),
                Object::View { definition, database, is_inherited } => {
                    let author = &readers[if *is_inherited { 0 } else { side }].translator;
                    let engine = author.dialects().0.engine;
                    let text = match database.as_str() {
                        "default" => format!("CREATE VIEW {} {definition}", name.on(engine)),
                        _ => format!(
                            "USE {};\nCREATE VIEW {} {definition}",
                            sql::name(engine, database),
                            name.on(engine)
                        ),
                    };
                    let translation = is_inherited.then(|| author.translate(&text));
                    let text = translation.map_or(Ok(text), |translation| {
                        let first = translation.diagnostics.first().map(ToString::to_string).unwrap_or_default();
                        translation.sql.ok_or_else(|| {
                            Error::Rejected(format!(
                                "the view `{name}` has no translation ({first}); --target-schema can give one"
                            ))
                        })
                    })?;
                    let view = readers[side].read(&text);
                    if let Some(obstacle) = view.obstacle() {
                        return Err(Error::Rejected(format!("the view `{name}`, {obstacle}")));
                    }
                    ir::deeper(|| self.provide(readers, side, &view, seen))?;
                    self.views.push(view);
                }
            }
        }
        Ok(())
    }

    /// The table as it is when the script has run, if DDL gives its columns.
    fn table(&self, name: &TableName) -> Option<&Table> {
        let defined = self.script.definitions().filter(|(table, _)| table.name == *name).last();
        defined.map(|(table, _)| table).or(self.tables.get(name))
    }

    pub fn is_written(&self, name: &TableName) -> bool {
        self.script.changes.get(name).is_some_and(|&change| change != Change::Declared)
    }

    pub fn statements(&self) -> impl Iterator<Item = &Statement> {
        self.views.iter().chain([&self.script]).flat_map(|script| &script.statements)
    }
}

impl Plan {
    pub fn new(readers: &[Reader; 2], [source, target]: [Script; 2]) -> Result<Plan> {
        let engines = readers.each_ref().map(|reader| reader.translator.dialects().0.engine);
        let mut sides = [Side::new(readers, 0, source)?, Side::new(readers, 1, target)?];
        // What the source creates anew is not there at the start, also if another script declares it.
        let [source, target] = &mut sides;
        target.tables.retain(|name, _| {
            source.tables.contains_key(name)
                || !source.script.changes.contains_key(name)
                || source.table(name).is_some()
        });
        let mut outputs: Vec<_> = source
            .script
            .queries()
            .into_iter()
            .zip(target.script.queries())
            .map(|(a, b)| Output::Query([a, b]))
            .collect();
        let changed = source.script.changes.keys().chain(target.script.changes.keys());
        for name in changed.cloned().collect::<BTreeSet<_>>() {
            let existed = sides.iter().any(|side| side.tables.contains_key(&name)) || sides[0].table(&name).is_some();
            let changes = sides.each_ref().map(|side| side.script.changes.get(&name).copied());
            match changes {
                [Some(Change::Dropped), Some(Change::Dropped)] => continue,
                [Some(Change::Written | Change::View), _] => {}
                // Either side may have scratch tables of its own.
                _ if !existed || !sides.iter().any(|side| side.is_written(&name)) => continue,
                [Some(Change::Dropped), None] if !sides[0].tables.contains_key(&name) => continue,
                _ => {}
            }
            for (side, other) in [(0, 1), (1, 0)] {
                if let Some(table) = sides[other].tables.get(&name).filter(|_| sides[side].table(&name).is_none()) {
                    let table = if engines[0] == engines[1] { table.clone() } else { table.moved_to(engines[side]) };
                    sides[side].tables.insert(name.clone(), table);
                }
            }
            let lists_partitions = |(side, engine): (&Side, Engine)| {
                let is_kept =
                    side.script.changes.get(&name) == Some(&Change::Written) && !side.script.is_created_by_query(&name);
                matches!(engine, Engine::Spark | Engine::Hive)
                    && is_kept
                    && side.table(&name).is_some_and(|table| table.partition_keys().count() > 0)
            };
            outputs.push(Output::Table(name.clone()));
            outputs.extend(sides.iter().zip(engines).all(lists_partitions).then_some(Output::Partitions(name)));
        }
        let mut inputs = BTreeMap::new();
        for side in &mut sides {
            // A table that is only dropped or replaced needs no columns.
            side.tables.retain(|name, table| unfit_column(table).is_none() || !side.script.is_created_by_query(name));
            let defined = side.script.definitions().filter(|(_, is_new)| !is_new).map(|(table, _)| table);
            for table in defined.chain(side.tables.values()) {
                unfit_column(table).map_or(Ok(()), |reason| Err(Error::Rejected(reason)))?;
                inputs.entry(table.name.clone()).or_insert_with(|| table.clone());
            }
        }
        Ok(Plan { sides, inputs: inputs.into_values().collect(), outputs })
    }

    /// The source's statements that make an output.
    pub fn makers(&self, output: &Output) -> impl Iterator<Item = &Statement> {
        let makes = move |(at, statement): &(usize, &Statement)| match (output, &statement.action) {
            (Output::Query([own, _]), _) => own == at,
            (Output::Table(name), Action::Write(Some((written, _)))) => name == written,
            _ => false,
        };
        self.sides[0].script.statements.iter().enumerate().filter(makes).map(|(_, statement)| statement)
    }

    /// What the IR says of the queries that make an output, and which of the output's columns each of theirs fills.
    pub fn facts(&self, output: &Output, columns: &[(String, DataType)]) -> Vec<(&Facts, Vec<Option<usize>>)> {
        let places = |statement: &Statement| match &statement.action {
            Action::Write(Some((_, filled))) if !filled.is_empty() => {
                filled.iter().map(|name| columns.iter().position(|(own, _)| own.eq_ignore_ascii_case(name))).collect()
            }
            _ => (0..columns.len()).map(Some).collect(),
        };
        self.makers(output).filter_map(|statement| Some((statement.facts.as_ref()?, places(statement)))).collect()
    }

    pub fn title(&self, output: &Output) -> String {
        match output {
            Output::Query([at, _]) => self.sides[0].script.statements[*at].title(),
            Output::Table(name) if self.sides[0].script.changes.get(name) == Some(&Change::View) => {
                format!("the view `{name}`")
            }
            Output::Table(name) => format!("the table `{name}`"),
            Output::Partitions(name) => format!("the partitions of `{name}`"),
        }
    }
}

/// Why no rows can be made for the table.
fn unfit_column(table: &Table) -> Option<String> {
    let is_odd = |ty: &DataType| matches!(ty, DataType::Other(_) | DataType::Interval(_) | DataType::Null);
    let (column, ty) = table.columns.iter().find_map(|column| Some((column, column.ty.find(&is_odd)?)))?;
    Some(match *ty == DataType::of(ir::Type::Unknown) {
        true => format!("the types of `{}` are not all known; --schema can declare it with its columns", table.name),
        false => format!("`{}.{}` is of the type {ty}, which cannot be loaded", table.name, column.name),
    })
}
