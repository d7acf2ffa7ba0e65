//! Arrays, maps and structs.

mod arrays;
pub mod casts;
pub mod comparisons;
pub mod known;
pub mod maps;

use dialects::common::collection::{Make, parameters};
use ir::op::CollectionOp::{self, *};
use ir::op::Comparison::{Equal, Greater, GreaterOrEqual};
use ir::op::{LogicOp, TextStyle};
use ir::{CastError, Column, ExprKind, ExprRef, Name, OnError, Result, Traits, Type};

use crate::lower::{Lowering, Use};

pub fn decompose<'a>(cx: &mut Lowering<'a>, op: CollectionOp, call: ExprRef<'a>) -> Result<Option<ExprRef<'a>>> {
    Ok(Some(match op {
        NeverMissing => never_missing(cx, call)?,
        EqualParts => comparisons::equal_parts(cx, call)?,
        Order => comparisons::order(cx, call),
        Text(style) if style == TextStyle::Brackets && casts::has_one_text(cx, call.args[0]) => {
            cx.arena.coerce(call.args[0], Type::String, CastError::Lenient)
        }
        Text(style) => casts::text(cx, call.args[0], style)?,
        Map | KeysOrNone | ValuesOrNone | Entries | ContainsKey | MapFromArrays | MapFromEntries
        | MultimapFromEntries | Frequencies | MapConcat | TextToMap | PairsToMap(_) | WithRepeatedKeys | MapFilter
        | TransformKeys | TransformValues | MapZipWith => return maps::decompose(cx, op, call),
        _ => return arrays::decompose(cx, op, call),
    }))
}

/// What every target does first: a call that needs less of its argument than the argument computes, without the rest.
pub fn shortcut<'a>(cx: &mut Lowering<'a>, op: CollectionOp, call: ExprRef<'a>) -> Result<Option<ExprRef<'a>>> {
    let (make, Some(&base)) = (cx.make(), call.args.first()) else { return Ok(None) };
    if matches!(call.kind, ExprKind::Call { on_error: OnError::Null, .. }) && matches!(op, Element(_) | Lookup) {
        return Ok(Some(make.on_error(call, OnError::Lenient)));
    }
    if let Size { null_is_minus_one } = op
        && null_is_minus_one != cx.sizes_null()
        && (null_is_minus_one || !cx.has_function(op) || base.ty.element().is_none())
        && is_only_tested_for_elements(cx, call)
    {
        return Ok(Some(cx.length(base)));
    }
    let over = |base| {
        let args = cx.arena.collect([base].into_iter().chain(call.args[1..].iter().copied()));
        Some(cx.arena.alloc(ir::Expr { parens: 0, via: None, ..call.with_args(args) }) as _)
    };
    let Some(ir::Op::Collection(inner)) = base.op().filter(|_| cx.may_open(base)) else { return Ok(None) };
    Ok(match (op, inner) {
        // Only the empty key tells these apart.
        (Lookup, PairsToMap(_))
            if call.args[1].string().is_some_and(|key| !key.is_empty()) && !cx.has_function(inner) =>
        {
            maps::with_empty_pairs(cx, base).and_then(over)
        }
        (Has, KeysOrNone) => over(make.keys(base.args[0])),
        (Has, ValuesOrNone) => over(make.values(base.args[0])),
        (Size { .. } | Sort { .. } | Min | Max | MinOfAll | MaxOfAll, IntersectLongerFirst)
            if !cx.has_function(inner) =>
        {
            over(make.same(Intersect, base.args))
        }
        (Join, Compact) if call.args.len() == 2 && cx.has_function(Join) => over(base.args[0]),
        _ => None,
    })
}

/// Whether only the truth of this condition matters, and not whether it is false or NULL.
pub fn is_only_tested<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> bool {
    cx.is_only_used(call, |how| matches!(how, Use::Condition))
}

/// Whether a size is only tested in ways that neither NULL nor -1 passes.
fn is_only_tested_for_elements<'a>(cx: &Lowering<'a>, size: ExprRef<'a>) -> bool {
    cx.is_only_used(size, |how| match how {
        Use::Argument(cast) if matches!(cast.kind, ExprKind::Cast { .. }) && cast.ty == Type::BigInt => {
            is_only_tested_for_elements(cx, cast)
        }
        Use::Argument(test) => {
            matches!(test.op(), Some(ir::Op::Logic(LogicOp::Compare(Greater | GreaterOrEqual | Equal))))
                && test.args[1].integer().is_some_and(|bound| bound >= 0)
                && is_only_tested(cx, test)
        }
        _ => false,
    })
}

fn never_missing<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Result<ExprRef<'a>> {
    let (arena, value) = (cx.arena, call.args[0]);
    let passes_null_on = |reader: ExprRef<'a>| {
        reader.aggregate().is_none()
            && !reader.is(LogicOp::IsNull)
            && !reader.is(LogicOp::IsNotNull)
            && !reader.ty.is_nested()
    };
    if cx.is_only_used(call, |how| matches!(how, Use::Argument(reader) if passes_null_on(reader))) {
        return Ok(value);
    }
    let default = match value.ty {
        Type::String => Some(arena.string("")),
        Type::Boolean => Some(arena.boolean(false)),
        Type::Int | Type::BigInt => Some(cx.make().constant(-1, value.ty)),
        _ => None,
    };
    match default.filter(|_| cx.is_only_used(call, |how| matches!(how, Use::Whole))) {
        Some(default) => Ok(cx.make().or_else(value, default)),
        None => Err(cx
            .refuse(
                call,
                "the source takes it never to be NULL, and what it makes of a missing value here is undefined",
            )
            .help("cast the array or the map to a type whose values may be NULL")),
    }
}

/// The call with each outermost part of its lambdas that has one of these traits computed outside them.
pub fn hoisted<'a>(cx: &mut Lowering<'a>, call: ExprRef<'a>, traits: Traits) -> Option<ExprRef<'a>> {
    let (arena, make) = (cx.arena, cx.make());
    let mut found = None;
    for lambda in call.args.iter().filter(|arg| !parameters(arg).is_empty() && arg.traits.has(traits)) {
        lambda.walk(&mut |node| {
            let is_it = node.traits.has(traits) && matches!(node.kind, ExprKind::Aggregate(_) | ExprKind::Subquery(..));
            found = found.or(is_it.then_some(node));
            found.is_none()
        });
    }
    let value = found?;
    let parameter = cx.parameter("v", value.ty, call);
    let body = call.rewrite(arena, &mut |node| node.same_as(value).then(|| arena.reference(&parameter)));
    let body = arena.alloc(ir::Expr { parens: 0, via: None, ..*body });
    Some(make.at(make.over(Transform, &[make.alone(value), make.lambda(&[parameter], body)]), arena.integer(0)))
}

impl<'a> Lowering<'a> {
    pub fn make(&self) -> Make<'a> {
        Make(self.arena)
    }

    /// Whether the target's plain size of NULL is -1.
    fn sizes_null(&self) -> bool {
        let settings = &self.dialect.settings;
        self.has_function(Size { null_is_minus_one: true }) && settings.size_of_null_is_minus_one && !settings.ansi
    }

    /// The size of a collection in the target's plain form, where it does not matter what NULL gives.
    pub fn length(&self, collection: ExprRef<'a>) -> ExprRef<'a> {
        self.make().total(Size { null_is_minus_one: self.sizes_null() }, &[collection], Type::Int)
    }

    /// A parameter for a new lambda in place of `call`. Its name hides nothing, and is the same for equal calls.
    pub fn parameter(&mut self, stem: &'static str, ty: Type<'a>, call: ExprRef<'a>) -> Column<'a> {
        let mut name = Name::new(stem);
        for number in 2.. {
            let is_read = call.any(|node| matches!(node.kind, ExprKind::Column(column) if column.name == name));
            if !is_read && !self.uses_word(name.text) {
                break;
            }
            name = Name::new(self.arena.format(format_args!("{stem}{number}")));
        }
        self.arena.column(name, ty, true)
    }

    /// A lambda of one such parameter.
    pub fn lambda_of(
        &mut self,
        stem: &'static str,
        ty: Type<'a>,
        call: ExprRef<'a>,
        body: impl FnOnce(ExprRef<'a>) -> ExprRef<'a>,
    ) -> ExprRef<'a> {
        self.make().function(self.parameter(stem, ty, call).name, ty, body)
    }
}
