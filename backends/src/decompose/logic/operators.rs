//! Comparisons and choices, with only the casts that the target needs to come to the right type.

use dialects::Engine;
use dialects::recipe::Precedence;
use ir::op::Comparison::*;
use ir::op::LogicOp::{self, *};
use ir::{CaseParts, ExprKind, ExprRef, Literal, Result, Type};

use super::casts::folded;
use crate::decompose::number::{constant, facts};
use crate::lower::Lowering;
use crate::sql::Sql;

impl<'a> Lowering<'a> {
    /// The target's own operator for a comparing operation, with whatever the target makes it mean.
    pub fn comparison(&self, op: LogicOp, args: &[Sql<'a>]) -> Result<Sql<'a>> {
        let has_arrow = matches!(self.dialect.engine, Engine::Hive | Engine::Spark);
        match op {
            Compare(Equal) => sql!(self, "$0 = $1"; args),
            Compare(NotEqual) => sql!(self, "$0 <> $1"; args),
            Compare(Less) => sql!(self, "$0 < $1"; args),
            Compare(LessOrEqual) => sql!(self, "$0 <= $1"; args),
            Compare(Greater) => sql!(self, "$0 > $1"; args),
            Compare(GreaterOrEqual) => sql!(self, "$0 >= $1"; args),
            // Presto fails on a column of text that it compares so with a constant of another length.
            Distinct | NotDistinct
                if self.dialect.engine == Engine::Presto && args.iter().all(|it| it.ty == Type::String) =>
            {
                let args = [self.plain_cast(args[0], Type::String)?, self.plain_cast(args[1], Type::String)?];
                if op == Distinct {
                    sql!(self, "$0 IS DISTINCT FROM $1"; &args)
                } else {
                    sql!(self, "$0 IS NOT DISTINCT FROM $1"; &args)
                }
            }
            NotDistinct if has_arrow => sql!(self, "$0 <=> $1"; args),
            NotDistinct => sql!(self, "$0 IS NOT DISTINCT FROM $1"; args),
            Distinct if self.dialect.engine == Engine::Hive => sql!(self, "NOT ($0 <=> $1)"; args),
            Distinct => sql!(self, "$0 IS DISTINCT FROM $1"; args),
            Between => sql!(self, "$0 BETWEEN $1 AND $2"; args),
            In => sql!(self, "$0 IN ($1*)"; args),
            // Hive 2's `NULLIF` fails on a value that comes straight from a table.
            _ if self.is_hive_2() => Ok(sql!(self, "IF($0 = $1, NULL, $0)"; args)?.typed(args[0].ty)),
            _ => Ok(sql!(self, "NULLIF($0, $1)"; args)?.typed(args[0].ty)),
        }
    }

    /// A condition where false and NULL come to the same, as in `WHERE`, without the guards that tell them apart.
    pub fn as_filter(&self, condition: ExprRef<'a>) -> ExprRef<'a> {
        let (arena, ExprKind::Call { op: ir::Op::Logic(op), on_error, spelling }) = (self.arena, condition.kind) else {
            return condition;
        };
        let own = if self.has_strict_between() { BetweenKnown } else { Between };
        match op {
            _ if condition.via.is_some() => condition,
            Between | BetweenKnown if op != own && !condition.args[0].ty.is_nested() => {
                arena.alloc(condition.rebuilt(ExprKind::Call { op: own.into(), on_error, spelling }, condition.args))
            }
            Between if self.dialect.engine == Engine::Hive && has_nullable_bound(condition) => {
                arena.alloc(as_comparisons(arena, condition).at(condition.span))
            }
            And | Or
                if condition
                    .args
                    .iter()
                    .any(|arg| matches!(arg.op(), Some(ir::Op::Logic(Between | BetweenKnown | And | Or)))) =>
            {
                let args = arena.collect(condition.args.iter().map(|arg| ir::deeper(|| self.as_filter(arg))));
                let is_same = args.iter().zip(condition.args).all(|(new, old)| std::ptr::eq(*new, *old));
                if is_same { condition } else { arena.alloc(condition.with_args(args)) }
            }
            _ => condition,
        }
    }

    fn is_hive_2(&self) -> bool {
        self.dialect.engine == Engine::Hive && !self.since(dialects::hive::HIVE_3)
    }

    /// Whether the target's `BETWEEN` is NULL whenever a bound is.
    fn has_strict_between(&self) -> bool {
        self.dialect.engine == Engine::Presto || self.is_hive_2()
    }
}

/// Whether each of two floats can be NaN. Beside a constant NaN, a stored one counts too.
pub fn nans<'a>(cx: &Lowering<'a>, args: &[ExprRef<'a>]) -> [bool; 2] {
    let seeks_nan = args.iter().any(|arg| constant::as_double(arg).is_some_and(f64::is_nan));
    [args[0], args[1]]
        .map(|arg| facts::of(cx, arg).may_be_nan || seeks_nan && !arg.is_constant() && arg.uncoerced().ty.is_float())
}

/// Lowers a value for a reader that widens numbers by itself, and gives a bare NULL its type. The result's `ty` is
/// the narrower type.
fn operand<'a>(cx: &mut Lowering<'a>, value: ExprRef<'a>) -> Result<Sql<'a>> {
    let written = value.uncoerced();
    let inner = match written.literal().filter(|_| written.via.is_none()) {
        Some(Literal::Null) if !value.ty.is_nested() => {
            return Ok(cx.keyword("NULL").typed(Type::Null).at(value.place()));
        }
        Some(Literal::Integer(integer)) if value.ty == Type::Float && integer.abs() < 1 << 24 => written,
        Some(Literal::Integer(integer)) if written.ty != Type::Int && value.ty.is_integer() && written.parens == 0 => {
            return Ok(cx.integer(integer).at(written.span));
        }
        Some(Literal::String(_)) if let Some(number) = folded(cx, value).filter(|number| number.ty.is_numeric()) => {
            match constant::as_exact(written).map(|(digits, scale)| (i64::try_from(digits), scale)) {
                Some((Ok(integer), 0)) => cx.arena.alloc(cx.arena.integer(integer).at(written.span)),
                _ => number,
            }
        }
        _ => value.unwidened(),
    };
    cx.expr_as_held(inner)
}

fn common_type<'a>(cx: &Lowering<'a>, values: &[Sql<'a>]) -> Option<Type<'a>> {
    values.iter().try_fold(
        Type::Null,
        |common, value| if value.ty == common { Some(common) } else { cx.common_type(common, value.ty) },
    )
}

/// Lowers the arguments of a comparing operation.
pub fn compared<'a>(cx: &mut Lowering<'a>, args: &[ExprRef<'a>]) -> Result<&'a [Sql<'a>]> {
    let (arena, ty) = (cx.arena, args[0].ty);
    let lowered = arena.try_collect(args.iter().map(|arg| operand(cx, arg)))?;
    if !ty.is_numeric()
        || lowered.iter().all(|sql| sql.ty == lowered[0].ty && (sql.ty == ty || ty.is_exact()))
        || args.iter().any(|arg| arg.ty == Type::Unknown)
    {
        return Ok(lowered);
    }
    let holds_all = |held: Type<'a>| lowered.iter().all(|sql| sql.ty == Type::Null || !ir::cast_may_fail(sql.ty, held));
    let is_alike = common_type(cx, lowered).is_some_and(|held| match held.digits() {
        // Doubles tell numbers this short apart too.
        Some((precision, _)) if ty == Type::Double => precision <= 15,
        Some(_) => ty.is_exact() && holds_all(held),
        None => held == ty || held == Type::Null,
    });
    if is_alike {
        return Ok(lowered);
    }
    // One float is enough to make the target convert the others.
    let cast = |(position, (sql, arg)): (usize, (&Sql<'a>, &ExprRef<'a>))| match sql.ty {
        own if own == ty || own == Type::Null || ty == Type::Double && position > 0 => Ok(*sql),
        _ => Ok(cx.plain_cast(*sql, ty)?.at(arg.place())),
    };
    arena.try_collect(lowered.iter().zip(args).enumerate().map(cast))
}

/// Lowers the alternatives of a `CASE` or its like, all of type `ty`, with only the casts that the target needs to
/// come to that type. Also gives the target's type for the whole.
pub fn unify<'a>(cx: &mut Lowering<'a>, values: &[ExprRef<'a>], ty: Type<'a>) -> Result<(&'a [Sql<'a>], Type<'a>)> {
    let arena = cx.arena;
    if values.iter().all(|value| value.uncoerced().is_null()) {
        return Ok((cx.exprs(values)?, ty));
    }
    let lowered = arena.try_collect(values.iter().map(|value| operand(cx, value)))?;
    if !ty.is_numeric() {
        return Ok((lowered, ty));
    }
    let (hides_scale, widens) = (cx.is_hive_2(), cx.capabilities.widens_alternatives);
    let shows_as = |held: Type<'a>| match (held, ty) {
        (Type::Decimal(_, held), Type::Decimal(_, wanted)) => held == wanted || hides_scale && held < wanted,
        _ if ty.is_integer() && widens => held.integer_bits() >= ty.integer_bits(),
        _ => held == ty,
    };
    let holds_all = |held: Type<'a>| lowered.iter().all(|sql| sql.ty == Type::Null || !ir::cast_may_fail(sql.ty, held));
    if let Some(held) = common_type(cx, lowered).filter(|&held| shows_as(held) && holds_all(held)) {
        return Ok((lowered, held));
    }
    let mut converted = arena.list(values.len());
    for (sql, value) in lowered.iter().zip(values) {
        converted.push(match sql.ty {
            own if own == ty || own == Type::Null => *sql,
            _ if let Some(constant) = folded(cx, value).or(value.literal().map(|_| *value)) => cx.expr(constant)?,
            _ => cx.plain_cast(*sql, ty)?,
        });
    }
    let converted = converted.into_bump_slice();
    Ok((converted, common_type(cx, converted).unwrap_or(ty)))
}

/// The operations that the targets with an `IF` function write alike, or `None` for another.
pub fn standard<'a>(cx: &mut Lowering<'a>, op: LogicOp, call: ExprRef<'a>) -> Result<Option<Sql<'a>>> {
    let args = call.args;
    Ok(Some(match op {
        And | Or | Not => cx.connective(call)?,
        IsNull | IsNotNull => {
            let mut value = cx.expr_as_held(args[0])?;
            // Before Hive 4, these bind more tightly than any operator.
            if cx.dialect.engine == Engine::Hive
                && !cx.since(dialects::hive::HIVE_4)
                && value.precedence < Precedence::Atom
            {
                value = value.in_parentheses(cx.arena);
            }
            if op == IsNull { sql!(cx, "$0 IS NULL", value)? } else { sql!(cx, "$0 IS NOT NULL", value)? }
        }
        Coalesce => match unify(cx, args, call.ty)? {
            ([only], _) => *only,
            (args, held) => cx.function(own_name(cx, call).unwrap_or("COALESCE"), args).typed(held),
        },
        If => {
            let condition = cx.expr(cx.as_filter(args[0]))?;
            let (results, held) = unify(cx, &args[1..], call.ty)?;
            cx.function("IF", &[condition, results[0], results[1]]).typed(held)
        }
        Parse(_) | Spell(_) | Convert(_) => super::conversion(cx, op, call)?,

        Between if cx.has_strict_between() && has_nullable_bound(call) => return cx.decomposed(call),
        // Hive 3's is strict, and so is Hive 4's in some plans, which also make one of two plain comparisons.
        Between if cx.dialect.engine == Engine::Hive && has_nullable_bound(call) => {
            let (arena, no) = (cx.arena, cx.arena.boolean(false));
            let test = |comparison, bound| arena.call(Compare(comparison), &[args[0], bound], Type::Boolean);
            let not_below = arena.call(If, &[test(Less, args[1]), no, as_comparisons(arena, call)], Type::Boolean);
            cx.expr(arena.call(If, &[test(Greater, args[2]), no, not_below], Type::Boolean))?
        }
        BetweenKnown if cx.has_strict_between() => {
            let args = compared(cx, args)?;
            cx.comparison(Between, args)?
        }
        NullIf => {
            let args = [cx.expr(args[0])?, operand(cx, args[1])?];
            // Hive wants them alike, but for integers.
            let is_alike =
                args[1].ty == args[0].ty || call.ty.is_integer() || cx.dialect.engine != Engine::Hive || cx.is_hive_2();
            let other = if is_alike { args[1] } else { cx.expr(call.args[1])? };
            cx.comparison(op, &[args[0], other])?
        }
        _ if op.compares() => {
            let args = compared(cx, args)?;
            cx.comparison(op, args)?
        }
        _ => return Ok(None),
    }))
}

fn has_nullable_bound(between: ExprRef<'_>) -> bool {
    between.args[1..].iter().any(|bound| bound.nullable)
}

pub fn as_comparisons<'a>(arena: &'a ir::Arena, between: ExprRef<'a>) -> ExprRef<'a> {
    let test = |comparison, bound| arena.call(Compare(comparison), &[between.args[0], bound], Type::Boolean);
    arena.call(And, &[test(GreaterOrEqual, between.args[1]), test(LessOrEqual, between.args[2])], Type::Boolean)
}

/// The author's name for a call of two arguments, if the target has a function of that name for the operation.
fn own_name<'a>(cx: &Lowering<'a>, call: ExprRef<'a>) -> Option<&'a str> {
    let ExprKind::Call { op, spelling, .. } = call.kind else { return None };
    let rows = cx.dialect.semantics().functions().writing(op).iter().filter(|entry| entry.row.takes(call.args.len()));
    rows.flat_map(|entry| entry.row.names()).find(|name| name.eq_ignore_ascii_case(spelling))
}

/// `CASE`. Unless the target `matches_plainly` values of the operand's type, each arm gets a comparison of its own.
pub fn case<'a>(cx: &mut Lowering<'a>, case: ExprRef<'a>, has_operand: bool, matches_plainly: bool) -> Result<Sql<'a>> {
    let (arena, parts) = (cx.arena, CaseParts::new(case.args, has_operand));
    let tests = match parts.operand {
        Some(_) if !matches_plainly => return cx.expr(searched(arena, &parts)),
        Some(subject) => {
            compared(cx, arena.collect([subject].into_iter().chain(parts.arms.iter().map(|[value, _]| *value))))?
        }
        None => arena.try_collect(parts.arms.iter().map(|[test, _]| cx.expr(cx.as_filter(test))))?,
    };
    let (results, held) = unify(cx, arena.collect(parts.results()), case.ty)?;
    Ok(cx.case_with_results(&parts, tests, results).typed(held))
}

/// A `CASE` with an operand as one without.
pub fn searched<'a>(arena: &'a ir::Arena, parts: &CaseParts<'a>) -> ExprRef<'a> {
    let equals = |&[value, result]: &[ExprRef<'a>; 2]| {
        [parts.operand.map_or(value, |subject| arena.call(Compare(Equal), &[subject, value], Type::Boolean)), result]
    };
    arena.case(arena.collect(parts.arms.iter().flat_map(equals).chain(parts.otherwise)))
}
