//! Identifiers, which compare without regard to case.

use std::fmt;

/// A name as spelled, with a hash of its case-folded form that makes most comparisons one integer test.
#[derive(Clone, Copy, Debug)]
pub struct Name<'a> {
    pub text: &'a str,
    pub(crate) hash: u32,
}

impl<'a> Name<'a> {
    #[inline]
    pub fn new(text: &'a str) -> Name<'a> {
        let hash =
            if text.is_ascii() { hash(text.as_bytes()) } else { hash(folded(text).collect::<String>().as_bytes()) };
        Name { text, hash }
    }

    /// Equal for names that are equal.
    pub fn key(self) -> u32 {
        self.hash
    }
}

/// Setting the case bit of every byte folds ASCII letters eight at a time. That it also merges a few other
/// characters costs only a collision.
#[inline]
fn hash(bytes: &[u8]) -> u32 {
    let mix = |hash: u64, word: u64| {
        (hash.rotate_left(23) ^ (word | 0x2020_2020_2020_2020)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    };
    let (words, rest) = bytes.as_chunks();
    let last = match bytes.last_chunk() {
        Some(&overlapping) => u64::from_le_bytes(overlapping),
        None => rest.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)),
    };
    (mix(words.iter().map(|&word| u64::from_le_bytes(word)).fold(bytes.len() as u64, mix), last) >> 32) as u32
}

#[inline(never)]
fn same_folded(a: &str, b: &str) -> bool {
    a == b || a.eq_ignore_ascii_case(b) || folded(a).eq(folded(b))
}

fn folded(text: &str) -> impl Iterator<Item = char> {
    text.chars().flat_map(char::to_lowercase)
}

impl PartialEq for Name<'_> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash && same_folded(self.text, other.text)
    }
}

impl Eq for Name<'_> {}

impl std::hash::Hash for Name<'_> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        state.write_u32(self.hash);
    }
}

impl fmt::Display for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text)
    }
}

/// Whether the byte is an ASCII letter, a digit or `_`.
#[inline]
pub fn is_word_byte(byte: u8) -> bool {
    static TABLE: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0u8);
        while byte.is_ascii() {
            table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
            byte += 1;
        }
        table
    };
    TABLE[usize::from(byte)]
}

/// The candidate that `misspelt` most likely stands for, if one is near.
pub fn nearest<'c>(misspelt: &str, candidates: impl IntoIterator<Item = &'c str>) -> Option<&'c str> {
    const LONGEST_NAME: usize = 128;
    let wanted = misspelt.to_lowercase();
    let reach = (wanted.len() / 3).max(1);
    candidates
        .into_iter()
        .filter(|candidate| candidate.len() <= LONGEST_NAME && candidate.len().abs_diff(wanted.len()) <= reach)
        .map(|candidate| (strsim::osa_distance(&wanted, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= reach)
        .min()
        .map(|(_, candidate)| candidate)
}
