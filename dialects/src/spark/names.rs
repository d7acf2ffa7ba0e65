//! Spark's names for types and for columns without an alias, and the words that it reserves.

use std::fmt::Write;
use std::sync::LazyLock;

use ir::{Arena, ExprKind, ExprRef, Literal, Name, Type, ViaKind};

/// Whether a name needs quotes somewhere. Spark reserves few words, but these start a clause or an expression.
pub fn is_reserved(name: Name<'_>) -> bool {
    const WORDS: &str = "ALL AND ANTI AS BETWEEN CASE CROSS DISTINCT ELSE END EXCEPT FALSE FROM FULL HAVING IN INNER \
        INTERSECT INTERVAL IS JOIN LATERAL LEFT LIKE LIMIT MINUS NATURAL NOT NULL OFFSET ON OR RIGHT SELECT SEMI THEN \
        TRUE UNION USING WHEN WHERE WITH";
    static RESERVED: LazyLock<Vec<Name<'static>>> = LazyLock::new(|| WORDS.split(' ').map(Name::new).collect());
    RESERVED.contains(&name)
}

pub fn column_name<'a>(arena: &'a Arena, value: ExprRef<'a>) -> (Name<'a>, bool) {
    /// Nobody refers to a made-up name longer than this many nodes.
    const LARGEST_NAMED: u32 = 64;
    match (value.via.map(|via| via.kind), value.kind) {
        (Some(ViaKind::Alias(name) | ViaKind::PossibleAlias(name) | ViaKind::Using(name)), _) => (name, true),
        (_, ExprKind::Column(column)) => (column.name, true),
        (_, ExprKind::Field(name)) => (name, true),
        (_, ExprKind::Cast { implicit: false, .. }) if matches!(value.args[0].kind, ExprKind::Column(_)) => {
            column_name(arena, value.args[0])
        }
        _ if value.size > LARGEST_NAMED => (Name::new("expression"), false),
        _ => {
            let mut text = String::new();
            pretty(value, &mut text);
            (Name::new(if text.is_empty() { "expression" } else { arena.str(&text) }), false)
        }
    }
}

/// Spark's made-up name for the common shapes: calls, operators, columns and constants.
fn pretty(value: ExprRef<'_>, out: &mut String) {
    let call = |name: &str, prefix: &str, out: &mut String| {
        let is_word = name.starts_with(|first: char| first.is_alphabetic());
        let is_infix = value.args.len() > 1 && (!is_word || matches!(name, "and" | "or" | "div"));
        out.push_str(&if is_infix { String::new() } else { name.to_lowercase() });
        out.push('(');
        out.push_str(prefix);
        for (position, arg) in value.args.iter().enumerate() {
            if position > 0 {
                out.push_str(&if is_infix { format!(" {} ", name.to_uppercase()) } else { ", ".to_owned() });
            }
            pretty(arg.uncoerced(), out);
        }
        out.push(')');
    };
    let _infallible = match value.kind {
        ExprKind::Column(column) => write!(out, "{}", column.name),
        ExprKind::Literal(Literal::Integer(number)) => write!(out, "{number}"),
        ExprKind::Literal(Literal::String(text)) => write!(out, "{text}"),
        ExprKind::Literal(Literal::Boolean(truth)) => write!(out, "{truth}"),
        ExprKind::Literal(Literal::Null) => write!(out, "NULL"),
        ExprKind::Literal(Literal::Decimal(digits)) => match value.ty {
            Type::Decimal(_, scale) => write!(out, "{}", ir::decimal_text(digits, scale)),
            _ => Ok(()),
        },
        ExprKind::Call { spelling, .. } => return call(spelling, "", out),
        ExprKind::Aggregate(count) if value.args.is_empty() && count.spelling.eq_ignore_ascii_case("count") => {
            write!(out, "count(1)")
        }
        ExprKind::Aggregate(aggregate) => {
            return call(aggregate.spelling, if aggregate.distinct { "DISTINCT " } else { "" }, out);
        }
        _ => write!(out, "expression"),
    };
}
