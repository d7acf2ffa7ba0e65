//! Binds the relations of a `FROM` clause.

use dialects::{Feature, without_lengths};
use ir::{Code, Column, From, Generator, Name, Relation, RelationKind, Result, Span, Type};
use rustc_hash::FxHashMap;

use super::Binder;
use super::scope::{Scope, Visible};
use crate::ast;

impl<'a> Binder<'a> {
    pub(super) fn scope_of(&self, relation: &Relation<'a>) -> Scope<'a> {
        let qualifier = match (relation.alias, relation.kind) {
            (None, RelationKind::Table(name)) => name,
            _ => self.arena.collect(relation.qualifier()),
        };
        Scope::of(Visible::new(self.arena, qualifier, relation.columns))
    }

    /// A relation, and the names that it brings.
    pub(super) fn relation(&mut self, relation: &ast::Relation<'a>) -> Result<(&'a Relation<'a>, Scope<'a>)> {
        let (alias, span) = (&relation.alias, relation.span);
        let bound = match relation.kind {
            ast::RelationKind::Table(name) => self.table(name, alias, span)?,
            ast::RelationKind::Subquery { query, lateral } => {
                let query = self.beside(lateral, |binder| binder.query(query))?;
                let needs_rows = lateral && self.has(Feature::LateralTotalsNeedRows);
                let query = if needs_rows { super::subqueries::total_of_some_rows(self.arena, query) } else { query };
                Relation::new(
                    RelationKind::Subquery { query, lateral },
                    self.renamed(query.columns, alias.columns, span)?,
                )
            }
            ast::RelationKind::Piped(query) => return self.piped(query, relation),
            ast::RelationKind::Function { call, .. } if ["range", "sequence"].map(Name::new).contains(&call.name) => {
                self.range(call, alias, span)?
            }
            ast::RelationKind::Function { call, outer, span } => self.generator(call, outer, alias, span)?,
            ast::RelationKind::Group(sources) => {
                let bind = |binder: &mut Self| binder.in_scope(Scope::default(), |binder| binder.from(sources));
                let (from, scope) = self.beside(false, |binder| ir::deeper(|| bind(binder)))?;
                let from = from.ok_or_else(|| Code::Syntax.at(span, "expected a table"))?;
                if alias.name.is_none() && relation.sample.is_none() {
                    let group = Relation { span, ..Relation::new(RelationKind::Group(from), &[]) };
                    return Ok((if from.joins.is_empty() { from.first } else { self.arena.alloc(group) }, scope));
                }
                let values = self.columns_of(&scope, &[]);
                let projections =
                    self.arena.collect(values.into_iter().map(|value| self.projection(value, None, Span::NONE)));
                let items = self.arena.slice(&[ir::Item::Star { qualifier: &[], projections, span: Span::NONE }]);
                let select = ir::Select { items, from: Some(from), ..ir::Select::default() };
                let query = self.arena.alloc(ir::Query::of(self.arena, select, Span::NONE));
                Relation::new(
                    RelationKind::Subquery { query, lateral: false },
                    self.renamed(query.columns, alias.columns, span)?,
                )
            }
        };
        let is_query = matches!(bound.kind, RelationKind::Subquery { .. } | RelationKind::Cte(_));
        let columns = if is_query && self.has(Feature::NumbersRepeatedNames) {
            self.numbered(bound.columns)
        } else {
            bound.columns
        };
        let bound = Relation {
            columns,
            alias: alias.name.or(bound.alias),
            renames: !alias.columns.is_empty(),
            sample: relation.sample,
            span,
            ..bound
        };
        Ok((self.arena.alloc(bound), self.scope_of(&bound)))
    }

    /// The columns with a number after each name that an earlier one has.
    fn numbered(&self, columns: &'a [Column<'a>]) -> &'a [Column<'a>] {
        let mut keys = self.arena.list(columns.len());
        keys.extend(columns.iter().map(|column| column.name.key()));
        keys.sort_unstable();
        if keys.windows(2).all(|pair| pair[0] != pair[1]) {
            return columns;
        }
        let mut counts = FxHashMap::<&str, u32>::default();
        self.arena.collect(columns.iter().map(|&column| {
            let mut name = column.name.text;
            while let Some(count) = counts.get_mut(column.name.text).map(|count| std::mem::replace(count, *count + 1)) {
                name = self.arena.format(format_args!("{}{count}", column.name));
                if !counts.contains_key(name) {
                    break;
                }
            }
            counts.insert(name, 0);
            if name == column.name.text || column.is_rest() {
                column
            } else {
                Column { name: Name::new(name), named: false, ..column }
            }
        }))
    }

    /// The input of a pipe operator. Without an alias, its columns answer to the qualifiers that they had.
    fn piped(&mut self, query: &ast::Query<'a>, relation: &ast::Relation<'a>) -> Result<(&'a Relation<'a>, Scope<'a>)> {
        let (arena, query) = (self.arena, self.beside(false, |binder| binder.query(query))?);
        let columns = self.renamed(query.columns, relation.alias.columns, relation.span)?;
        let (alias, renames, sample) = (relation.alias.name, !relation.alias.columns.is_empty(), relation.sample);
        let bound = Relation { alias, renames, sample, columns, ..query.as_relation(arena, None) };
        let Some(select) = query.select().filter(|_| alias.is_none()) else {
            return Ok((arena.alloc(bound), self.scope_of(&bound)));
        };
        for relation in select.from.iter().flat_map(From::relations).filter(|relation| relation.qualifier().is_some()) {
            let qualifier = arena.collect(relation.qualifier());
            if relation.columns.iter().all(|column| !self.qualifiers.contains_key(&column.id)) {
                self.qualifiers.extend(relation.columns.iter().map(|column| (column.id, qualifier)));
            }
        }
        for (item, column) in select.projections().zip(columns).filter(|(item, _)| !item.aliased) {
            let qualifier = item.value.column_id().and_then(|id| self.qualifiers.get(&id).copied());
            self.qualifiers.extend(qualifier.map(|qualifier| (column.id, qualifier)));
        }
        let qualifier = |column: &Column<'a>| self.qualifiers.get(&column.id).copied().unwrap_or_default();
        let runs = columns.chunk_by(|a, b| qualifier(a) == qualifier(b));
        let mut scope = Scope::default();
        scope.relations.extend(runs.map(|run| Visible::new(arena, qualifier(&run[0]), run)));
        let mut kept = scope.relations.iter().filter_map(|run| run.qualifier.last().copied());
        let alias =
            kept.next().map(|first| if kept.all(|other| other == first) { first } else { self.fresh_name("joined") });
        Ok((arena.alloc(Relation { alias, ..bound }), scope))
    }

    /// Runs `bind` with the relations to the left visible only if `lateral`.
    fn beside<T>(&mut self, lateral: bool, bind: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.scope().closed = !lateral;
        let result = bind(self);
        self.scope().closed = false;
        result
    }

    fn table(&mut self, name: &'a [Name<'a>], alias: &ast::Alias<'a>, span: Span) -> Result<Relation<'a>> {
        let arena = self.arena;
        if let [name] = *name
            && let Some(cte) = self.cte_named(name, span)?
        {
            let columns = self.renamed(cte.columns, alias.columns, span)?;
            return Ok(Relation {
                alias: (cte.name != name).then_some(name),
                ..Relation::new(RelationKind::Cte(cte), columns)
            });
        }
        let last = name[name.len() - 1];
        if name.len() == 2 && (last.text.contains('/') || name[0] == Name::new("global_temp")) {
            let error = Code::NotTranslated.at(span, "a file or a global temporary view is not translated as a table");
            return Err(error.help("declare it as a table or a temporary view"));
        }
        let Some(table) = self.session.table(name) else {
            let known = self.session.table_names().chain(self.ctes.names());
            if let Some(near) = ir::nearest(last.text, known).filter(|near| Name::new(near) != last) {
                let warning = Code::Unchecked.at(span, format!("no schema describes `{last}`"));
                self.warnings.push(*warning.suggest(Some(near)));
            }
            let rest = arena.column(Name::new(Column::REST), Type::Unknown, true);
            return Ok(Relation::new(RelationKind::Table(name), self.renamed(&[rest], alias.columns, span)?));
        };
        self.note_read(table, span)?;
        let mut columns = table.columns(arena);
        if table.has_lengths() {
            let pads = self.has(Feature::PaddedChars) || self.has(Feature::TrimmedChars);
            self.padded.extend(
                columns
                    .iter()
                    .filter(|_| pads)
                    .filter_map(|c| if let Type::Char(length) = c.ty { Some((c.id, length)) } else { None }),
            );
            columns =
                arena.collect(columns.iter().map(|column| Column { ty: without_lengths(arena, column.ty), ..*column }));
        }
        if !alias.columns.is_empty() {
            columns = self.renamed(columns, alias.columns, span)?;
        }
        Ok(Relation {
            is_view: table.is_view,
            ..Relation::new(RelationKind::Table(self.spelled_like(name, table)), columns)
        })
    }

    fn range(&mut self, call: &ast::Call<'a>, alias: &ast::Alias<'a>, span: Span) -> Result<Relation<'a>> {
        let args: Option<Vec<i64>> = self.exprs(call.args)?.iter().map(|arg| arg.integer()).collect();
        let name = call.name;
        // `sequence` includes its end.
        let is_inclusive = name == Name::new("sequence");
        let (start, end, step) = match args.as_deref() {
            Some(&[end]) if !is_inclusive => (0, end, 1),
            Some(&[start, end]) => (start, end, 1),
            Some(&[start, end, step] | &[start, end, step, _]) if step != 0 => (start, end, step),
            Some(_) => {
                return Err(Code::WrongType.at(span, format!("`{name}` takes a start, an end and a step other than 0")));
            }
            None => {
                return Err(Code::NotTranslated.at(span, format!("`{name}` is translated only with integer constants")));
            }
        };
        let end = end.checked_add(if is_inclusive { step.signum() } else { 0 });
        let end =
            end.ok_or_else(|| Code::NotTranslated.at(span, "a sequence up to the last `BIGINT` is not translated"))?;
        let id =
            self.arena.column(Name::new(if is_inclusive { "sequential_number" } else { "id" }), Type::BigInt, false);
        Ok(Relation::new(RelationKind::Range { start, end, step }, self.renamed(&[id], alias.columns, span)?))
    }

    pub(super) fn generator(
        &mut self,
        call: &ast::Call<'a>,
        outer: bool,
        alias: &ast::Alias<'a>,
        span: Span,
    ) -> Result<Relation<'a>> {
        if self.session.defines_function(call.name) {
            return Err(crate::session::user_function(span));
        }
        if !self.session.semantics.is_generator(call.name) {
            let near = ir::nearest(call.name.text, self.session.semantics.generator_names().iter().copied());
            return Err(Code::UnknownFunction
                .at(span, format!("there is no table function `{}`", call.name))
                .suggest(near));
        }
        let args = self.arguments(call)?;
        let read = self.session.semantics.generator(self.pending_call(call.name, args, span))?;
        let generator = Generator { outer: outer || read.generator.outer, ..read.generator };
        let columns = read.into_columns(self.arena, alias.columns.len(), outer);
        let kind = RelationKind::Generator(self.arena.alloc(generator));
        Ok(Relation {
            renames: !alias.columns.is_empty(),
            span,
            ..Relation::new(kind, self.renamed(&columns, alias.columns, span)?)
        })
    }
}
