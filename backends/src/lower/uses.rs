//! How the current block reads a value, for rules that have a shorter form when less of the value matters.

use ir::op::LogicOp;
use ir::{ExprKind, ExprRef};

use super::Lowering;

#[derive(Clone, Copy)]
pub enum Use<'a> {
    /// Only whether it is true matters.
    Condition,
    /// It is an argument of this expression.
    Argument(ExprRef<'a>),
    Whole,
}

impl<'a> Lowering<'a> {
    /// Whether every use of this value in the block passes the test. Equal expressions count as one value, so that a
    /// select item and its grouping key get the same SQL.
    pub fn is_only_used(&self, value: ExprRef<'a>, test: impl Fn(Use<'a>) -> bool) -> bool {
        let Some(block) = self.block() else { return false };
        let joins = block.from.iter().flat_map(|from| from.joins).filter_map(|join| join.condition);
        let conditions = joins.chain(block.filter).chain(block.having).map(|condition| (condition, Use::Condition));
        let values = block.projections().map(|item| item.value).chain(block.keys()).map(|value| (value, Use::Whole));
        let mut pending: Vec<_> = conditions.chain(values).collect();
        let (mut found, mut found_itself) = (false, false);
        while let Some((node, how)) = pending.pop() {
            if node.same_as(value) {
                if !test(how) {
                    return false;
                }
                (found, found_itself) = (true, found_itself || std::ptr::eq(node, value));
            } else if node.size > value.size {
                let mut position = 0;
                node.for_each_child(|child| {
                    pending.push((child, use_of_child(node, how, position)));
                    position += 1;
                });
            }
        }
        // `ORDER BY` is outside the block, but after grouping it can only repeat what the block computes.
        found_itself || (found && (block.grouping.is_some() || block.distinct))
    }

    /// Whether a rule may look into this value instead of writing it. A grouping key must be written whole.
    pub fn may_open(&self, value: ExprRef<'a>) -> bool {
        let is_key = |block: &ir::Select<'a>| block.keys().iter().any(|key| key.same_as(value));
        !self.block().is_some_and(is_key)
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
