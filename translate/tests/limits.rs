//! Generated SQL is large. It translates, or is refused with the code for limits.

use sqlx_translate::Code;
use support::translator;

fn joined(count: usize, separator: &str, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(separator)
}

fn nested(depth: usize, open: &str, inner: &str, close: &str) -> String {
    format!("{}{inner}{}", open.repeat(depth), close.repeat(depth))
}

#[test]
fn long_and_deep_statements_translate() {
    let statements = [
        format!("SELECT id FROM staff WHERE id IN ({})", joined(100_000, ", ", |n| n.to_string())),
        joined(5_000, " UNION ALL ", |n| format!("SELECT id + {n} FROM staff")),
        format!("SELECT id FROM staff WHERE {}", joined(10_000, " OR ", |n| format!("id = {n}"))),
        format!("SELECT * FROM (SELECT {} FROM staff) t", joined(2_000, ", ", |n| format!("id + {n} AS c{n}"))),
        format!("SELECT {} FROM staff", joined(2_000, " + ", |_| "id".to_owned())),
        format!(
            "WITH c0 AS (SELECT 1 AS x), {} SELECT * FROM c500",
            joined(500, ", ", |n| format!("c{} AS (SELECT * FROM c{n})", n + 1))
        ),
        nested(200, "WITH c AS (", "SELECT id FROM staff", ") SELECT * FROM c"),
        nested(1_000, "SELECT id FROM (", "SELECT id FROM staff", ") t"),
        format!("SELECT {} FROM staff", nested(2_000, "abs(", "id", ")")),
        format!("SELECT {} FROM staff", nested(1_000, "CASE WHEN id = 1 THEN 0 ELSE ", "id", " END")),
    ];
    let translator = translator("spark", "flink");
    for sql in statements {
        let translation = translator.translate(&sql);
        let length = translation.sql.unwrap_or_else(|| panic!("{}: {}", &sql[..40], translation.diagnostics[0])).len();
        assert!((sql.len() / 2..sql.len() * 2).contains(&length), "{}: {length}", &sql[..40]);
    }
}

#[test]
fn past_a_limit_is_a_refusal() {
    let doubling = |first: &str, next: &dyn Fn(usize) -> String| {
        format!("SELECT {first} AS c0, {} FROM staff", joined(60, ", ", next))
    };
    let statements = [
        format!("SELECT {}", nested(100_000, "(", "1", ")")),
        format!("SELECT {}1", "- ".repeat(100_000)),
        format!("SELECT {}", joined(100_000, " + ", |_| "1".to_owned())),
        nested(100_000, "SELECT * FROM (", "SELECT 1", ")"),
        format!("SELECT CAST(NULL AS {})", nested(1_000, "ARRAY<", "INT", ">")),
        doubling("id", &|n| format!("c{n} + c{n} AS c{}", n + 1)),
        nested(60, "SELECT *, * FROM (", "SELECT 1", ")"),
        format!("SELECT 1 FROM {}", joined(100_000, ", ", |n| format!("staff s{n}"))),
        nested(60, "SELECT struct(c, c) AS c FROM (", "SELECT 1 AS c", ")"),
        format!("SET v0=xx;{}", joined(40, ";", |n| format!("SET v{}=${{v{n}}}${{v{n}}}", n + 1))),
    ];
    let translator = translator("spark", "flink");
    for sql in statements {
        let codes: Vec<_> = translator.translate(&sql).diagnostics.iter().map(|found| found.code).collect();
        assert_eq!(codes.first(), Some(&Code::Limit), "{}", &sql[..40]);
    }
}
