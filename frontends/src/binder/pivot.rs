//! Binds `PIVOT` and `UNPIVOT`.

use ir::{
    Code, ExprRef, From, Literal, Name, Pivot, PivotValue, Relation, RelationKind, Result, Span, Traits, Type, Unpivot,
};

use super::{Binder, needs_schema};
use crate::ast::{self, Kind};

impl<'a> Binder<'a> {
    pub(super) fn pivot(&mut self, input: From<'a>, pivot: &ast::Pivot<'a>) -> Result<Relation<'a>> {
        let arena = self.arena;
        let keys = self.exprs(pivot.keys)?;
        let aggregates = arena.try_collect(pivot.aggregates.iter().map(|item| {
            let value = self.expr(&item.value)?;
            if !value.traits.has(Traits::AGGREGATE) {
                return Err(Code::Misplaced.at(item.span, "`PIVOT` needs an aggregate here"));
            }
            Ok(self.projection(value, item.aliases.first().copied(), item.span))
        }))?;
        let values = arena.try_collect(pivot.values.iter().map(|item| {
            let written = self.pivot_row(item, keys.len())?;
            let label = item.aliases.first().copied().map_or_else(|| self.label(written, item.span), Ok)?;
            let values = arena.collect(written.iter().zip(keys).map(|(value, key)| self.coerce(value, key.ty)));
            Ok(PivotValue { values, label })
        }))?;
        let groups =
            self.unused_columns(keys.iter().copied().chain(aggregates.iter().map(|item| item.value)), pivot.span)?;
        let cells =
            values.iter().flat_map(|value| aggregates.iter().map(move |aggregate| (value.label, aggregate.column)));
        let cells = cells.map(|(label, column)| {
            let name = if aggregates.len() == 1 {
                label
            } else {
                Name::new(arena.format(format_args!("{label}_{}", column.name)))
            };
            arena.column(name, column.ty, true)
        });
        let columns =
            arena.collect(groups.iter().map(|group| self.projection(group, None, Span::NONE).column).chain(cells));
        // For these types Spark aggregates first and then spreads the results, so a value without rows has none.
        let absent_is_null = aggregates.iter().all(|item| item.value.ty.is_numeric() || item.value.ty == Type::Boolean);
        let kind = RelationKind::Pivot(arena.alloc(Pivot { input, groups, aggregates, keys, values, absent_is_null }));
        Ok(Relation { span: pivot.span, ..Relation::new(kind, columns) })
    }

    /// One entry of an `IN` list, which must have `width` values.
    fn pivot_row(&mut self, item: &ast::Item<'a>, width: usize) -> Result<&'a [ExprRef<'a>]> {
        let arena = self.arena;
        let values = match item.value.kind {
            Kind::Row(items) if width > 1 => arena.try_collect(items.iter().map(|item| self.expr(&item.value)))?,
            _ => self.exprs(&[item.value])?,
        };
        if values.len() != width {
            return Err(Code::Invalid.at(item.span, format!("expected {width} values, found {}", values.len())));
        }
        Ok(values)
    }

    /// The name of the column for these values.
    fn label(&self, values: &[ExprRef<'a>], span: Span) -> Result<Name<'a>> {
        let text = |value: &ExprRef<'a>| match value.literal() {
            Some(Literal::Null) => Ok("null".to_owned()),
            Some(Literal::String(text)) => Ok(text.to_owned()),
            Some(Literal::Date(date)) => Ok(date.to_string()),
            Some(Literal::Integer(_) | Literal::Decimal(_) | Literal::Boolean(_)) => {
                Ok(self.column_name(value).0.text.to_owned())
            }
            _ => Err(Code::NotTranslated
                .at(span, "the name of this value's column is not known")
                .help("give it an alias")),
        };
        let parts = values.iter().map(text).collect::<Result<Vec<_>>>()?.join(", ");
        Ok(Name::new(if values.len() == 1 {
            self.arena.str(&parts)
        } else {
            self.arena.format(format_args!("{{{parts}}}"))
        }))
    }

    /// The input's columns that none of `used` reads.
    fn unused_columns(&self, used: impl Iterator<Item = ExprRef<'a>>, span: Span) -> Result<&'a [ExprRef<'a>]> {
        let scope = &self.scopes[self.scopes.len() - 1];
        if scope.is_open() {
            return Err(needs_schema(span, "the columns that this keeps are not known"));
        }
        let mut read = rustc_hash::FxHashSet::default();
        used.for_each(|value| value.for_each_column(&mut |_, column| read.extend(column.id)));
        let is_unread = |value: &ExprRef<'a>| !value.any(|node| node.column_id().is_some_and(|id| read.contains(&id)));
        Ok(self.arena.collect(self.columns_of(scope, &[]).into_iter().filter(is_unread)))
    }

    pub(super) fn unpivot(&mut self, input: From<'a>, unpivot: &ast::Unpivot<'a>) -> Result<Relation<'a>> {
        let (arena, span) = (self.arena, unpivot.span);
        let rows = arena.try_collect(unpivot.rows.iter().map(|item| {
            let values = self.pivot_row(item, unpivot.values.len())?;
            let names: Vec<_> = values.iter().map(|value| self.column_name(value).0.text).collect();
            Ok(PivotValue {
                values,
                label: item.aliases.first().copied().unwrap_or_else(|| Name::new(arena.str(&names.join("_")))),
            })
        }))?;
        let kept = self.unused_columns(rows.iter().flat_map(|row| row.values).copied(), span)?;
        let values = arena.try_collect(unpivot.values.iter().enumerate().map(|(position, &name)| {
            let ty =
                self.common_type(rows.iter().map(|row| row.values[position].ty), "the columns to unpivot", span)?;
            Ok(arena.column(name, ty, true))
        }))?;
        let rows = arena.collect(rows.iter().map(|row| PivotValue {
            values: arena.collect(row.values.iter().zip(values).map(|(value, c)| self.coerce(value, c.ty))),
            ..*row
        }));
        let label = arena.column(unpivot.label, Type::String, false);
        let columns = kept.iter().map(|value| self.projection(value, None, Span::NONE).column);
        let columns = arena.collect(columns.chain([label]).chain(values.iter().copied()));
        let kind =
            RelationKind::Unpivot(arena.alloc(Unpivot { input, kept, rows, include_nulls: unpivot.include_nulls }));
        Ok(Relation { alias: unpivot.alias, span, ..Relation::new(kind, columns) })
    }
}
