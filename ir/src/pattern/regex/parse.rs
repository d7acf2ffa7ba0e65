//! Reads the everyday part of Java's notation.

use super::{Atom, Branches, CharacterSet, Item, NOT_IN_PAIR, Regex};
use crate::Arena;

pub fn regex<'a>(arena: &'a Arena, text: &'a str) -> Option<Regex<'a>> {
    let mut parser = Parser { arena, rest: text, groups: 0, ignores_case: false };
    let branches = parser.branches(0)?;
    parser.rest.is_empty().then_some(Regex { branches, groups: parser.groups })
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
        if self.eat(&NOT_IN_PAIR[1..]) {
            return Some(Atom::Assertion);
        }
        let is_lookaround = ["?=", "?!", "?<=", "?<!"].iter().any(|start| self.eat(start));
        let mut number = None;
        if !is_lookaround && self.eat("?") {
            let flags = self.rest;
            self.rest = flags.trim_start_matches(['d', 'i', 's']);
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
            'x' if self.eat("{") => Atom::Character(char::from_u32(u32::from_str_radix(self.until('}')?, 16).ok()?)?),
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
