//! `SIMILAR TO`, as the Java regular expression that Flink makes of it.

use ir::pattern::regex::quoted;
use ir::{ExprRef, Result};

use crate::common::text::escape_of;
use crate::function::Call;

const CLASSES: [(&str, &str); 7] = [
    ("[:ALPHA:]", r"\p{Alpha}"),
    ("[:UPPER:]", r"\p{Upper}"),
    ("[:LOWER:]", r"\p{Lower}"),
    ("[:DIGIT:]", r"\d"),
    ("[:SPACE:]", " "),
    ("[:WHITESPACE:]", r"\s"),
    ("[:ALNUM:]", r"\p{Alnum}"),
];

pub fn read(call: Call<'_>) -> Result<ExprRef<'_>> {
    let escape = escape_of(&call)?;
    let regex = call.args[1].string().and_then(|pattern| as_regex(pattern, escape));
    let regex = regex.ok_or_else(|| call.refuse("its pattern is not a well-formed constant"))?;
    let regex = call.arena.alloc(call.arena.string(call.arena.str(&regex)).at(call.args[1].place()));
    Ok(call.with_args(&[call.args[0], regex]).finish())
}

fn as_regex(pattern: &str, escape: Option<char>) -> Option<String> {
    let (mut regex, mut letters, mut in_class) = (String::new(), pattern.chars(), false);
    loop {
        let rest = letters.as_str();
        let is_named = |name: &str| rest.get(..name.len()).is_some_and(|it| it == name || it == name.to_lowercase());
        if let Some((name, class)) = CLASSES.iter().find(|(name, _)| in_class && is_named(name)) {
            regex.push_str(class);
            letters = rest[name.len()..].chars();
            continue;
        }
        let Some(letter) = letters.next() else { break };
        match letter {
            _ if Some(letter) == escape => match letters.next()? {
                '-' => regex.push_str(r"\-"),
                plain => regex.push_str(&quoted(&plain.to_string())),
            },
            '[' | ']' if in_class == (letter == ']') => {
                in_class = !in_class;
                regex.push(letter);
            }
            '[' | ']' => return None,
            '\\' | '$' => regex.extend(['\\', letter]),
            '_' if !in_class => regex.push('.'),
            '%' if !in_class => regex.push_str("(?s:.*)"),
            _ => regex.push(letter),
        }
    }
    (!in_class).then(|| if regex.contains('|') { format!(r"^(?:{regex})\z") } else { format!(r"^{regex}\z") })
}
