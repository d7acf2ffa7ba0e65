//! Queries that show values from the inside of another: the keys that may tie, and what assumptions speak of.

use ir::op::AggregateOp::{MaxBy, MaxByNumber, MinBy};
use ir::op::{JsonOp, LogicOp, NumberOp, TimeOp};
use ir::pattern::Pattern;
use ir::{Body, ExprKind, ExprRef, From, Op, Query, RelationKind, Select, Traits, Type};

use super::open::tells_ties_apart;
use super::tokens::Tokens;
use crate::data::date_format;
use crate::types::DataType;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Probe {
    pub subject: Subject,
    /// The values as the author wrote them.
    pub text: String,
    /// The byte at which their query block starts.
    block: u32,
    place: Place,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    /// This many keys, which rows must not share for the result to be certain.
    Keys(usize),
    /// Text that is read as a date or a timestamp.
    Time,
    /// Text that is parsed by a pattern, which is given in the style of `strftime`.
    Formatted(Option<String>),
    /// Text that is read as this type.
    Number(DataType),
    Divisor,
    Url,
    Json,
    /// The count of the rows that grouping sets read.
    RollupInput,
}

struct Finder<'f> {
    tokens: &'f Tokens,
    probes: Vec<Probe>,
}

pub fn all(query: &Query<'_>, tokens: &Tokens) -> Vec<Probe> {
    let mut finder = Finder { tokens, probes: Vec::new() };
    // The ties of the outermost order are looked into by `order`.
    finder.query(&Query { limit: None, ..*query });
    let mut seen = std::collections::HashSet::new();
    finder.probes.retain(|probe| seen.insert(probe.clone()));
    finder.probes
}

/// Where in its block a value is computed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Place {
    /// In a join or in `WHERE`.
    BeforeFilter,
    AfterFilter,
    /// Beside the select list, where aggregates and windows can stand.
    Output,
    /// Only for some rows, for each element of an array, or in text that is not the statement's own.
    OutOfReach,
}

impl Finder<'_> {
    fn query(&mut self, query: &Query<'_>) {
        ir::deeper(|| {
            query.with.iter().for_each(|cte| self.query(cte.query));
            match query.body {
                Body::Select(select) => self.select(select, query),
                Body::SetOperation(first, rest) => {
                    self.query(first);
                    rest.iter().for_each(|branch| self.query(branch.query));
                }
                Body::Nested(inner) => self.query(inner),
                Body::Values(_) => {}
            }
        });
    }

    fn select(&mut self, select: &Select<'_>, query: &Query<'_>) {
        select.from.iter().for_each(|from| self.from(from, select));
        select.filter.iter().for_each(|filter| self.expr(filter, select, Place::BeforeFilter));
        let values = select.projections().map(|projection| projection.value).chain(select.keys()).chain(select.having);
        values
            .chain(query.order_by.iter().map(|key| key.value))
            .for_each(|value| self.expr(value, select, Place::AfterFilter));
        if query.limit.is_some() && !query.order_by.is_empty() {
            let defined = |value| {
                let mut projections = select.projections();
                projections.find(|own| Some(own.column.id) == ir::Expr::column_id(value)).map_or(value, |own| own.value)
            };
            self.keys(query.order_by.iter().map(|key| defined(key.value)).collect(), select, select.grouping.is_some());
        }
        if select.has_grouping_sets() {
            self.add(Subject::RollupInput, "count(*)".into(), select, Place::AfterFilter);
        }
    }

    fn from(&mut self, from: &From<'_>, select: &Select<'_>) {
        for relation in from.relations() {
            match relation.kind {
                RelationKind::Subquery { query, .. } => self.query(query),
                RelationKind::Group(from) => self.from(&from, select),
                RelationKind::Generator(_) | RelationKind::Pivot(_) | RelationKind::Unpivot(_) => {
                    relation.for_each_expr(&mut |value| self.expr(value, select, Place::BeforeFilter));
                }
                _ => {}
            }
        }
        from.joins
            .iter()
            .filter_map(|join| join.condition)
            .for_each(|value| self.expr(value, select, Place::BeforeFilter));
    }

    fn expr(&mut self, value: ExprRef<'_>, select: &Select<'_>, place: Place) {
        if let Some((subject, operand)) = subject(value).filter(|(_, operand)| operand.literal().is_none()) {
            let is_output = operand.traits.has(Traits::AGGREGATE | Traits::WINDOW) && place != Place::OutOfReach;
            match self.text(operand).map(str::to_owned) {
                Some(text) => self.add(subject, text, select, if is_output { Place::Output } else { place }),
                None => self.add(subject, "a value".into(), select, Place::OutOfReach),
            }
        }
        match value.kind {
            ExprKind::Subquery(_, query) => self.query(query),
            ExprKind::Aggregate(&ir::Aggregate { op: MinBy | MaxBy | MaxByNumber, over, .. }) => {
                let groups = over.map_or_else(|| select.keys(), |window| window.partition_by.to_vec());
                self.keys([&groups, &value.args[1..]].concat(), select, over.is_some() && select.grouping.is_some());
            }
            ExprKind::Aggregate(ir::Aggregate { over: Some(window), .. })
                if value.aggregate().is_some_and(tells_ties_apart) =>
            {
                self.keys(
                    window.partition_by.iter().copied().chain(window.order_by.iter().map(|key| key.value)).collect(),
                    select,
                    select.grouping.is_some(),
                );
            }
            _ => {}
        }
        let is_choice = matches!(value.kind, ExprKind::Case { .. }) || value.is(LogicOp::If);
        let mut is_conditional = matches!(value.kind, ExprKind::Lambda(_));
        value.for_each_child(|child| {
            ir::deeper(|| self.expr(child, select, if is_conditional { Place::OutOfReach } else { place }));
            is_conditional |= is_choice;
        });
    }

    fn keys(&mut self, keys: Vec<ExprRef<'_>>, select: &Select<'_>, grouped: bool) {
        let texts: Option<Vec<_>> = keys.iter().filter(|key| !key.is_constant()).map(|key| self.text(key)).collect();
        if let Some(mut texts) = texts {
            // Without any key, all rows tie.
            texts.push("0");
            let place = if grouped { Place::Output } else { Place::AfterFilter };
            self.add(Subject::Keys(texts.len()), texts.join(", "), select, place);
        }
    }

    fn add(&mut self, subject: Subject, text: String, select: &Select<'_>, place: Place) {
        self.probes.push(Probe { subject, text, block: select.clauses.select.start, place });
    }

    fn text(&self, value: ExprRef<'_>) -> Option<&'_ str> {
        self.tokens.text.get(value.uncoerced().span.range()).filter(|text| !text.is_empty())
    }
}

impl Probe {
    /// A query whose last columns are the values, if they can be had apart from their place in this statement.
    pub fn sql(&self, tokens: &Tokens) -> Option<String> {
        let start = tokens.at_byte(self.block).filter(|&at| tokens.is(at, "SELECT"))?;
        let (from, end, values) = (tokens.find(start, "FROM")?, tokens.block_end(start), &self.text);
        let (items, end) = match self.place {
            Place::OutOfReach => return None,
            Place::Output => (format!("{},", tokens.slice(start..from)), end),
            Place::BeforeFilter => ("SELECT".into(), end.min(tokens.next(from, "WHERE GROUP HAVING QUALIFY"))),
            Place::AfterFilter => ("SELECT".into(), end.min(tokens.next(from, "GROUP HAVING QUALIFY"))),
        };
        let is_with =
            |&at: &usize| tokens.is(at, "WITH") && tokens.all[at].depth == 0 && !tokens.is(at + 1, "( ROLLUP CUBE");
        let with = (0..start).find(is_with).map_or("", |with| tokens.slice(with..tokens.past_with(with)));
        Some(format!("{with} {items} {values} {}", tokens.slice(from..end)).trim_start().to_owned())
    }
}

/// The operand that an assumption speaks of, if the operation has one.
fn subject(value: ExprRef<'_>) -> Option<(Subject, ExprRef<'_>)> {
    use {JsonOp::*, NumberOp::*, TimeOp::*};
    let first = *value.args.first()?;
    let converts =
        matches!(value.kind, ExprKind::Cast { .. }) || matches!(value.op(), Some(Op::Logic(LogicOp::Parse(_))));
    let subject = match value.op() {
        Some(
            Op::Number(
                Divide | IntegerDivide | Remainder | PositiveRemainder | ShiftedRemainder | FloatDivide
                | FloatRemainder,
            )
            | Op::Time(IntervalDivide),
        ) => return Some((Subject::Divisor, *value.args.get(1)?)),
        _ if first.ty != Type::String => return None,
        _ if converts && value.ty.is_datetime() => Subject::Time,
        _ if converts && value.ty.is_numeric() => Subject::Number(DataType::of(value.ty)),
        Some(Op::Time(Read(_) | ReadPart(_) | ReadIso)) => Subject::Time,
        Some(Op::Time(TimeOp::Parse | ParseEpoch | ParseEpochOrLeast | ParseOrRead(_))) => {
            Subject::Formatted(match value.args.get(1)?.pattern() {
                Some(Pattern::Date(pattern)) => date_format(pattern.parts),
                _ => None,
            })
        }
        Some(Op::Json(UrlPart | WebUrlPart | UrlField(_) | UrlPort | UrlParameter)) => Subject::Url,
        Some(Op::Json(UrlEncode | UrlDecode | Write { .. } | WriteSorted { .. } | ArrayOf { .. })) => return None,
        Some(Op::Json(_)) => Subject::Json,
        _ => return None,
    };
    Some((subject, first))
}
