//! How the current block reads a value, for rules that have a shorter form when less of the value matters.

use ir::op::{AggregateOp, LogicOp};
use ir::{ExprIndex, ExprKind, ExprRef, Select, Window};
use rustc_hash::FxHashMap;

use super::Lowering;

#[derive(Clone, Copy)]
pub enum Use<'a> {
    /// Only whether it is true matters.
    Condition,
    /// It is an argument of this expression.
    Argument(ExprRef<'a>),
    Whole,
}

/// Every computed value of a block with how it is read there, by its fingerprint, and the block's keys.
pub(super) struct Uses<'a> {
    values: FxHashMap<u64, Vec<(ExprRef<'a>, Use<'a>)>>,
    keys: ExprIndex<'a>,
    windows: Vec<(AggregateOp, &'a Window<'a>)>,
}

impl<'a> Uses<'a> {
    fn new(block: &Select<'a>) -> Self {
        let joins = block.from.iter().flat_map(|from| from.joins).filter_map(|join| join.condition);
        let conditions = joins.chain(block.filter).chain(block.having).map(|condition| (condition, Use::Condition));
        let whole = block.projections().map(|item| item.value).chain(block.keys()).map(|value| (value, Use::Whole));
        let mut pending: Vec<_> = conditions.chain(whole).collect();
        let mut values = FxHashMap::<_, Vec<_>>::default();
        let mut windows = Vec::<(AggregateOp, &'a Window<'a>)>::new();
        while let Some((node, how)) = pending.pop() {
            values.entry(node.fingerprint()).or_default().push((node, how));
            windows.extend(node.aggregate().and_then(|call| Some((call.op, call.over?))));
            let mut position = 0;
            node.for_each_child(|child| {
                pending.extend(
                    (child.size > 1 || child.aggregate().is_some()).then(|| (child, use_of_child(node, how, position))),
                );
                position += 1;
            });
        }
        let unit = |window: &Window<'a>| window.frame.map(|frame| frame.unit);
        windows.dedup_by(|(a_op, a), (b_op, b)| a_op == b_op && a.has_keys_of(b) && unit(a) == unit(b));
        Uses { values, windows, keys: block.keys().into_iter().collect() }
    }
}

impl<'a> Lowering<'a> {
    fn uses(&self) -> Option<&Uses<'a>> {
        let (frame, block) = (self.frames.last()?, self.block()?);
        Some(frame.uses.get_or_init(|| Uses::new(block)))
    }

    /// Whether every use of this computed value in the block passes the test. Equal expressions count as one value,
    /// so that a select item and its grouping key get the same SQL.
    pub fn is_only_used(&self, value: ExprRef<'a>, test: impl Fn(Use<'a>) -> bool) -> bool {
        let alike = self.uses().and_then(|uses| uses.values.get(&value.fingerprint()));
        let uses = || alike.into_iter().flatten().filter(|(node, _)| node.same_as(value));
        // `ORDER BY` is outside the block, but after grouping it can only repeat what the block computes.
        let repeats = self.block().is_some_and(|block| block.grouping.is_some() || block.distinct);
        uses().all(|&(_, how)| test(how)) && uses().any(|&(node, _)| repeats || std::ptr::eq(node, value))
    }

    /// The block's window functions. Those that differ only in arguments and frame bounds may be given once.
    pub fn window_calls(&self) -> impl Iterator<Item = (AggregateOp, &'a Window<'a>)> {
        self.uses().into_iter().flat_map(|uses| uses.windows.iter().copied())
    }

    /// Whether a rule may look into this value instead of writing it. A grouping key must be written whole.
    pub fn may_open(&self, value: ExprRef<'a>) -> bool {
        let has_keys = self.block().and_then(|block| block.grouping).is_some_and(|items| !items.is_empty());
        !has_keys || self.uses().is_none_or(|uses| uses.keys.position(value).is_none())
    }
}

fn use_of_child<'a>(parent: ExprRef<'a>, how: Use<'a>, position: usize) -> Use<'a> {
    let is_condition = match parent.kind {
        ExprKind::Case { operand: false } => position.is_multiple_of(2) && position + 1 < parent.args.len(),
        _ if parent.is(LogicOp::And) || parent.is(LogicOp::Or) => matches!(how, Use::Condition),
        _ => position == 0 && (parent.is(LogicOp::If) || parent.is(LogicOp::Is(true))),
    };
    if is_condition { Use::Condition } else { Use::Argument(parent) }
}
