//! Fields of rows.
//!
//! When Trino 434 hands a field that a select item computes with to the table's connector, it also hands over each
//! regular expression whose call the connector cannot take, gets it back as text, and fails to compile the query.
//! It does not look for fields inside `TRY`.

use dialects::common::collection::{element, is_anonymous};
use dialects::recipe::TokenKind;
use ir::op::CollectionOp::{Struct, Transform};
use ir::{ExprKind, ExprRef, Name, Result, Type};

use crate::decompose::collection::known;
use crate::decompose::json;
use crate::lower::Lowering;
use crate::sql::{Piece, Sql};

pub fn lower<'a>(cx: &mut Lowering<'a>, access: ExprRef<'a>, name: Name<'a>) -> Result<Sql<'a>> {
    let (make, base) = (cx.make(), access.args[0]);
    if let Type::Array(&item) = base.ty {
        let field = ir::Field { name, ty: element(access.ty) };
        let each = cx.lambda_of("x", item, access, |item| make.field(item, &field));
        return cx.expr(make.over(Transform, &[base, each]));
    }
    if let Some(part) = json::parsed_field(cx, base, name)? {
        return cx.expr(part);
    }
    if base.is(Struct) && cx.may_open(base) {
        return cx.expr(known::member(cx, base, name));
    }
    // Of `a.b.c`, only the whole is hidden.
    let hides = std::mem::take(&mut cx.hides_fields);
    let sql = cx.expr(base);
    cx.hides_fields = hides;
    let sql = match name.text.parse::<i64>() {
        Ok(position) if is_anonymous(base.ty) && base.ty != Type::Unknown => {
            sql!(cx, "$0[$1]", sql?, cx.integer(position + 1))
        }
        _ => cx.member(sql?, name),
    }?;
    if !is_computed_with(cx, access) {
        return Ok(sql);
    }
    cx.computes_with_fields = true;
    if hides { sql!(cx, "try($0)", sql) } else { Ok(sql) }
}

/// Whether this is a field of a column, and neither a whole select item nor in `WHERE`.
fn is_computed_with<'a>(cx: &Lowering<'a>, access: ExprRef<'a>) -> bool {
    let mut root = access;
    while let ExprKind::Field(_) = root.kind {
        root = root.args[0];
    }
    let is_in_filter = cx.block().and_then(|block| block.filter).is_some_and(|filter| {
        filter.span.start <= access.span.start && access.span.end <= filter.span.end && !access.span.is_none()
    });
    matches!(root.kind, ExprKind::Column(_))
        && !is_in_filter
        && !cx.is_only_used(access, |how| matches!(how, crate::lower::Use::Whole))
}

/// Whether a regular expression is called on more than names, constants and plain functions.
pub fn has_fragile_regex(pieces: &[Piece<'_>]) -> bool {
    let is_regex = |name: &str| name.get(..7).is_some_and(|start| start.eq_ignore_ascii_case("regexp_"));
    let is_special = |piece: &Piece<'_>| match *piece {
        Piece::Token(TokenKind::Keyword | TokenKind::KeywordCall, _) | Piece::Token(_, "->" | "[") => true,
        Piece::Token(_, name) => ["coalesce", "if", "try", "format"].iter().any(|it| name.eq_ignore_ascii_case(it)),
        _ => false,
    };
    let calls_regex = |piece: &Piece<'_>| matches!(piece, Piece::Token(TokenKind::Function, name) if is_regex(name));
    match pieces.iter().position(calls_regex) {
        Some(call) => {
            holds(&pieces[call..], &is_special) || pieces[..call].iter().filter_map(inside).any(has_fragile_regex)
        }
        None => pieces.iter().filter_map(inside).any(|inner| ir::deeper(|| has_fragile_regex(inner))),
    }
}

pub fn has_lambda(pieces: &[Piece<'_>]) -> bool {
    holds(pieces, &|piece| matches!(piece, Piece::Token(_, "->")))
}

fn inside<'a>(piece: &Piece<'a>) -> Option<&'a [Piece<'a>]> {
    if let Piece::Child(inner, _) | Piece::Copy(inner) = *piece { Some(inner) } else { None }
}

fn holds(pieces: &[Piece<'_>], test: &impl Fn(&Piece<'_>) -> bool) -> bool {
    pieces.iter().any(|piece| inside(piece).map_or_else(|| test(piece), |inner| ir::deeper(|| holds(inner, test))))
}
