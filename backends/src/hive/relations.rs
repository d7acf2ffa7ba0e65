//! Ranges, hints, and the grouping sets and joins that Hive gets wrong.

use ir::op::{AggregateOp, Comparison, LogicOp};
use ir::*;

use crate::lower::Lowering;
use crate::rewrite::correlation::provides;
use crate::rewrite::grouping::Sets;
use crate::rewrite::{range_length, with_block};
use crate::sql::Sql;

/// Hive has no table of numbers, so the positions in a string of blanks stand in.
pub fn range<'a>(cx: &mut Lowering<'a>, bounds @ [start, _, step]: [i64; 3]) -> Result<Sql<'a>> {
    const LONGEST: i64 = 10_000_000;
    let length = range_length(bounds);
    if length > LONGEST {
        return Err(cx.refuse_at(Span::NONE, "this range", "it would have to hold all the numbers in memory"));
    }
    let index = sql!(cx, "CAST($0 AS BIGINT)", Sql::exact(cx.arena, "pos"))?;
    let scaled = if step == 1 { index } else { sql!(cx, "$0 * $1", cx.integer(step), index)? };
    let value = if start == 0 { scaled } else { sql!(cx, "$0 + $1", cx.integer(start), scaled)? };
    sql!(
        cx,
        "(SELECT $0 AS id FROM (SELECT POSEXPLODE(SPLIT(SPACE($1), ' ')) AS (pos, blank)) AS t WHERE pos < $1)",
        value,
        cx.integer(length)
    )
}

/// Hive fails on a hint that names anything but the block's tables.
pub fn hint_name<'a>(hint: &Hint<'a>, select: &Select<'a>) -> Option<&'a str> {
    let from = select.from.filter(|from| !from.joins.is_empty())?;
    let is_side = |name: &&str| {
        from.relations().any(|side| side.qualifier() == Some(Name::new(name)))
            && name.bytes().all(is_word_byte)
            && !dialects::hive::is_reserved(Name::new(name))
    };
    let name = match hint.join {
        Some(JoinStrategy::Broadcast) => "MAPJOIN",
        _ => Some(hint.name.text).filter(|name| name.eq_ignore_ascii_case("STREAMTABLE"))?,
    };
    (!hint.args.is_empty() && hint.args.iter().all(is_side)).then_some(name)
}

/// Hive forgets that a set makes its missing keys NULL: it moves a filter on a key to before the grouping, and puts
/// a constant in the place of a key that it knows to have that value. It also merges repeated sets, and rejects an
/// aggregate of a key, or a distinct one over many sets.
pub fn misplans_sets<'a>(select: &Select<'a>, sets: &Sets<'a>, is_last: bool) -> bool {
    const MOST_SETS_IN_ONE_JOB: usize = 30;
    let Some(from) = select.from.filter(|_| is_last && !sets.keys.is_empty()) else { return true };
    let reads_key = |value: ExprRef<'a>| value.any(|node| sets.is_key(node));
    let is_rejected = |node: ExprRef<'a>| {
        node.aggregate().filter(|call| call.over.is_none()).is_some_and(|call| {
            let overlaps = !matches!(call.op, AggregateOp::Grouping | AggregateOp::GroupingId) && reads_key(node);
            overlaps || (call.distinct && sets.members.len() > MOST_SETS_IN_ONE_JOB)
        })
    };
    let conditions = from.joins.iter().filter_map(|join| join.condition).chain(select.filter);
    let mut fixed = Vec::new();
    for test in conditions.flat_map(|condition| condition.conjuncts()) {
        let fixes = test.is(LogicOp::Compare(Comparison::Equal)) || test.is(LogicOp::In) && test.args.len() == 2;
        if test.is(LogicOp::IsNull) || (fixes && test.args.iter().any(|arg| arg.is_constant())) {
            test.for_each_column(&mut |node, _| fixed.push(node));
        }
    }
    let varies = |node: ExprRef<'a>| match node.kind {
        ExprKind::Column(column) => {
            let is_stored = |it: &'a Relation<'a>| matches!(it.kind, RelationKind::Table(_)) && !it.is_view;
            let mut owners = from.relations().filter(|it| column.id.is_none() || provides(&From::of(it), column));
            owners.all(is_stored) && !fixed.iter().any(|known| known.same_as(node))
        }
        _ => false,
    };
    sets.has_repeats()
        || !sets.keys.iter().all(|key| key.any(varies))
        || select.having.is_some_and(|it| reads_key(it) || it.any(is_rejected))
        || select.projections().any(|item| item.value.any(is_rejected))
}

/// Before 4, Hive merges joins that share a key, and then none of them matches NULL. A key that is spelled otherwise
/// keeps them apart.
pub fn separate_joins<'a>(cx: &Lowering<'a>, query: &Query<'a>) -> Option<Query<'a>> {
    let (arena, select) = (cx.arena, query.select()?);
    let from = select.from.filter(|from| from.joins.len() > 1 && !cx.since(dialects::hive::HIVE_4))?;
    let tests = || from.joins.iter().filter_map(|join| join.condition).flat_map(|condition| condition.conjuncts());
    tests().find(|test| test.is(LogicOp::NotDistinct))?;
    let is_equality = |test: &ExprRef<'a>| test.is(LogicOp::Compare(Comparison::Equal));
    let equal: ExprIndex<'a> = tests().filter(is_equality).flat_map(|test| test.args).copied().collect();
    let is_shared = |key: &ExprRef<'a>| !key.is_constant() && equal.position(key).is_some();
    let is_merged = |test: ExprRef<'a>| test.is(LogicOp::NotDistinct) && test.args.iter().any(is_shared);
    tests().find(|test| is_merged(test))?;
    let mut respell = |test: ExprRef<'a>| {
        let key = |key| if is_shared(key) { arena.call(LogicOp::Coalesce, &[*key, *key], key.ty) } else { *key };
        is_merged(test).then(|| arena.alloc(test.with_args(arena.collect(test.args.iter().map(key)))))
    };
    let join = |join: &Join<'a>| Join { condition: join.condition.map(|it| it.rewrite(arena, &mut respell)), ..*join };
    let from = From { first: from.first, joins: arena.collect(from.joins.iter().map(join)) };
    Some(with_block(arena, query, Select { from: Some(from), ..*select }))
}

/// Whether Hive 4.1's optimizer gives the block other rows, or another order.
pub fn is_misplanned<'a>(query: &Query<'a>) -> bool {
    let Some((select, from)) = query.select().and_then(|select| Some((select, select.from?))) else { return false };
    // In a sort key that is computed, it prefers a table's column to an alias of that name.
    let is_hidden_alias = |node: ExprRef<'a>| {
        let names = || from.relations().flat_map(|relation| relation.columns).map(|column| column.name);
        let is_alias = |item: &&ir::Projection<'a>| Some(item.column.id) == node.column_id() && item.aliased;
        select.projections().find(is_alias).is_some_and(|item| names().any(|name| name == item.column.name))
    };
    // It takes a column that a subquery's filter makes constant never to be NULL, also after an outer join.
    let is_made_constant = |join: &ir::Join<'a>| {
        let inner = match join.right.kind {
            ir::RelationKind::Subquery { query, .. } | ir::RelationKind::Cte(&ir::Cte { query, .. }) => query.select(),
            _ => None,
        };
        let is_constant = |inner: &ir::Select<'a>, test: ExprRef<'a>| {
            (test.is(LogicOp::Compare(ir::op::Comparison::Equal)) || test.is(LogicOp::In) && test.args.len() == 2)
                && test.args.iter().any(|arg| arg.is_constant())
                && inner.projections().any(|item| test.args.iter().any(|arg| arg.uncoerced().same_as(item.value)))
        };
        join.kind == ir::JoinKind::Left
            && inner.is_some_and(|inner| {
                inner.filter.is_some_and(|tests| tests.conjuncts().iter().any(|test| is_constant(inner, test)))
            })
    };
    query.order_by.iter().any(|key| key.value.size > 1 && key.value.any(is_hidden_alias))
        || (select.filter.is_some_and(|tests| tests.any(|node| node.is(LogicOp::IsNull)))
            && from.joins.iter().any(is_made_constant))
}
