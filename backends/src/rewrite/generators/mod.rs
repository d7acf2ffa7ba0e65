//! Generators in the forms and places that a target takes.

pub mod placement;
pub mod rules;

use ir::*;

use super::{after_aggregation, one_row, with_block};
use crate::lower::Lowering;
use crate::sql::Sql;

/// A generator in the select list as a lateral view.
pub fn to_lateral_view<'a>(
    cx: &mut Lowering<'a>,
    query: &Query<'a>,
    select: &Select<'a>,
    generator: &'a Relation<'a>,
) -> Query<'a> {
    let arena = cx.arena;
    let mut reads_windows = false;
    generator.for_each_expr(&mut |arg| reads_windows |= arg.traits.has(Traits::WINDOW));
    if select.grouping.is_some() || reads_windows {
        let is_generated =
            |node: ExprRef<'a>| generator.columns.iter().any(|column| Some(column.id) == node.column_id());
        return after_aggregation(cx, query, select, is_generated);
    }
    let items = arena.collect(select.items.iter().flat_map(|item| match *item {
        Item::Generator { projections, .. } => projections.iter().map(|&projection| Item::Value(projection)).collect(),
        item => vec![item],
    }));
    let view = Join::cross(arena.alloc(Relation { span: Span::NONE, ..*generator }));
    let from = select.from.unwrap_or_else(|| From::of(one_row(cx))).joined(arena, view);
    with_block(arena, query, Select { items, from: Some(from), ..*select })
}

/// A generator in a block's `FROM`.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub columns: &'a [Column<'a>],
    /// It is `outer` also if its join is.
    pub generator: Generator<'a>,
    /// Whether no later join adds rows of NULLs for it, so that `WHERE` sees just the rows that it made.
    pub is_final: bool,
}

/// Another generator in a generator's place.
pub struct Step<'a> {
    pub op: GeneratorOp,
    pub args: Vec<ExprRef<'a>>,
    pub columns: Vec<Column<'a>>,
    /// The old columns that are not among `columns`, in terms of those.
    pub values: Vec<(Column<'a>, ExprRef<'a>)>,
    /// Which of the new rows are wanted.
    pub keep: Option<ExprRef<'a>>,
}

pub type Rule = for<'a> fn(&mut Lowering<'a>, &Site<'a>) -> Result<Option<Step<'a>>>;

pub fn generator_of<'a>(relation: &Relation<'a>) -> Option<&'a Generator<'a>> {
    if let RelationKind::Generator(generator) = relation.kind { Some(generator) } else { None }
}

/// The query with one generator nearer to what the target takes: without a condition on its join, or replaced by the
/// first of the rules that applies.
pub fn simplified<'a>(cx: &mut Lowering<'a>, query: &'a Query<'a>, rules: &[Rule]) -> Result<Option<Query<'a>>> {
    let Some((select, from)) = query.select().and_then(|select| Some((select, select.from?))) else { return Ok(None) };
    if !from.relations().any(|relation| matches!(relation.kind, RelationKind::Generator(_) | RelationKind::Group(_))) {
        return Ok(None);
    }
    let Some((from, keep)) = simplified_from(cx, from, rules, true)? else { return Ok(None) };
    cx.take_care();
    let conditions: Vec<_> = select.filter.into_iter().chain(keep).collect();
    Ok(Some(with_block(cx.arena, query, Select { from: Some(from), filter: cx.arena.and(&conditions), ..*select })))
}

/// Also gives a condition for `WHERE`, if it `is_top`.
fn simplified_from<'a>(
    cx: &mut Lowering<'a>,
    from: From<'a>,
    rules: &[Rule],
    is_top: bool,
) -> Result<Option<(From<'a>, Option<ExprRef<'a>>)>> {
    let arena = cx.arena;
    let mut joins: Vec<_> = [Join::cross(from.first)].into_iter().chain(from.joins.iter().copied()).collect();
    let last_widening = joins.iter().rposition(|join| matches!(join.kind, JoinKind::Right | JoinKind::Full));
    for position in 0..joins.len() {
        let join = joins[position];
        let (replacement, keep) = match join.right.kind {
            RelationKind::Group(inner) => match deeper(|| simplified_from(cx, inner, rules, false))? {
                Some((inner, _)) => {
                    let right = arena.alloc(Relation { kind: RelationKind::Group(inner), ..*join.right });
                    (vec![Join { right, ..join }], None)
                }
                None => continue,
            },
            RelationKind::Generator(&generator) => {
                let generator = Generator { outer: generator.outer || join.kind == JoinKind::Left, ..generator };
                let site =
                    Site { columns: join.right.columns, generator, is_final: is_top && last_widening < Some(position) };
                let is_plain =
                    matches!(join.kind, JoinKind::Comma | JoinKind::Cross | JoinKind::Inner | JoinKind::Left);
                if !is_plain || join.condition.is_some() || !join.using.is_empty() {
                    let (join, keep) = placement::unconditional(cx, join, &site)?;
                    (vec![join], keep)
                } else if let Some(step) = rules.iter().find_map(|rule| rule(cx, &site).transpose()).transpose()? {
                    (replaced(arena, join, &site, &step), step.keep)
                } else {
                    continue;
                }
            }
            _ => continue,
        };
        joins.splice(position..=position, replacement);
        return Ok(Some((From { first: joins[0].right, joins: arena.slice(&joins[1..]) }, keep)));
    }
    Ok(None)
}

fn replaced<'a>(arena: &'a Arena, join: Join<'a>, site: &Site<'a>, step: &Step<'a>) -> Vec<Join<'a>> {
    let relation = |generator, columns: &[Column<'a>]| Relation {
        kind: RelationKind::Generator(arena.alloc(generator)),
        columns: arena.slice(columns),
        ..*join.right
    };
    let rows = relation(Generator { op: step.op, args: arena.slice(&step.args), ..site.generator }, &step.columns);
    let mut joins = vec![Join { right: arena.alloc(rows), ..join }];
    if !step.values.is_empty() {
        let (columns, args): (Vec<_>, Vec<_>) = step.values.iter().copied().unzip();
        let values = Generator { op: GeneratorOp::Tuple, args: arena.slice(&args), outer: false, span: Span::NONE };
        joins.push(Join::cross(arena.alloc(Relation { alias: None, span: Span::NONE, ..relation(values, &columns) })));
    }
    joins
}

/// The expression with a qualifier on each column, so that it means the same anywhere in the block.
pub fn qualified<'a>(arena: &'a Arena, value: ExprRef<'a>) -> ExprRef<'a> {
    value.rewrite(arena, &mut |node| match node.kind {
        ExprKind::Column(&column) if column.id.is_some() && column.qualifier.is_empty() => {
            let column = arena.alloc(ColumnRef { qualifier: arena.slice(&[column.name]), ..column });
            Some(arena.alloc(Expr { kind: ExprKind::Column(column), ..*node }))
        }
        // A lambda's parameter is no relation's column.
        ExprKind::Lambda(_) => Some(node),
        _ => None,
    })
}

/// Lowers a [`GeneratorOp::Tuple`] without a join: each value is written where its column is read.
pub fn bind_values<'a>(
    cx: &mut Lowering<'a>,
    relation: &'a Relation<'a>,
    generator: &Generator<'a>,
) -> Result<Option<Sql<'a>>> {
    let last = cx.block().and_then(|block| block.from?.joins.last());
    let is_last =
        last.is_some_and(|join| join.right.columns.first().map(|it| it.id) == relation.columns.first().map(|it| it.id));
    cx.take_care();
    for (column, &value) in relation.columns.iter().zip(generator.args) {
        let value = cx.expr_as_held(if is_last { value } else { qualified(cx.arena, value) })?;
        cx.bind_value(column, value);
    }
    Ok(None)
}

/// The document and the keys, if the generator is `json_tuple`.
pub fn json_tuple<'a>(generator: &Generator<'a>) -> Option<Vec<ExprRef<'a>>> {
    let json = generator.args.first()?.args.first().filter(|_| generator.op == GeneratorOp::Tuple)?;
    let key =
        |member: &ExprRef<'a>| (member.is(op::JsonOp::Member) && member.args[0].same_as(json)).then(|| member.args[1]);
    [Some(*json)].into_iter().chain(generator.args.iter().map(key)).collect()
}

/// The place of a row of a `Stack`, if the author wrote its values together.
pub fn span_of(row: &[ExprRef<'_>]) -> Span {
    let (start, end) = (row[0].place(), row[row.len() - 1].place());
    if start.end <= end.start && !start.is_none() { start.to(end) } else { Span::NONE }
}
