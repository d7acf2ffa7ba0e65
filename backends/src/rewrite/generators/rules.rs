//! Generators in terms of simpler ones.

use dialects::common::collection::{element, entry, parameters};
use ir::op::CollectionOp::{self, *};
use ir::op::Comparison::*;
use ir::op::{LogicOp, NumberOp, TimeOp};
use ir::{Column, ExprKind, ExprRef, GeneratorOp, Literal, Op, Result, Type};

use super::{Site, Step, qualified};
use crate::decompose::collection::known::{DAY, apply, cast_like, items, may_hold_null, member};
use crate::lower::Lowering;

/// The count, if a rule has made this array only for its positions. Its elements may be any strings. If it
/// raises, the count is positive.
pub fn count_of(array: ExprRef<'_>) -> Option<ExprRef<'_>> {
    (array.is(Repeat) && array.args[0].string().is_some() && array.args[0].span.is_none()).then(|| array.args[1])
}

fn read<'a>(cx: &Lowering<'a>, column: &Column<'a>) -> ExprRef<'a> {
    qualified(cx.arena, cx.arena.reference(column))
}

fn fresh<'a>(cx: &mut Lowering<'a>, stem: &'static str, ty: Type<'a>, nullable: bool) -> Column<'a> {
    cx.arena.column(cx.fresh_name(stem), ty, nullable)
}

impl<'a> Step<'a> {
    fn explode(array: ExprRef<'a>, position: Option<Column<'a>>, values: &[Column<'a>]) -> Self {
        let (op, columns) =
            (GeneratorOp::Explode { position: position.is_some() }, position.iter().chain(values).copied().collect());
        Step { op, args: vec![array], columns, values: Vec::new(), keep: None }
    }

    /// This many rows, or none for less than one.
    fn rows(cx: &mut Lowering<'a>, count: ExprRef<'a>, position: Column<'a>) -> Self {
        let filler = cx.make().total(Repeat, &[cx.arena.string("x"), count], Type::Array(&Type::String));
        Step::explode(filler, Some(position), &[fresh(cx, "unused", Type::String, true)])
    }

    fn giving(mut self, columns: &[Column<'a>], values: impl IntoIterator<Item = ExprRef<'a>>) -> Self {
        self.values.extend(columns.iter().copied().zip(values));
        self
    }
}

impl<'a> Site<'a> {
    /// The array of an `Explode`, its position and its element.
    fn exploded(&self) -> Option<(ExprRef<'a>, Option<Column<'a>>, Column<'a>)> {
        match (self.generator.op, self.generator.args, self.columns) {
            (GeneratorOp::Explode { position: false }, &[array], &[item]) => Some((array, None, item)),
            (GeneratorOp::Explode { position: true }, &[array], &[position, item]) => {
                Some((array, Some(position), item))
            }
            _ => None,
        }
    }

    fn position(&self, cx: &mut Lowering<'a>, own: Option<Column<'a>>) -> Column<'a> {
        own.unwrap_or_else(|| fresh(cx, "pos", Type::Int, self.generator.outer))
    }
}

/// The columns that `UNNEST` makes of an element.
fn spread<'a>(cx: &Lowering<'a>, item: ExprRef<'a>) -> Vec<ExprRef<'a>> {
    match item.ty {
        Type::Struct(fields) => fields.iter().map(|field| member(cx, item, field.name)).collect(),
        _ => vec![item],
    }
}

/// `UNNEST` as another generator.
pub fn unnest<'a>(cx: &mut Lowering<'a>, site: &Site<'a>) -> Result<Option<Step<'a>>> {
    let (arena, make, args) = (cx.arena, cx.make(), site.generator.args);
    let GeneratorOp::Unnest { ordinality } = site.generator.op else { return Ok(None) };
    let (columns, ordinal) = site.columns.split_at(site.columns.len() - usize::from(ordinality));
    let width =
        |arg: &ExprRef<'a>| if matches!(arg.ty, Type::Map(..)) { 2 } else { element(arg.ty).fields().len().max(1) };
    if args.iter().map(width).sum::<usize>() != columns.len() {
        let unknown = args.iter().find(|arg| arg.ty.has_unknown()).unwrap_or(&args[0]);
        return Err(
            cx.needs_type(unknown, "a map and an array of rows both give several columns, by different generators")
        );
    }
    if let [_, _, ..] = args
        && let Some(lists) =
            args.iter().map(|arg| items(cx, arg).filter(|items| !items.is_empty())).collect::<Option<Vec<_>>>()
    {
        let rows = lists.iter().map(Vec::len).max().unwrap_or(0);
        let row = |row: usize| {
            let cell = |(list, arg): (&Vec<ExprRef<'a>>, &ExprRef<'a>)| {
                spread(cx, list.get(row).copied().unwrap_or(arena.null(element(arg.ty))))
            };
            let number = ordinal.iter().map(move |ordinal| make.constant(row as i64 + 1, ordinal.ty));
            lists.iter().zip(args).flat_map(cell).chain(number).collect::<Vec<_>>()
        };
        let (op, args) = (GeneratorOp::Stack { rows: rows as u32 }, (0..rows).flat_map(row).collect());
        return Ok(Some(Step { op, args, columns: site.columns.to_vec(), values: Vec::new(), keep: None }));
    }
    let position = ordinal.first().map(|ordinal| arena.column(ordinal.name, Type::Int, ordinal.nullable));
    let step = match *args {
        [array] if !element(array.ty).fields().is_empty() => match position {
            None => Step { op: GeneratorOp::Inline, ..Step::explode(array, None, columns) },
            Some(_) => whole_structs(cx, array, position, columns),
        },
        [input] => Step::explode(input, position, columns),
        _ => side_by_side(cx, site, position, columns),
    };
    let number = position.map(|position| make.resized(make.plus(read(cx, &position), 1), ordinal[0].ty));
    Ok(Some(step.giving(ordinal, number)))
}

fn whole_structs<'a>(
    cx: &mut Lowering<'a>,
    array: ExprRef<'a>,
    position: Option<Column<'a>>,
    fields: &[Column<'a>],
) -> Step<'a> {
    let whole = fresh(cx, "entry", element(array.ty), true);
    Step::explode(array, position, &[whole]).giving(fields, spread(cx, read(cx, &whole)))
}

fn side_by_side<'a>(
    cx: &mut Lowering<'a>,
    site: &Site<'a>,
    position: Option<Column<'a>>,
    columns: &[Column<'a>],
) -> Step<'a> {
    let (arena, make) = (cx.arena, cx.make());
    // Each array, and whether its structs are spread.
    let sides = |&arg: &ExprRef<'a>| match arg.ty {
        Type::Map(..) => vec![(make.keys(arg), false), (make.values(arg), false)],
        _ => vec![(arg, true)],
    };
    let arrays: Vec<_> = site.generator.args.iter().flat_map(sides).collect();
    let cells = |cx: &Lowering<'a>, item: &dyn Fn(usize) -> ExprRef<'a>| -> Vec<_> {
        let of = |(index, &(_, spreads)): (usize, &(ExprRef<'a>, bool))| {
            if spreads { spread(cx, item(index)) } else { vec![item(index)] }
        };
        arrays.iter().enumerate().flat_map(of).collect()
    };
    if cx.has_function(Zip) && arrays.iter().all(|(array, _)| !array.ty.has_unknown()) {
        let filled = arena.collect(arrays.iter().map(|&(array, _)| make.or_else(array, make.empty(array.ty))));
        let ty = make.row_of(filled.iter().map(|array| element(array.ty)));
        let zipped = make.total(Zip, filled, make.array_of(ty));
        if position.is_none()
            && filled.len() == columns.len()
            && arrays.iter().all(|(array, _)| element(array.ty).fields().is_empty())
        {
            return Step { op: GeneratorOp::Inline, ..Step::explode(zipped, None, columns) };
        }
        let whole = fresh(cx, "entry", ty, true);
        let values = cells(cx, &|index| make.field(read(cx, &whole), &ty.fields()[index]));
        return Step::explode(zipped, position, &[whole]).giving(columns, values);
    }
    let position = site.position(cx, position);
    let size = |arg: &ExprRef<'a>| make.never_null(Size { null_is_minus_one: true }, &[arg], Type::Int);
    let count = make.never_null(NumberOp::Greatest, arena.collect(site.generator.args.iter().map(size)), Type::Int);
    let values = cells(cx, &|index| make.at(arrays[index].0, read(cx, &position)));
    Step::rows(cx, count, position).giving(columns, values)
}

/// `Inline` as an `Explode` and the fields of each struct, unless the query lists the structs.
pub fn inline<'a>(cx: &mut Lowering<'a>, site: &Site<'a>) -> Result<Option<Step<'a>>> {
    let array = site.generator.args[0];
    let is_listed = || items(cx, array).is_some_and(|items| !items.is_empty()) && !may_hold_null(cx, array);
    let applies = site.generator.op == GeneratorOp::Inline && (site.generator.outer || !is_listed());
    Ok(applies.then(|| whole_structs(cx, array, None, site.columns)))
}

/// [`inline`] of an array that [`opened`] can take apart.
pub fn inline_of_lambda<'a>(cx: &mut Lowering<'a>, site: &Site<'a>) -> Result<Option<Step<'a>>> {
    let array = site.generator.args[0];
    if array.is(Filter) || array.is(Transform) { inline(cx, site) } else { Ok(None) }
}

/// The numbered entries of a map, by its keys.
pub fn numbered_entries<'a>(cx: &mut Lowering<'a>, site: &Site<'a>) -> Result<Option<Step<'a>>> {
    let (GeneratorOp::Explode { position: true }, &[position, key, value]) = (site.generator.op, site.columns) else {
        return Ok(None);
    };
    let (make, map) = (cx.make(), site.generator.args[0]);
    let keys = make.never_null(KeysOrNone, &[map], make.array_of(entry(map.ty)[0]));
    let found = cx.arena.call(Lookup, &[map, read(cx, &key)], value.ty);
    Ok(Some(Step::explode(keys, Some(position), &[key]).giving(&[value], [found])))
}

/// The rows of an array that is computed from another, as the other's rows and the same computation on each.
pub fn opened<'a>(cx: &mut Lowering<'a>, site: &Site<'a>) -> Result<Option<Step<'a>>> {
    let (arena, make) = (cx.arena, cx.make());
    let Some((array, position, item)) = site.exploded().filter(|&(array, ..)| items(cx, array).is_none()) else {
        return Ok(None);
    };
    let Some(&input) = array.args.first().filter(|input| input.ty.element().is_some() || input.ty == Type::Unknown)
    else {
        return Ok(None);
    };
    let op = if let Some(Op::Collection(op)) = array.op() { Some(op) } else { None };
    let lambda = array.args.get(1).copied().unwrap_or(input);
    let needs_position = site.generator.outer || parameters(lambda).len() == 2;
    let is_cast = matches!(array.kind, ExprKind::Cast { .. });
    Ok(match op {
        Some(Sort { .. } | SortBy | Reverse | Shuffle) if position.is_none() => {
            Some(Step::explode(input, None, &[item]))
        }
        _ if is_cast || (op == Some(Transform) && site.is_final) => {
            let position = (position.is_some() || (needs_position && !is_cast)).then(|| site.position(cx, position));
            let inner = arena.column(item.name, element(input.ty), true);
            let values: Vec<_> = [inner].iter().chain(&position).map(|column| read(cx, column)).collect();
            let value = match is_cast {
                true => cast_like(cx, array, values[0], item.ty),
                false => make.unless_null(&values[1..], apply(cx, lambda, &values)),
            };
            Some(Step::explode(input, position, &[inner]).giving(&[item], [value]))
        }
        Some(op @ (Filter | Compact | Remove)) if position.is_none() && site.is_final => {
            let position = needs_position.then(|| site.position(cx, None));
            let values: Vec<_> = [item].iter().chain(&position).map(|column| read(cx, column)).collect();
            let test = |cx: &Lowering<'a>, op: CollectionOp, values: &[ExprRef<'a>]| match op {
                Filter => apply(cx, lambda, values),
                Compact => make.is_not_null(values[0]),
                _ => make.and([make.are_known(&[lambda]), make.distinct(values[0], lambda)]),
            };
            let mut keep = test(cx, op, &values);
            if site.generator.outer {
                // If no element passes, the first stands for the row of NULLs.
                if op != Compact {
                    return Ok(None);
                }
                let any = make.over(Exists, &[input, cx.lambda_of("x", item.ty, array, |item| make.is_not_null(item))]);
                let stands_in = make.and([make.compare(values[1], Equal, arena.integer(0)), make.not(any)]);
                keep = make.or([keep, make.is_null(values[1]), stands_in]);
            }
            Some(Step { keep: Some(keep), ..Step::explode(input, position, &[item]) })
        }
        _ => None,
    })
}

/// The rows of a sequence or of a repeated value, computed from their positions.
pub fn counted<'a>(cx: &mut Lowering<'a>, site: &Site<'a>) -> Result<Option<Step<'a>>> {
    let (arena, make) = (cx.arena, cx.make());
    let is_short = |array| items(cx, array).is_some_and(|items| items.len() <= 20);
    let Some((array, position, item)) = site.exploded().filter(|&(array, ..)| !is_short(array)) else {
        return Ok(None);
    };
    if array.is(Repeat) && count_of(array).is_none() {
        let position = site.position(cx, position);
        let value = make.when(make.is_not_null(read(cx, &position)), array.args[0]);
        let value = if site.is_final && !site.generator.outer { array.args[0] } else { value };
        return Ok(Some(Step::rows(cx, array.args[1], position).giving(&[item], [value])));
    }
    if !array.is(Sequence) {
        return Ok(None);
    }
    let (first, last, ty) = (array.args[0], array.args[1], item.ty);
    let distance = match ty {
        Type::Date => make.total(TimeOp::DaysBetween, &[last, first], Type::Int),
        _ if ty.is_integer() => make.resized(make.subtract(last, first), Type::Int),
        _ => return Ok(None),
    };
    let (step, months) = match array.args.get(2).map(|step| (step.literal(), step.integer())) {
        None => (None, false),
        Some((_, Some(step @ -1_000_000..1_000_000))) if step != 0 => (Some(step), false),
        Some((Some(Literal::Interval(step)), _)) => {
            match (step.months, i64::from(step.days) + step.micros / DAY, step.micros % DAY) {
                (0, days, 0) if days != 0 => (Some(days), false),
                (months, 0, 0) if months != 0 && site.is_final => (Some(months.into()), true),
                _ => return Ok(None),
            }
        }
        _ => return Ok(None),
    };
    let step = step.or(distance.integer().map(|distance| if distance < 0 { -1 } else { 1 }));
    let position = site.position(cx, position);
    let at = read(cx, &position);
    let (steps, offset) = match step {
        Some(1) if !months => (distance, at),
        // No month is shorter than 28 days, so this may count too many.
        Some(step) => (
            make.valid(
                NumberOp::IntegerDivide,
                &[distance, arena.integer(if months { 28 * step } else { step })],
                Type::Int,
            ),
            if step == 1 { at } else { make.valid(NumberOp::Multiply, &[at, arena.integer(step)], Type::Int) },
        ),
        None => {
            let backwards = make.valid(NumberOp::Negate, &[at], Type::Int);
            (
                make.valid(NumberOp::Abs, &[distance], Type::Int),
                make.choose(make.compare(last, Less, first), backwards, at),
            )
        }
    };
    let value = match ty {
        Type::Date => make.total(if months { TimeOp::AddMonths } else { TimeOp::AddDays }, &[first, offset], ty),
        _ => make.add(first, make.resized(offset, ty)),
    };
    let is_past = make.compare(value, if step > Some(0) { Greater } else { Less }, last);
    let keep = months.then(|| make.never_null(LogicOp::IsNot(true), &[is_past], Type::Boolean));
    let rows = Step::rows(cx, make.plus(steps, 1), position).giving(&[item], [value]);
    Ok(Some(Step { keep, args: vec![make.on_error(rows.args[0], ir::OnError::Raise)], ..rows }))
}
