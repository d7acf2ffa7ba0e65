//! Names and text as each engine's SQL has them.

use sqlx_translate::Engine;

pub fn name(engine: Engine, name: &str) -> String {
    let quote = if matches!(engine, Engine::Trino | Engine::Presto) { "\"" } else { "`" };
    format!("{quote}{}{quote}", name.replace(quote, &quote.repeat(2)))
}

pub fn string(engine: Engine, text: &str) -> String {
    match engine {
        // Both would fill in `${name}`, also in a string.
        Engine::Spark | Engine::Hive => {
            format!("'{}'", text.replace('\\', r"\\").replace('\'', r"\'").replace("${", r"$\{"))
        }
        _ => format!("'{}'", text.replace('\'', "''")),
    }
}

pub fn list<T>(items: impl IntoIterator<Item = T>, spell: impl FnMut(T) -> String) -> String {
    items.into_iter().map(spell).collect::<Vec<_>>().join(", ")
}
