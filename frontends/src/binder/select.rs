//! Binds one query block.

use dialects::Feature;
use ir::{Code, Column, ExprRef, Item, Name, Projection, Query, Result, Select, Span, Traits, Window};
use rustc_hash::FxHashMap;

use super::Binder;
use super::expr::forbid;
use super::scope::{Aliases, Scope};
use crate::ast::{self, Kind};

/// Stars multiply columns, so a short statement could otherwise select billions.
const MAX_COLUMNS: usize = 20_000;

impl<'a> Binder<'a> {
    pub(super) fn select(&mut self, select: &ast::Select<'a>, tail: &ast::Tail<'a>) -> Result<Query<'a>> {
        Ok(self.in_scope(Scope::default(), |binder| binder.block(select, tail))?.0)
    }

    fn block(&mut self, select: &ast::Select<'a>, tail: &ast::Tail<'a>) -> Result<Query<'a>> {
        let arena = self.arena;
        let first_input = arena.column_count() as u32;
        let from = self.from(select.from)?;
        let inputs = first_input..arena.column_count() as u32;
        let filter = select.filter.map(|filter| self.condition(filter)).transpose()?;
        filter.map_or(Ok(()), |filter| forbid(filter, Traits::AGGREGATE | Traits::WINDOW, "`WHERE`"))?;

        let has_sets =
            select.group_by.is_some_and(|items| items.iter().any(|item| !matches!(item, ast::Grouping::Key(_))));
        self.scope().has_grouping_sets = has_sets;
        self.scope().null_extended |= has_sets;
        for &(name, definition) in select.windows {
            let window = Window { name: Some(name), ..*self.window(definition)? };
            self.scope().windows.push(arena.alloc(window));
        }
        let bind_items = |binder: &mut Self| arena.try_collect(select.items.iter().map(|item| binder.item(item)));
        let items =
            self.with_aliases(self.aliases(Feature::AliasesInSelect, Aliases::Last), bind_items).map_err(|error| {
                // A key that is refused, such as a time window, may be what defines the name that an item misses.
                let keys = select
                    .group_by
                    .filter(|_| error.code == Code::UnknownColumn && error.span.start < select.clauses.from.start);
                let refusal = keys.and_then(|items| self.group_by(items, select).err());
                refusal.filter(|refusal| refusal.code.is_refusal()).unwrap_or(error)
            })?;
        if let Some(second) =
            items.iter().zip(select.items).filter(|(item, _)| matches!(item, Item::Generator { .. })).nth(1)
        {
            let error = match self.has(Feature::ManyGenerators) {
                true => Code::NotTranslated.at(second.1.span, "a second generator in a select list is not translated"),
                false => Code::Misplaced.at(second.1.span, "a select list can have only one generator"),
            };
            return Err(error.help("use `LATERAL VIEW`"));
        }
        if self.scope().items.is_empty() {
            return Err(Code::NotTranslated.at(select.clauses.select, "a query without columns is not translated"));
        }
        self.note_repeats();
        let (grouping, unwanted) = select.group_by.map(|items| self.group_by(items, select)).transpose()?.unzip();
        let aliases = self.aliases(Feature::AliasesInHaving, Aliases::BeforeUngrouped);
        let having = self.with_aliases(aliases, |binder| select.having.map(|c| binder.condition(c)).transpose())?;
        having.map_or(Ok(()), |having| forbid(having, Traits::WINDOW, "`HAVING`"))?;
        let having =
            unwanted.flatten().map_or(having, |test| arena.and(&Vec::from_iter(having.into_iter().chain([test]))));

        let qualify =
            self.with_aliases(Aliases::Last, |binder| select.qualify.map(|c| binder.condition(c)).transpose())?;

        let mut block = Select {
            hints: select.hints,
            distinct: select.distinct,
            items,
            from,
            filter,
            grouping,
            totals_no_rows: self.has(Feature::TotalsNoRows),
            having,
            windows: arena.slice(&self.scope().windows),
            clauses: select.clauses,
        };
        let generator_aggregates = block.generator().is_some_and(|relation| {
            let mut found = false;
            relation.for_each_expr(&mut |arg| found |= arg.traits.has(Traits::AGGREGATE));
            found
        });
        let qualify_aggregates = qualify.is_some_and(|condition| condition.traits.has(Traits::AGGREGATE));
        if having.is_some() || generator_aggregates || qualify_aggregates || block.projects(Traits::AGGREGATE) {
            block.grouping.get_or_insert(&[]);
        }
        let query = self.tail(Query::of(arena, block, Span::NONE), tail)?;
        let query = if block.grouping.is_none() { query } else { self.grouped(query, block, inputs)? };
        qualify.map_or(Ok(query), |condition| self.qualified(query, condition, condition.place()))
    }

    /// `rank` if the dialect lets the clause see aliases.
    pub(super) fn aliases(&self, feature: Feature, rank: Aliases) -> Aliases {
        if self.has(feature) { rank } else { Aliases::Unseen }
    }

    fn item(&mut self, item: &ast::Item<'a>) -> Result<Item<'a>> {
        let arena = self.arena;
        let bound = match (item.value.kind, item.aliases) {
            (Kind::Call(call), _) if self.session.semantics.is_generator(call.name) => {
                let alias = ast::Alias { name: None, columns: item.aliases };
                let relation = arena.alloc(self.generator(call, false, &alias, item.value.span)?);
                let project = |column| Projection { span: item.span, ..Projection::of(arena, column) };
                Item::Generator { relation, projections: arena.collect(relation.columns.iter().map(project)) }
            }
            (Kind::Star(qualifier), []) => {
                let values = self.star(qualifier, item.span)?;
                let projections =
                    arena.collect(values.into_iter().map(|value| self.projection(value, None, Span::NONE)));
                Item::Star { qualifier, projections, span: item.span }
            }
            (Kind::Star(_) | Kind::Columns(_) | Kind::Fields(_), aliases) => self.changed_star(item, aliases)?,
            (_, [] | [_]) => {
                let value = self.expr(&item.value)?;
                let name =
                    item.aliases.first().map_or_else(|| self.item_name(&item.value, value), |&alias| (alias, true));
                Item::Value(self.named_projection(value, name, !item.aliases.is_empty(), item.span))
            }
            _ => return Err(Code::Invalid.at(item.span, "only a generator can have several aliases")),
        };
        let items = &mut self.scope().items;
        match bound {
            Item::Value(projection) => items.push(projection),
            Item::Star { projections, .. } | Item::Generator { projections, .. } => items.extend(projections),
        }
        if items.len() > MAX_COLUMNS {
            return Err(Code::Limit.at(item.span, format!("this block selects more than {MAX_COLUMNS} columns")));
        }
        Ok(bound)
    }

    /// A star that picks, replaces or renames columns.
    fn changed_star(&mut self, item: &ast::Item<'a>, aliases: &[Name<'a>]) -> Result<Item<'a>> {
        let values = self.values_of(&item.value)?;
        if !aliases.is_empty() && aliases.len() != values.len() {
            return Err(
                Code::Invalid.at(item.span, format!("{} names are given for {} columns", aliases.len(), values.len()))
            );
        }
        let mut projections = self.arena.list(values.len());
        for (position, value) in values.into_iter().enumerate() {
            projections.push(self.projection(value, aliases.get(position).copied(), Span::NONE));
        }
        if let Kind::Columns(ast::Columns { replace: Some(ast::Item { value, aliases: [name], .. }), .. }) =
            item.value.kind
        {
            let position = projections.iter().position(|projection| projection.column.name == *name);
            let position =
                position.ok_or_else(|| Code::UnknownColumn.at(value.span, format!("there is no column `{name}`")))?;
            projections[position] = self.expr(value).map(|value| self.projection(value, Some(*name), Span::NONE))?;
        }
        Ok(Item::Star { qualifier: &[], projections: projections.into_bump_slice(), span: item.span })
    }

    /// The name of a select item without an alias. It goes by what was written, which the value may no longer show.
    fn item_name(&mut self, mut written: &ast::Expr<'a>, value: ExprRef<'a>) -> (Name<'a>, bool) {
        if let Kind::Cast { value, .. } = written.kind
            && self.has(Feature::CastsKeepNames)
        {
            written = value;
        }
        match written.kind {
            Kind::Name(&[.., name]) if value.traits.has(Traits::COLUMN) || self.bare_call(name).is_none() => {
                (name, true)
            }
            Kind::Field(_, name) => (name, true),
            _ => {
                let position = self.scope().items.len();
                self.session.semantics.column_name(self.arena, value, position)
            }
        }
    }

    pub(super) fn projection(&mut self, value: ExprRef<'a>, alias: Option<Name<'a>>, span: Span) -> Projection<'a> {
        let name = alias.map_or_else(|| self.column_name(value), |alias| (alias, true));
        self.named_projection(value, name, alias.is_some(), span)
    }

    fn named_projection(
        &mut self,
        value: ExprRef<'a>,
        (name, named): (Name<'a>, bool),
        aliased: bool,
        span: Span,
    ) -> Projection<'a> {
        let column = Column { named, ..self.arena.column(name, value.ty, value.nullable) };
        if let Some((_, length)) = self.padded_column(value) {
            self.padded.insert(column.id, length);
        }
        Projection { value, column, aliased, span }
    }

    /// A column that is selected twice is still one column to those who name it.
    fn note_repeats(&mut self) {
        let items = &self.scopes[self.scopes.len() - 1].items;
        let plain = || {
            items.iter().filter(|item| !item.aliased).filter_map(|item| Some((item.value.column_id()?, item.column.id)))
        };
        let mut sources = self.arena.list(items.len());
        sources.extend(plain().map(|(source, _)| source));
        sources.sort_unstable();
        if sources.windows(2).any(|pair| pair[0] == pair[1]) {
            let mut first = FxHashMap::default();
            self.origins.extend(plain().map(|(source, output)| (output, *first.entry(source).or_insert(output))));
        }
    }
}
