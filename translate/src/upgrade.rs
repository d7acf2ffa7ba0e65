//! Keeps an upgrade to the changes that matter.
//!
//! The backend writes each construct in one way, whichever of its spellings the author chose. To tell those changes
//! from the needed ones, the script is also read as the new version's own: what differs between the two translations
//! is all that the upgrade must change in the author's text.

use std::ops::Range;

use similar::{Algorithm, DiffTag, capture_diff_slices};

/// A diff can take quadratic time, so a statement with more words than this is not merged.
const MOST_WORDS: usize = 10_000;

/// A statement and the text before it, as the author wrote it and as translated.
pub struct Piece {
    pub original: String,
    pub translated: Option<String>,
}

/// The script with only the needed changes. `reread` translates a script from the new version to itself.
pub fn minimal(pieces: &[Piece], reread: impl Fn(&str) -> Vec<Piece>) -> String {
    let translated: Vec<&str> = pieces.iter().map(|piece| piece.translated.as_deref().unwrap_or_default()).collect();
    if pieces.iter().zip(&translated).all(|(piece, translated)| piece.original == *translated) {
        return translated.concat();
    }
    let unchanged = reread(&pieces.iter().map(|piece| piece.original.as_str()).collect::<String>());
    if unchanged.len() != pieces.len() {
        return translated.concat();
    }
    let draft = |((piece, unchanged), translated): ((&Piece, &Piece), &&str)| {
        let merged = unchanged.translated.as_deref().and_then(|base| merge(base, &piece.original, translated));
        merged.unwrap_or_else(|| (*translated).to_owned())
    };
    let drafts: Vec<String> = pieces.iter().zip(&unchanged).zip(&translated).map(draft).collect();
    if drafts == translated {
        return drafts.concat();
    }
    // A draft stands only if the new version reads it as it reads the full translation.
    let [ours, full] = [drafts.concat(), translated.concat()].map(|script| reread(&script));
    if ours.len() != full.len() {
        return translated.concat();
    }
    let mut agreements = ours.iter().zip(&full).map(|(a, b)| a.translated.is_some() && a.translated == b.translated);
    let mut script = String::new();
    for (position, (draft, &translated)) in drafts.iter().zip(&translated).enumerate() {
        // A statement that became a comment has no semicolon, and is read with the next.
        let is_read = translated.ends_with(';') || position + 1 == pieces.len();
        let agrees = is_read && agreements.next() == Some(true);
        let is_same = unchanged[position].translated.as_deref() == Some(translated);
        script.push_str(if is_same || agrees { draft } else { translated });
    }
    script
}

/// Runs of word characters, runs of blanks, and single other characters.
fn words(text: &str) -> Vec<&str> {
    let class = |letter: char| (letter.is_alphanumeric() || letter == '_', letter.is_whitespace());
    let (mut words, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let length = match class(first) {
            (false, false) => first.len_utf8(),
            kind => rest.find(|letter| class(letter) != kind).unwrap_or(rest.len()),
        };
        words.push(&rest[..length]);
        rest = &rest[length..];
    }
    words
}

/// A stretch of the base, and the words that stand in its place.
type Edit = (Range<usize>, Range<usize>);

fn edits(base: &[&str], other: &[&str]) -> Vec<Edit> {
    let steps = capture_diff_slices(Algorithm::Myers, base, other).into_iter().map(|step| step.as_tag_tuple());
    steps.filter(|step| step.0 != DiffTag::Equal).map(|(_, old, new)| (old, new)).collect()
}

/// `translated`, with each of the author's spellings back that no needed change touches.
fn merge(base: &str, original: &str, translated: &str) -> Option<String> {
    if base == translated {
        return Some(original.to_owned());
    }
    if base == original {
        return Some(translated.to_owned());
    }
    let [base, original, translated] = [base, original, translated].map(words);
    if base.len().max(original.len()).max(translated.len()) > MOST_WORDS {
        return None;
    }
    let needed = edits(&base, &translated);
    let touches = |(a, _): &Edit, (b, _): &Edit| a.start <= b.end && b.start <= a.end;
    let spellings = edits(&base, &original).into_iter().filter(|edit| !needed.iter().any(|it| touches(edit, it)));
    let mut all: Vec<_> = spellings.map(|(old, new)| (old, &original[new])).collect();
    all.extend(needed.iter().map(|(old, new)| (old.clone(), &translated[new.clone()])));
    all.sort_by_key(|(old, _)| old.start);
    let (mut merged, mut done) = (Vec::new(), 0);
    for (old, new) in all {
        merged.extend(base.get(done..old.start)?.iter().chain(new));
        done = old.end;
    }
    Some(merged.into_iter().chain(&base[done..]).copied().collect())
}
