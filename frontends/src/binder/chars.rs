//! `CHAR` columns, which are padded to their length.

use dialects::Feature;
use ir::op::{TextOp, TrimSide};
use ir::{Column, Expr, ExprKind, ExprRef, Projection, Query, Type};

use super::Binder;

impl<'a> Binder<'a> {
    /// The value that reading a column gives.
    #[inline]
    pub(super) fn read(&self, column: &Column<'a>, reference: Expr<'a>) -> ExprRef<'a> {
        let reference = self.arena.alloc(reference);
        match self.padded.get(&column.id) {
            Some(_) if self.has(Feature::TrimmedChars) => self.trim(reference),
            Some(&length) => self.pad(reference, length),
            None => reference,
        }
    }

    fn pad(&self, value: ExprRef<'a>, length: u32) -> ExprRef<'a> {
        let args = [value, self.arena.integer(length.into()), self.arena.string(" ")];
        self.arena.alloc(self.arena.call(TextOp::PadRight, &args, Type::String).at(value.span))
    }

    fn trim(&self, value: ExprRef<'a>) -> ExprRef<'a> {
        self.arena.alloc(self.arena.call(TextOp::Trim(TrimSide::Trailing), &[value], Type::String).at(value.span))
    }

    /// The `CHAR` column that `value` reads, and its length.
    pub(super) fn padded_column(&self, value: ExprRef<'a>) -> Option<(ExprRef<'a>, u32)> {
        let ExprKind::Call { spelling: "", .. } = value.kind else { return None };
        let column =
            *value.args.first().filter(|_| value.is(TextOp::PadRight) || value.is(TextOp::Trim(TrimSide::Trailing)))?;
        Some((column, *self.padded.get(&column.column_id()?)?))
    }

    /// `CHAR` columns compare with each other and with constants at the longest one's length.
    pub(super) fn pad_alike(&self, args: &[ExprRef<'a>]) -> Option<&'a [ExprRef<'a>]> {
        self.has(Feature::PaddedChars).then_some(())?;
        args.iter().find_map(|arg| self.padded_column(arg))?;
        let length = |arg: &ExprRef<'a>| match arg.string() {
            Some(text) => Some(text.chars().count()),
            None => self.padded_column(arg).map(|(_, length)| length as usize).or(arg.is_null().then_some(0)),
        };
        let longest = args.iter().map(length).try_fold(0, |longest, length| Some(longest.max(length?)))?;
        Some(self.arena.collect(args.iter().map(|&arg| match (self.padded_column(arg), arg.string()) {
            (Some((column, _)), _) => self.pad(column, longest as u32),
            (_, Some(text)) => {
                let padding = " ".repeat(longest - text.chars().count());
                self.arena.alloc(self.arena.string(self.arena.format(format_args!("{text}{padding}"))).at(arg.span))
            }
            _ => arg,
        })))
    }

    /// A statement's result, in which `CHAR` columns that read without their padding have it again.
    pub(super) fn with_padding(&self, query: &'a Query<'a>) -> &'a Query<'a> {
        let Some(select) = query.select().filter(|_| self.has(Feature::TrimmedChars) && !self.padded.is_empty()) else {
            return query;
        };
        let pad = |item: Projection<'a>| match self.padded.get(&item.column.id) {
            Some(&length) => Projection { value: self.pad(item.value, length), ..item },
            None => item,
        };
        self.arena.alloc(Query {
            body: ir::Body::Select(self.arena.alloc(select.map_projections(self.arena, pad))),
            ..*query
        })
    }
}
