//! Identifiers, which compare without regard to case.

use std::fmt;

/// A name as spelled, with a hash of its case-folded form that makes most comparisons one integer test.
#[derive(Clone, Copy, Debug)]
pub struct Name<'a> {
    pub text: &'a str,
    pub(crate) hash: u32,
}

impl<'a> Name<'a> {
    pub fn new(text: &'a str) -> Name<'a> {
        let mix = |hash: u32, unit: u32| (hash.rotate_left(5) ^ unit).wrapping_mul(0x9e37_79b9);
        let hash = if text.is_ascii() {
            text.bytes().fold(0, |hash, byte| mix(hash, byte.to_ascii_lowercase().into()))
        } else {
            folded(text).fold(0, |hash, letter| mix(hash, letter.into()))
        };
        Name { text, hash }
    }

    /// Equal for names that are equal.
    pub fn key(self) -> u32 {
        self.hash
    }
}

fn folded(text: &str) -> impl Iterator<Item = char> {
    text.chars().flat_map(char::to_lowercase)
}

impl PartialEq for Name<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash && (self.text == other.text || folded(self.text).eq(folded(other.text)))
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
