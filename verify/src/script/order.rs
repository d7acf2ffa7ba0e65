//! A query's outermost `ORDER BY` and `LIMIT`.

use std::ops::Range;

use super::tokens::{Kind, Tokens};
use crate::types::DataType;

pub struct Tail<'t> {
    tokens: &'t Tokens,
    /// The tokens before the clauses, and the end of `ORDER BY`.
    body: Range<usize>,
    order_end: usize,
    keys: Vec<Range<usize>>,
    /// Whether only some of the rows are returned, and how many are skipped first.
    pub offset: Option<usize>,
}

/// Queries that return all of the rows in order, with more columns if need be, and the places of the sort keys there.
pub struct Uncut {
    /// The first one that the engine takes counts.
    pub queries: Vec<String>,
    pub keys: Vec<usize>,
}

impl<'t> Tail<'t> {
    pub fn of(tokens: &'t Tokens) -> Tail<'t> {
        let mut start = tokens.past_with(0);
        while tokens.is(start, "(")
            && tokens.is(start + 1, "SELECT (")
            && tokens.next(start + 1, "") + 1 == tokens.next(start, "")
        {
            start += 1;
        }
        let end = tokens.next(start, "ORDER LIMIT OFFSET FETCH");
        let cut = tokens.next(start, "LIMIT OFFSET FETCH");
        let without_direction = |key: Range<usize>| key.start..key.end.min(tokens.next(key.start, "ASC DESC NULLS"));
        let keys = if end < cut {
            tokens.items(end + 2..cut).into_iter().map(without_direction).collect()
        } else {
            Vec::new()
        };
        let count = |at: usize| tokens.all.get(at)?.value.parse().ok();
        let skipped =
            tokens.find(start, "OFFSET").or(tokens.is(cut + 2, ",").then_some(cut)).and_then(|at| count(at + 1));
        let offset = tokens.is(cut, "LIMIT OFFSET FETCH").then_some(skipped.unwrap_or(0));
        Tail { tokens, body: start..end, order_end: cut, keys, offset }
    }

    pub fn is_ordered(&self) -> bool {
        !self.keys.is_empty()
    }

    /// `columns` are those of the query's result.
    pub fn uncut(&self, columns: &[(String, DataType)]) -> Uncut {
        let (tokens, mut extra, mut keys) = (self.tokens, String::new(), Vec::new());
        let mut width = columns.len();
        for key in &self.keys {
            let first = tokens.all.get(key.start).filter(|_| key.len() == 1);
            let position = first.and_then(|token| match token.kind {
                Kind::Number => token.value.parse::<usize>().ok()?.checked_sub(1).filter(|&at| at < columns.len()),
                _ => columns.iter().position(|(name, _)| token.is_name() && name.eq_ignore_ascii_case(&token.value)),
            });
            match position {
                Some(position) => keys.push(position),
                None if first.is_some_and(|token| token.is("ALL")) => keys.extend(0..columns.len()),
                None => {
                    extra += &format!(", {} AS sort_key_{width}", tokens.slice(key.clone()));
                    keys.push(width);
                    width += 1;
                }
            }
        }
        let (start, end) = (self.body.start, self.body.end);
        let (with, order) = (tokens.slice(0..tokens.past_with(0)), tokens.slice(end..self.order_end));
        let from = tokens.next(start, "FROM").min(end);
        let bodies = [
            format!("{}{extra} {}", tokens.slice(start..from), tokens.slice(from..end)),
            // Here keys may read aliases, and the body may be a set operation.
            format!("SELECT uncut.*{extra} FROM ({}) uncut", tokens.slice(start..end)),
        ];
        Uncut { queries: bodies.iter().map(|body| format!("{with} {body} {order}").trim().to_owned()).collect(), keys }
    }
}
