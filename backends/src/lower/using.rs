//! Where a join keeps its `USING`.

use dialects::capabilities::Using;
use ir::op::{Comparison, LogicOp};
use ir::*;

use super::Lowering;

/// The joins with `USING`, those in parentheses too.
fn using_joins<'a>(from: &From<'a>, found: &mut Vec<&'a Join<'a>>) {
    found.extend(from.joins.iter().filter(|join| !join.using.is_empty()));
    for relation in from.relations() {
        if let RelationKind::Group(inner) = relation.kind {
            deeper(|| using_joins(&inner, found));
        }
    }
}

/// The names of the columns that the standard gives a star: each join puts its keys first.
pub(super) fn star_names<'a>(from: &From<'a>) -> Vec<Name<'a>> {
    let own = |relation: &Relation<'a>| match relation.kind {
        RelationKind::Group(inner) => deeper(|| star_names(&inner)),
        _ => relation.columns.iter().map(|column| column.name).collect(),
    };
    from.joins.iter().fold(own(from.first), |mut names, join| {
        if !matches!(join.kind, JoinKind::Semi | JoinKind::Anti) {
            names.extend(own(join.right));
        }
        names.retain(|name| !join.using.contains(name));
        names.splice(..0, join.using.iter().copied());
        names
    })
}

impl<'a> Lowering<'a> {
    /// Whether all of the block's joins keep their `USING`, and the merged columns go by their names.
    pub(super) fn merges_keys(&self, query: &Query<'a>, from: &From<'a>) -> bool {
        let (how, mut joins) = (self.capabilities.using, Vec::new());
        using_joins(from, &mut joins);
        if joins.is_empty() || !matches!(how, Using::NamesMerged | Using::NamesAll) {
            return false;
        }
        let is_plain = |equality: ExprRef<'a>| match *equality.args {
            [a, b] if equality.is(LogicOp::Compare(Comparison::Equal)) => {
                let (a, b) = (a.uncoerced(), b.uncoerced());
                let is_key = |key: ExprRef<'a>| key.is(LogicOp::Coalesce) || matches!(key.kind, ExprKind::Column(_));
                let is_alike = match how {
                    Using::NamesAll => a.ty == b.ty || (a.ty.is_exact() && b.ty.is_exact()),
                    _ => a.ty == b.ty && !a.ty.is_float() && !a.ty.is_nested(),
                };
                is_key(a) && is_key(b) && (is_alike || a.ty == Type::Unknown || b.ty == Type::Unknown)
            }
            _ => false,
        };
        let conditions: Vec<_> = joins.iter().filter_map(|join| join.condition).collect();
        if !conditions.iter().flat_map(|condition| condition.conjuncts()).all(is_plain) {
            return false;
        }
        let mut names_a_side = false;
        if how == Using::NamesMerged {
            query.for_each_expr(&mut |value| {
                let is_own = conditions.iter().any(|condition| std::ptr::eq(*condition, value));
                names_a_side |= !is_own && reads_a_side(value, &joins, from);
            });
        }
        !names_a_side
    }

    /// A target that names only the sides' keys keeps `USING` where each key is one column on each side, alike in name
    /// and type.
    pub(super) fn keeps_using(&self, join: &Join<'a>) -> bool {
        let frame = self.frames.last().expect("a join is in a block");
        let condition = match (self.capabilities.using, join.condition) {
            (Using::None, _) => return false,
            (_, None) => return true,
            (Using::NamesSides, Some(condition)) => condition,
            _ => return frame.merges_keys,
        };
        let columns = || frame.relations.iter().flat_map(|placed| placed.columns);
        let is_alike = |(name, equality): (&Name<'a>, ExprRef<'a>)| {
            let named: Vec<_> = columns().filter(|column| column.name == *name).collect();
            let is_plain =
                equality.args.iter().all(|key| key.column_id().is_some() && !key.ty.is_float() && !key.ty.is_nested());
            is_plain
                && matches!(named[..], [a, b] if a.ty == b.ty && a.name.text == name.text && b.name.text == name.text)
        };
        columns().any(Column::is_rest) || join.using.iter().zip(condition.conjuncts()).all(is_alike)
    }

    /// Whether the column that `USING` made, which has this value, goes by its name.
    pub(super) fn is_merged(&self, value: ExprRef<'a>) -> bool {
        let mut key = None;
        value.for_each_column(&mut |_, column| key = key.or(column.id));
        let mut frames = self.frames.iter().rev();
        let owner = match key {
            Some(id) => frames.find(|it| it.relations.iter().flat_map(|placed| placed.columns).any(|it| it.id == id)),
            None => frames.find(|frame| frame.using_kept + frame.using_rewritten > 0),
        };
        let is_converted = matches!(value.kind, ExprKind::Cast { .. });
        value.any(Expr::is_unlocated) || (!is_converted && owner.is_some_and(|frame| frame.merges_keys))
    }
}

/// Whether the value reads one side's own key, or a star that may stand for it.
fn reads_a_side<'a>(value: ExprRef<'a>, joins: &[&Join<'a>], from: &From<'a>) -> bool {
    let mut found = false;
    value.walk(&mut |node| {
        if matches!(node.via, Some(Via { kind: ViaKind::Using(_), .. })) {
            return false;
        }
        match node.kind {
            ExprKind::Column(column) if crate::rewrite::correlation::provides(from, column) => {
                found |= joins.iter().any(|join| join.using.contains(&column.name));
            }
            ExprKind::Subquery(_, query) => query.for_each_expr(&mut |inner| found |= reads_a_side(inner, joins, from)),
            _ => {}
        }
        true
    });
    found
}
