//! The shape of a regular expression in Java's notation, for rules that must know what it can match.
//!
//! The IR keeps regular expressions as strings. This reads the everyday part of the notation and gives up on the rest.

use std::ops::BitOr;

use crate::Arena;

#[derive(Clone, Copy, Debug)]
pub struct Regex<'a> {
    pub branches: Branches<'a>,
    /// The number of capturing groups.
    pub groups: u32,
}

/// The alternatives between `|`.
pub type Branches<'a> = &'a [&'a [Item<'a>]];

/// An atom and how often it repeats.
#[derive(Clone, Copy, Debug)]
pub struct Item<'a> {
    pub atom: Atom<'a>,
    pub min: u32,
    pub max: Option<u32>,
    /// The source of the atom, and of its quantifier.
    pub text: (&'a str, &'a str),
}

#[derive(Clone, Copy, Debug)]
pub enum Atom<'a> {
    Character(char),
    Set(CharacterSet),
    /// With its number, if it captures.
    Group(Option<u32>, Branches<'a>),
    /// `^` or `\A`.
    Start,
    /// `$`, `\Z` or `\z`.
    End,
    /// A lookaround or a word boundary.
    Assertion,
    Backreference,
    /// `(?i)` or `(?s)`.
    Flags,
}

/// What is known of a set of characters. The masks have a bit for each ASCII character.
#[derive(Clone, Copy, Debug, Default)]
pub struct CharacterSet {
    pub certain: u128,
    pub possible: u128,
    /// No character of the set is above this one.
    pub highest: char,
}

impl CharacterSet {
    const UNKNOWN: CharacterSet = CharacterSet { certain: 0, possible: !0, highest: char::MAX };

    fn range(low: char, high: char) -> Self {
        let from = |code: u32| u128::MAX.checked_shl(code).unwrap_or(0);
        let mask = from(low.into()) & !from(u32::from(high) + 1);
        CharacterSet { certain: mask, possible: mask, highest: high }
    }

    pub fn of(characters: impl IntoIterator<Item = char>) -> Self {
        characters.into_iter().map(|letter| Self::range(letter, letter)).fold(Self::default(), Self::bitor)
    }

    fn negated(self) -> Self {
        CharacterSet { certain: !self.possible, possible: !self.certain, highest: char::MAX }
    }

    pub fn may_overlap(self, other: Self) -> bool {
        self.possible & other.possible != 0 || !(self.highest.is_ascii() || other.highest.is_ascii())
    }
}

impl BitOr for CharacterSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        CharacterSet {
            certain: self.certain | other.certain,
            possible: self.possible | other.possible,
            highest: self.highest.max(other.highest),
        }
    }
}

/// The fewest and the most characters that a match has. `None` is no limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Width(pub u32, pub Option<u32>);

impl Width {
    pub fn of(items: &[Item<'_>]) -> Width {
        items.iter().fold(Width(0, Some(0)), |Width(min, max), item| {
            let atom = match item.atom {
                Atom::Character(_) | Atom::Set(_) => Width(1, Some(1)),
                Atom::Group(_, branches) => Width::of_any(branches),
                Atom::Backreference => Width(0, None),
                _ => Width(0, Some(0)),
            };
            let most = || max?.checked_add(atom.1?.checked_mul(item.max?)?);
            Width(min.saturating_add(atom.0.saturating_mul(item.min)), most())
        })
    }

    fn of_any(branches: Branches<'_>) -> Width {
        let either = |a: Width, b: Width| Width(a.0.min(b.0), a.1.zip(b.1).map(|(a, b)| a.max(b)));
        branches.iter().map(|items| Width::of(items)).reduce(either).unwrap_or(Width(0, Some(0)))
    }

    pub fn fixed(self) -> Option<u32> {
        self.1.filter(|&max| max == self.0)
    }
}

impl<'a> Item<'a> {
    pub fn is_once(&self) -> bool {
        self.text.1.is_empty()
    }

    /// The characters that a match may hold.
    pub fn characters(&self) -> CharacterSet {
        match self.atom {
            Atom::Character(letter) => CharacterSet::of([letter]),
            Atom::Set(set) => set,
            Atom::Group(_, branches) => {
                let all = branches.iter().map(|items| characters(items)).fold(CharacterSet::default(), BitOr::bitor);
                CharacterSet { certain: 0, ..all }
            }
            Atom::Backreference => CharacterSet::UNKNOWN,
            _ => CharacterSet::default(),
        }
    }

    /// What is inside any groups that hold just one item, or else this item.
    pub fn ungrouped(&self) -> &Item<'a> {
        match self.atom {
            Atom::Group(_, [[only]]) if self.is_once() && !self.text.0.starts_with("(?") => only.ungrouped(),
            _ => self,
        }
    }

    /// Whether this item, or one in its groups, passes the test.
    pub fn any(&self, test: &impl Fn(&Item<'a>) -> bool) -> bool {
        test(self)
            || matches!(self.atom, Atom::Group(_, branches) if branches.iter().copied().flatten().any(|item| item.any(test)))
    }
}

/// The characters that a match of these items may hold.
pub fn characters(items: &[Item<'_>]) -> CharacterSet {
    items.iter().map(Item::characters).fold(CharacterSet::default(), BitOr::bitor)
}

impl<'a> Regex<'a> {
    pub fn parse(arena: &'a Arena, text: &'a str) -> Option<Regex<'a>> {
        let mut parser = Parser { arena, rest: text, groups: 0, ignores_case: false };
        let branches = parser.branches(0)?;
        parser.rest.is_empty().then_some(Regex { branches, groups: parser.groups })
    }

    /// The items, if there is no `|` at the top.
    pub fn sequence(&self) -> Option<&'a [Item<'a>]> {
        if let [only] = self.branches { Some(only) } else { None }
    }

    pub fn may_be_empty(&self) -> bool {
        Width::of_any(self.branches).0 == 0
    }

    /// The one text that it matches, wherever that is.
    pub fn literal(&self) -> Option<String> {
        let letter = |item: &Item<'_>| match item.atom {
            Atom::Character(letter) if item.is_once() => Some(letter),
            _ => None,
        };
        self.sequence()?.iter().map(letter).collect()
    }

    /// A mask of ASCII characters, each of which is a match by itself wherever it stands.
    pub fn single_characters(&self) -> u128 {
        fn singles(branches: Branches<'_>) -> u128 {
            let of_branch = |items: &&[Item<'_>]| {
                let mut required = items.iter().filter(|item| Width::of(std::slice::from_ref(item)).0 > 0);
                match (required.next(), required.next()) {
                    (Some(Item { atom: Atom::Group(_, branches), min: 1, .. }), None) => singles(branches),
                    (Some(item), None) if item.min == 1 => item.characters().certain,
                    _ => 0,
                }
            };
            branches.iter().map(of_branch).fold(0, BitOr::bitor)
        }
        let looks_around = |item: &Item<'_>| {
            let is_possessive = item.text.1.len() > 1 && item.text.1.ends_with('+');
            is_possessive || matches!(item.atom, Atom::Start | Atom::End | Atom::Assertion | Atom::Backreference)
        };
        if self.branches.iter().copied().flatten().any(|item| item.any(&looks_around)) {
            0
        } else {
            singles(self.branches)
        }
    }

    /// Whether this group takes part in every match.
    pub fn always_captures(&self, group: u32) -> bool {
        fn captures(branches: Branches<'_>, group: u32) -> bool {
            let holds = |item: &Item<'_>| match item.atom {
                Atom::Group(number, inner) => item.min > 0 && (number == Some(group) || captures(inner, group)),
                _ => false,
            };
            matches!(branches, [items] if items.iter().any(holds))
        }
        group == 0 || captures(self.branches, group)
    }
}

struct Parser<'a> {
    arena: &'a Arena,
    rest: &'a str,
    groups: u32,
    /// Stays set after the flag's group ends, which only makes the sets less certain.
    ignores_case: bool,
}

impl<'a> Parser<'a> {
    const MAX_DEPTH: u32 = 32;

    fn next(&mut self) -> Option<char> {
        let mut letters = self.rest.chars();
        let letter = letters.next();
        self.rest = letters.as_str();
        letter
    }

    fn eat(&mut self, start: &str) -> bool {
        self.rest.strip_prefix(start).map(|rest| self.rest = rest).is_some()
    }

    fn until(&mut self, end: char) -> Option<&'a str> {
        let (before, rest) = self.rest.split_once(end)?;
        self.rest = rest;
        Some(before)
    }

    fn since(&self, earlier: &'a str) -> &'a str {
        &earlier[..earlier.len() - self.rest.len()]
    }

    fn branches(&mut self, depth: u32) -> Option<Branches<'a>> {
        let mut branches = self.arena.list(1);
        loop {
            let mut items = self.arena.list(4);
            while !self.rest.is_empty() && !self.rest.starts_with(['|', ')']) {
                items.push(self.item(depth)?);
            }
            branches.push(items.into_bump_slice());
            if !self.eat("|") {
                return Some(branches.into_bump_slice());
            }
        }
    }

    fn item(&mut self, depth: u32) -> Option<Item<'a>> {
        let start = self.rest;
        let atom = match self.next()? {
            '(' if depth < Self::MAX_DEPTH => self.group(depth + 1)?,
            '[' => self.class()?,
            '\\' => self.escape()?,
            '.' => {
                let certain = CharacterSet::of(['\n', '\r']).negated().certain;
                Atom::Set(CharacterSet { certain, ..CharacterSet::UNKNOWN })
            }
            '^' => Atom::Start,
            '$' => Atom::End,
            '(' | '*' | '+' | '?' | '{' => return None,
            letter => Atom::Character(letter),
        };
        let (atom, atom_text, quantifier) = (self.with_case(atom), self.since(start), self.rest);
        let (min, max) = self.quantifier()?;
        Some(Item { atom, min, max, text: (atom_text, self.since(quantifier)) })
    }

    fn with_case(&self, atom: Atom<'a>) -> Atom<'a> {
        let set = match atom {
            Atom::Character(letter) if self.ignores_case && letter.is_ascii_alphabetic() => CharacterSet::of([letter]),
            Atom::Set(set) if self.ignores_case => set,
            _ => return atom,
        };
        let letters = CharacterSet::range('A', 'Z') | CharacterSet::range('a', 'z');
        Atom::Set(CharacterSet { certain: set.certain & !letters.certain, ..set | letters })
    }

    fn quantifier(&mut self) -> Option<(u32, Option<u32>)> {
        let bounds = if self.eat("{") {
            let counts = self.until('}')?;
            let (min, max) = counts.split_once(',').unwrap_or((counts, counts));
            (min.parse().ok()?, if max.is_empty() { None } else { Some(max.parse().ok()?) })
        } else {
            let short = [("*", (0, None)), ("+", (1, None)), ("?", (0, Some(1)))];
            let Some((_, bounds)) = short.into_iter().find(|(sign, _)| self.eat(sign)) else {
                return Some((1, Some(1)));
            };
            bounds
        };
        let _lazy_or_possessive = self.eat("?") || self.eat("+");
        Some(bounds)
    }

    fn group(&mut self, depth: u32) -> Option<Atom<'a>> {
        let is_lookaround = ["?=", "?!", "?<=", "?<!"].iter().any(|start| self.eat(start));
        let mut number = None;
        if !is_lookaround && self.eat("?") {
            let flags = self.rest;
            self.rest = flags.trim_start_matches(['i', 's']);
            self.ignores_case |= self.since(flags).contains('i');
            match self.next()? {
                ')' => return Some(Atom::Flags),
                ':' => {}
                _ => return None,
            }
        } else if !is_lookaround {
            self.groups += 1;
            number = Some(self.groups);
        }
        let branches = self.branches(depth)?;
        self.eat(")").then_some(if is_lookaround { Atom::Assertion } else { Atom::Group(number, branches) })
    }

    fn class(&mut self) -> Option<Atom<'a>> {
        let negated = self.eat("^");
        let mut set = CharacterSet::default();
        let mut members = 0;
        loop {
            let member = self.member()?;
            members += 1;
            set = set
                | match member {
                    Atom::Set(set) => set,
                    Atom::Character(low) if !self.rest.starts_with("-]") && self.eat("-") => {
                        let Atom::Character(high) = self.member()? else { return None };
                        CharacterSet::range(low, high)
                    }
                    Atom::Character(_) if members == 1 && !negated && self.eat("]") => return Some(member),
                    Atom::Character(letter) => CharacterSet::of([letter]),
                    _ => return None,
                };
            if self.eat("]") {
                return Some(Atom::Set(if negated { set.negated() } else { set }));
            }
        }
    }

    fn member(&mut self) -> Option<Atom<'a>> {
        match self.next()? {
            '[' => None,
            '&' if self.rest.starts_with('&') => None,
            '\\' => self.escape(),
            letter => Some(Atom::Character(letter)),
        }
    }

    fn escape(&mut self) -> Option<Atom<'a>> {
        let range = CharacterSet::range;
        let letter = self.next()?;
        let class = |set: CharacterSet| Atom::Set(if letter.is_ascii_uppercase() { set.negated() } else { set });
        Some(match letter {
            'd' | 'D' => class(range('0', '9')),
            's' | 'S' => class(range('\t', '\r') | range(' ', ' ')),
            'w' | 'W' => class(range('0', '9') | range('A', 'Z') | range('_', '_') | range('a', 'z')),
            'p' | 'P' if self.eat("{") => self.until('}').map(|_| Atom::Set(CharacterSet::UNKNOWN))?,
            't' => Atom::Character('\t'),
            'n' => Atom::Character('\n'),
            'r' => Atom::Character('\r'),
            'f' => Atom::Character('\x0C'),
            'x' => self.code(2, 16)?,
            'u' => self.code(4, 16)?,
            '0' => self
                .code(self.rest.bytes().take(2).take_while(|digit| matches!(digit, b'0'..=b'7')).count(), 8)
                .filter(|_| !self.rest.starts_with(|next: char| next.is_digit(8)))?,
            'A' => Atom::Start,
            'Z' | 'z' => Atom::End,
            'b' | 'B' => Atom::Assertion,
            '1'..='9' if !self.rest.starts_with(|next: char| next.is_ascii_digit()) => Atom::Backreference,
            _ if letter.is_ascii_alphanumeric() => return None,
            _ => Atom::Character(letter),
        })
    }

    fn code(&mut self, digits: usize, radix: u32) -> Option<Atom<'a>> {
        let (code, rest) = self.rest.split_at_checked(digits)?;
        self.rest = rest;
        char::from_u32(u32::from_str_radix(code, radix).ok()?).map(Atom::Character)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read<T>(text: &str, question: impl Fn(Regex<'_>) -> T) -> Option<T> {
        Regex::parse(&Arena::default(), text).map(question)
    }

    #[test]
    fn escapes_and_classes_of_one_are_literal() {
        assert_eq!(read(r"\|[.]\001\u00e9]", |regex| regex.literal()), Some(Some("|.\u{1}é]".to_owned())));
        for text in ["a|b", "a+", ".", "(?i)a", "[^a]", "^a"] {
            assert_eq!(read(text, |regex| regex.literal()), Some(None), "{text}");
        }
    }

    #[test]
    fn widths_count_characters() {
        let width = |text| read(text, |regex| Width::of_any(regex.branches));
        assert_eq!(width(r"^(\d{3})-(?:a|bc)?(?=xyz)"), Some(Width(4, Some(6))));
        assert_eq!(width(r"(.)\1+"), Some(Width(1, None)));
        assert_eq!(width("(a{4000000000}){9}"), Some(Width(u32::MAX, None)));
    }

    #[test]
    fn single_characters_need_no_context() {
        let singles = |text| read(text, |regex| regex.single_characters());
        assert_eq!(singles(r"\s*[,;]\s*|ab"), Some(CharacterSet::of([',', ';']).certain));
        for text in [r",\s+", ",(?=a)", ",*+,", ",{2}", "(?i)[^a]x"] {
            assert_eq!(singles(text), Some(0), "{text}");
        }
    }

    #[test]
    fn optional_groups_are_told_apart() {
        let captures = read("((a)+)(b)?(?:(c)|d)(?=(e))", |regex| [1, 2, 3, 4, 5].map(|n| regex.always_captures(n)));
        assert_eq!(captures, Some([true, true, false, false, false]));
    }

    #[test]
    fn the_unusual_is_not_read() {
        for text in ["(?m)^a", "(?x)a b", r"\Qa\E", "[a[b]]", "(?>a)", "(a", "a)", "[a", r"\", "a{", &"(".repeat(99)] {
            assert!(read(text, |_| ()).is_none(), "{text}");
        }
    }
}
