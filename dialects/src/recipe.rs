//! Recipes: SQL with holes, parsed so that each hole knows when its argument needs parentheses.
//!
//! `$0` is the first argument, `$1*` is the second and all after it with commas between, and `$T` is the type of
//! the result.

/// How tightly an expression binds, loosest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precedence {
    Or,
    And,
    Not,
    /// Comparisons, `IS`, `IN`, `LIKE` and `BETWEEN`. They do not chain.
    Comparison,
    BitOr,
    BitXor,
    BitAnd,
    Concat,
    Sum,
    Product,
    Sign,
    Atom,
}

impl Precedence {
    /// What an operand of this operator must be to stand without parentheses.
    pub fn operand(self, on_the_left: bool) -> Precedence {
        use Precedence::*;
        match self {
            Or | And | Not => self,
            // Engines disagree on how `||` and arithmetic bind.
            Concat => Sign,
            Sum | Product | BitOr | BitXor | BitAnd if on_the_left => self,
            Comparison => BitOr,
            BitOr => BitXor,
            BitXor => BitAnd,
            BitAnd => Concat,
            Sum => Product,
            Product => Sign,
            Sign | Atom => Atom,
        }
    }
}

/// What a token is, which decides its letter case and the blanks round it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Keyword,
    /// A keyword that its parenthesis follows without a blank, as in `CAST(`.
    KeywordCall,
    Function,
    /// A name or a constant: its case is fixed.
    Exact,
    Operator,
    /// No blank after it.
    Open,
    /// No blank before it.
    Close,
    /// No blank on either side.
    Tight,
}

#[derive(Clone, Copy, Debug)]
pub enum Part {
    Token(TokenKind, &'static str),
    Argument { position: usize, needs: Precedence },
    Arguments { from: usize },
    ResultType,
}

#[derive(Debug)]
pub struct Recipe {
    pub parts: Vec<Part>,
    pub precedence: Precedence,
    /// The part before which `NOT` negates the whole, as in `NOT LIKE`.
    pub negation: Option<usize>,
    /// A bit for each argument that is written more than once.
    pub repeated: u64,
}

const KEYWORD_CALLS: &[&str] = &["CAST", "TRY_CAST", "ROW", "DECIMAL", "TIMESTAMP", "TIMESTAMP_LTZ", "VARCHAR", "CHAR"];

impl Recipe {
    /// Recipes are the project's own text, and a test parses every one.
    pub fn parse(text: &'static str) -> Recipe {
        let mut parts = tokens(text);
        let mut recipe = Recipe { parts: Vec::new(), precedence: Precedence::Atom, negation: None, repeated: 0 };
        let mut operators = Vec::with_capacity(parts.len());
        // For each open bracket, whether a BETWEEN in it awaits its AND.
        let mut open = vec![false];
        for (index, part) in parts.iter().enumerate() {
            let Part::Token(kind, token) = *part else {
                operators.push(None);
                continue;
            };
            let awaiting = open.last_mut().expect("balanced brackets");
            let precedence = match (kind, token) {
                (TokenKind::Keyword, "AND") if std::mem::take(awaiting) => Some(Precedence::Comparison),
                (TokenKind::Keyword, "NOT") if index > 0 && ends_operand(parts[index - 1]) => {
                    Some(Precedence::Comparison)
                }
                (TokenKind::Keyword, "FROM") if is_keyword(parts[index - 1], "DISTINCT") => {
                    Some(Precedence::Comparison)
                }
                _ => operator(kind, token),
            };
            match token {
                "BETWEEN" => *awaiting = true,
                "(" | "[" | "CASE" => open.push(false),
                ")" | "]" | "END" => drop(open.pop()),
                _ => {}
            }
            if let Some(precedence) = precedence.filter(|_| open.len() == 1) {
                recipe.precedence = recipe.precedence.min(precedence);
                if matches!(token, "LIKE" | "ILIKE" | "RLIKE" | "IN" | "BETWEEN") {
                    recipe.negation = (!is_keyword(parts[index - 1], "NOT")).then_some(index);
                }
            }
            // A subscript binds what it follows, not what it holds.
            operators.push(precedence.map(|precedence| (precedence, token != "[")));
        }
        assert!(open.len() == 1, "unbalanced brackets in the recipe `{text}`");
        recipe.negation = recipe.negation.filter(|_| recipe.precedence == Precedence::Comparison);
        let mut seen = 0u64;
        for (index, part) in parts.iter_mut().enumerate() {
            let bits = match part {
                Part::Argument { position, needs } => {
                    let before =
                        index.checked_sub(1).and_then(|index| operators[index]).filter(|&(_, binds_right)| binds_right);
                    let before = before.map(|(op, _)| op.operand(false));
                    let after = operators.get(index + 1).copied().flatten().map(|(op, _)| op.operand(true));
                    *needs = before.max(after).unwrap_or(Precedence::Or);
                    1 << *position
                }
                Part::Arguments { from } => u64::MAX << *from,
                _ => 0,
            };
            recipe.repeated |= seen & bits;
            seen |= bits;
        }
        Recipe { parts, ..recipe }
    }
}

fn operator(kind: TokenKind, token: &str) -> Option<Precedence> {
    Some(match (kind, token) {
        (TokenKind::Operator, "->") => Precedence::Or,
        (TokenKind::Keyword, "OR") => Precedence::Or,
        (TokenKind::Keyword, "AND") => Precedence::And,
        (TokenKind::Keyword, "NOT") => Precedence::Not,
        (TokenKind::Keyword, "IS" | "IN" | "LIKE" | "ILIKE" | "RLIKE" | "BETWEEN" | "ESCAPE" | "SIMILAR") => {
            Precedence::Comparison
        }
        (TokenKind::Keyword, "DIV") | (TokenKind::Operator, "*" | "/" | "%") => Precedence::Product,
        (TokenKind::Operator, "+" | "-") => Precedence::Sum,
        (TokenKind::Operator, "||") => Precedence::Concat,
        (TokenKind::Operator, "|") => Precedence::BitOr,
        (TokenKind::Operator, "^") => Precedence::BitXor,
        (TokenKind::Operator, "&") => Precedence::BitAnd,
        (TokenKind::Operator, _) => Precedence::Comparison,
        (TokenKind::Open, "-" | "+" | "~") => Precedence::Sign,
        (TokenKind::Tight, "." | "[") | (TokenKind::Keyword, "INTERVAL") => Precedence::Atom,
        _ => return None,
    })
}

fn is_keyword(part: Part, keyword: &str) -> bool {
    matches!(part, Part::Token(TokenKind::Keyword, token) if token == keyword)
}

fn ends_operand(part: Part) -> bool {
    match part {
        Part::Token(TokenKind::Keyword, word) => {
            matches!(
                word,
                "END" | "NULL" | "TRUE" | "FALSE" | "IS" | "YEAR" | "MONTH" | "DAY" | "HOUR" | "MINUTE" | "SECOND"
            ) || word.starts_with("CURRENT_")
                || word.starts_with("LOCALTIME")
        }
        Part::Token(kind, token) => kind == TokenKind::Exact || matches!(token, ")" | "]"),
        _ => true,
    }
}

fn tokens(text: &'static str) -> Vec<Part> {
    let mut parts: Vec<Part> = Vec::new();
    let mut rest = text.trim_start();
    let mut after_blank = true;
    let mut open_types = 0;
    while let Some(first) = rest.bytes().next() {
        let run = |from: usize, test: fn(u8) -> bool| from + rest[from..].bytes().take_while(|&b| test(b)).count();
        let token = |kind, length: usize| (Part::Token(kind, &rest[..length]), length);
        let (part, length) = match first {
            b'$' if rest.starts_with("$T") => (Part::ResultType, 2),
            b'$' => {
                let end = run(1, |b| b.is_ascii_digit());
                let position = rest[1..end].parse().expect("a number after `$`");
                if rest[end..].starts_with('*') {
                    (Part::Arguments { from: position }, end + 1)
                } else {
                    (Part::Argument { position, needs: Precedence::Or }, end)
                }
            }
            _ if ["'", "U&'", "X'", "`"].iter().any(|start| rest.starts_with(start)) => {
                token(TokenKind::Exact, quoted_length(rest))
            }
            b'0'..=b'9' => {
                let end = run(0, |b| b.is_ascii_alphanumeric() || b == b'.');
                let signed = rest[..end].ends_with(['e', 'E']) && rest[end..].starts_with(['-', '+']);
                token(TokenKind::Exact, if signed { run(end + 1, |b| b.is_ascii_digit()) } else { end })
            }
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => {
                let end = run(0, |b| b.is_ascii_alphanumeric() || b == b'_');
                let kind = match rest[end..].starts_with('(') {
                    true if KEYWORD_CALLS.contains(&&rest[..end]) => TokenKind::KeywordCall,
                    true => TokenKind::Function,
                    false if first.is_ascii_uppercase() => TokenKind::Keyword,
                    false => TokenKind::Exact,
                };
                token(kind, end)
            }
            b'(' => token(TokenKind::Open, 1),
            b')' | b']' | b',' => token(TokenKind::Close, 1),
            b'[' | b'.' => token(TokenKind::Tight, 1),
            b'<' if !after_blank => {
                open_types += 1;
                token(TokenKind::Tight, 1)
            }
            b'-' if rest.starts_with("->") => token(TokenKind::Operator, 2),
            b'>' if open_types > 0 => {
                open_types -= 1;
                token(TokenKind::Close, 1)
            }
            b'-' | b'+' | b'~' if !parts.last().copied().is_some_and(ends_operand) => token(TokenKind::Open, 1),
            b'<' | b'>' | b'=' | b'!' | b'|' => token(TokenKind::Operator, run(0, |b| b"<>=!|".contains(&b))),
            _ => token(TokenKind::Operator, 1),
        };
        parts.push(part);
        after_blank = rest[length..].starts_with(char::is_whitespace);
        rest = rest[length..].trim_start();
    }
    parts
}

fn quoted_length(text: &str) -> usize {
    let start = text.find(['\'', '`']).expect("a quote");
    let quote = text.as_bytes()[start] as char;
    let mut end = start;
    while text[end..].starts_with(quote) {
        end += 2 + text[end + 1..].find(quote).expect("a closing quote in the recipe");
    }
    end
}

#[cfg(test)]
mod tests {
    use super::Precedence::*;
    use super::*;

    fn needs(text: &'static str) -> (Precedence, Vec<Precedence>) {
        let recipe = Recipe::parse(text);
        let holes = recipe.parts.iter().filter_map(|part| match part {
            Part::Argument { needs, .. } => Some(*needs),
            _ => None,
        });
        (recipe.precedence, holes.collect())
    }

    #[test]
    fn holes_know_what_they_need() {
        assert_eq!(needs("$0 - $1 * $2"), (Sum, vec![Sum, Product, Sign]));
        assert_eq!(needs("F($0, -$1)[$2 + 1]"), (Atom, vec![Or, Atom, Sum]));
        assert_eq!(needs("$0 BETWEEN $1 AND $2 AND $3"), (And, vec![BitOr, BitOr, BitOr, And]));
        assert_eq!(needs("CASE WHEN $0 OR NOT $1 THEN $2 END"), (Atom, vec![Or, Not, Or]));
        assert_eq!(needs("$0 IS NOT DISTINCT FROM $1"), (Comparison, vec![BitOr, BitOr]));
        assert_eq!(needs("CAST($0 AS ARRAY<INT>)"), (Atom, vec![Or]));
    }

    #[test]
    fn strings_hold_no_holes() {
        assert_eq!(needs("F('$1 it''s (', $0)"), (Atom, vec![Or]));
    }

    #[test]
    fn repeats_are_counted() {
        assert_eq!(Recipe::parse("F($0, $1, $1)").repeated, 0b10);
    }
}
