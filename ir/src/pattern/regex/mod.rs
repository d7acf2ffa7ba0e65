//! The shape of a regular expression in Java's notation, for rules that must know what it can match.
//!
//! The IR keeps regular expressions as strings. This reads the everyday part of the notation and gives up on the rest.

mod joni;
mod parse;

use std::ops::BitOr;

use crate::Arena;

pub use joni::{Subject, from_joni, to_joni};

/// What `.` does not match.
pub const LINE_BREAKS: [char; 5] = ['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}'];

/// A character that takes two UTF-16 units.
pub const PAIR: &str = r"[^\x00-\uFFFF]";

/// Java also tries a match between the two units of a pair. This fails there.
pub const NOT_IN_PAIR: &str = r"(?![\uDC00-\uDFFF])";

/// The regular expression that matches just this text.
pub fn quoted(text: &str) -> String {
    escaped(text, r"\.^$|?*+()[]{}")
}

/// These characters as they are written between brackets.
pub fn quoted_in_class(characters: &str) -> String {
    escaped(characters, r"\[]^-&")
}

fn escaped(text: &str, special: &str) -> String {
    let mut regex = String::with_capacity(text.len());
    for letter in text.chars() {
        if special.contains(letter) {
            regex.push('\\');
        }
        regex.push(letter);
    }
    regex
}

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
    /// Such as `(?i)` or `(?s)`.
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
        parse::regex(arena, text)
    }

    /// The items, if there is no `|` at the top.
    pub fn sequence(&self) -> Option<&'a [Item<'a>]> {
        if let [only] = self.branches { Some(only) } else { None }
    }

    pub fn may_be_empty(&self) -> bool {
        Width::of_any(self.branches).0 == 0
    }

    pub fn has_fixed_width(&self) -> bool {
        self.branches.iter().all(|items| Width::of(items).fixed().is_some())
    }

    /// Whether an item at any depth passes the test.
    pub fn any(&self, test: impl Fn(&Item<'a>) -> bool) -> bool {
        self.branches.iter().copied().flatten().any(|item| item.any(&test))
    }

    /// Whether this group may take part in a match and be empty.
    pub fn may_capture_nothing(&self, group: u32) -> bool {
        let is_filled = |item: &Item<'_>| matches!(item.atom, Atom::Group(number, inner) if number == Some(group) && Width::of_any(inner).0 > 0);
        if group == 0 { self.may_be_empty() } else { !self.any(is_filled) }
    }

    /// Whether Java may find an empty match between the two units of a pair.
    pub fn may_split_a_pair(&self) -> bool {
        fn may_split(branches: Branches<'_>) -> bool {
            let allows = |item: &Item<'_>| match (item.atom, item.text) {
                // It has taken the whole pair before.
                (Atom::Set(_), (set, "*" | "?")) => !(set == "." || set.starts_with("[^") && set.len() <= 8),
                _ if item.min == 0 => true,
                (Atom::Group(_, inner), _) => may_split(inner),
                (Atom::Assertion, (test, _)) => !(test == r"\b" || test == NOT_IN_PAIR || needs_a_character(test)),
                (atom, _) => matches!(atom, Atom::Flags | Atom::Backreference),
            };
            branches.iter().any(|items| items.iter().all(allows))
        }
        /// Whether a lookaround asks for something that half of a pair is not.
        fn needs_a_character(test: &str) -> bool {
            let inside = test.strip_prefix("(?=").or(test.strip_prefix("(?<=")).and_then(|it| it.strip_suffix(')'));
            let is_open = |item: &Item<'_>| {
                item.text.0 != PAIR
                    && ["[^", ".", r"\D", r"\S", r"\W", r"\P"].iter().any(|any| item.text.0.starts_with(any))
            };
            let arena = Arena::default();
            inside.and_then(|it| Regex::parse(&arena, it)).is_some_and(|it| !it.may_be_empty() && !it.any(is_open))
        }
        may_split(self.branches)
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
        if self.any(looks_around) { 0 } else { singles(self.branches) }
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
