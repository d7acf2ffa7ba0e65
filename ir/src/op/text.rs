//! Strings and bytes.
//!
//! Positions count from 1, in code points for text and in bytes for bytes. An operation marked "or bytes" takes
//! bytes wherever it takes text, and then gives bytes. Regular expressions are Java's. Where an operation counts
//! UTF-16 units, half of a pair that it cuts becomes `?`.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TextOp {
    /// Of any number of strings, or bytes.
    Concat,
    /// `(separator, values...)`, each a string or an array of strings. NULL values and elements are left out.
    Join,
    /// `Join`, but an array's NULL element is the word `null`, and an empty array counts as empty text.
    JoinShowingNulls,
    /// In code points, or bytes.
    Length,
    /// In bytes, of text as UTF-8.
    ByteLength,
    /// Eight times `ByteLength`.
    BitLength,
    /// By Unicode's full mapping, which can change the length.
    Upper,
    /// Like `Upper`.
    Lower,
    /// By Unicode's simple mapping: each character becomes one, whatever stands round it.
    UpperEach,
    /// Like `UpperEach`.
    LowerEach,
    /// `Lower`, then the UTF-16 unit at the start and after each space in title case.
    Capitalize,
    /// `Capitalize` by the full mapping of each first code point, so that `ß` becomes `Ss`.
    CapitalizeFully,
    /// `Capitalize` after any of Java's white space, and with the flag also of a letter beyond U+FFFF.
    CapitalizeAfterWhiteSpace {
        code_points: bool,
    },
    /// Of each run of ASCII letters and digits, the first in upper case and the rest in lower.
    CapitalizeAscii,
    /// `(text, start, [length])`, or bytes: what the text has of that range. A negative start counts from the end,
    /// and 0 is 1.
    Substring,
    /// `Substring`, but empty if the start lies before the text.
    SubstringWithin(Cut),
    /// `(text, length)`, or bytes. Empty if the length is negative.
    Left,
    /// `(text, length)`. Empty if the length is negative.
    Right,
    /// `(text, insert, start, [length])`, or bytes: `Left(text, start - 1)`, the insert, and
    /// `Substring(text, start + length)`. A missing or negative length is that of the insert.
    Overlay,
    /// `Overlay` in UTF-16 units, but a start outside the text changes nothing, and what follows the range stays only
    /// if the length is positive and the range ends before the last unit.
    OverlayWithin,
    /// `([characters], text)`: without any of the characters, or spaces, at that side.
    Trim(TrimSide),
    /// Without Java's white space at that side.
    TrimWhiteSpace(TrimSide),
    /// `(text, length, [padding])`, or bytes: cut on the right or padded on the left to `length` characters, with
    /// spaces or zero bytes by default. Empty padding only cuts.
    PadLeft,
    /// Like `PadLeft`, padded on the right.
    PadRight,
    /// `PadLeft` or `PadRight` in UTF-16 units. NULL if the length is negative or the padding empty.
    PadUnits {
        left: bool,
    },
    /// `(text, count)`. Empty if the count is negative.
    Repeat,
    /// `(count)`: `Repeat` of a space.
    Spaces,
    /// Of text, or bytes.
    Reverse,
    /// `(part, text, [start])`: where the part first is from `start` on, or 0. An empty part is at 1. It is 0 if
    /// the start is NULL or below 1.
    Position,
    /// `(part, text, start)`: `Position`, but a start below 1 is 1, and a NULL one gives NULL.
    PositionFrom,
    /// `(part, text, start)`: `Position`, but the start counts UTF-16 units, an empty part is not found if the start
    /// lies beyond the text's bytes, and a NULL part or text always gives NULL.
    PositionFromUnit,
    /// `(text, part)`: `Position` in UTF-16 units. Nothing is found in empty text.
    UnitPosition,
    /// `(text, part, n)`: where the part is for the nth time, from the end if `n` is negative, or 0. Occurrences may
    /// overlap, and an empty part is at 1. Fails if `n` is 0.
    NthPosition,
    /// `(text, part)`, or bytes.
    Contains,
    /// `(text, part)`, or bytes.
    StartsWith,
    /// `(text, part)`, or bytes.
    EndsWith,
    /// `(item, list)`: the item's place among the parts between commas, or 0.
    PositionInList,
    /// `(value, candidates...)`, all of one type: the place of the first candidate that equals the value, or 0.
    /// Never NULL.
    PositionAmong,
    /// `(text, search, [replacement])`. An empty search changes nothing.
    Replace,
    /// `Replace`, but an empty search is found before each character and at the end.
    ReplaceEvenEmpty,
    /// `(text, from, to)`: each character becomes the one at its first place in `from`, or goes if `to` has none
    /// or U+0000 there.
    Translate,
    /// `Translate`, but U+0000 is a character like any other.
    TranslateAll,
    /// `(text, [upper, lower, digit, other])`: each UTF-16 unit becomes the character given for its class, by
    /// default `X`, `x`, `n` and NULL. NULL leaves that class as it is.
    Mask,
    /// `(text, count, [upper, lower, digit, other])`: `Mask` of the first or last `count` UTF-16 units, or of the rest.
    /// The count is a constant that is not negative.
    MaskPart {
        first: bool,
        rest: bool,
    },
    /// The American Soundex code. Text that starts with no ASCII letter stays as it is.
    Soundex,
    /// `Soundex` of the text's letters alone. NULL if one of them is not ASCII in upper case.
    SoundexOfLetters,
    /// `(a, b, [limit])`: the Levenshtein distance, or -1 if it is over the limit.
    EditDistance,
    /// `EditDistance` in UTF-16 units.
    UnitEditDistance,
    /// `(a, b)`: the number of places at which the characters differ. Fails if the lengths do.
    HammingDistance,
    /// Whether the text is one or more digits that pass the Luhn check.
    LuhnCheck,
    /// The absolute value of Java's `String.hashCode`, which leaves the least `INT` as it is.
    HashCode,
    /// Whether the text is of this kind. Never NULL.
    Is(TextKind),
    /// Between single quotes, with a backslash before each one inside.
    Quote,
    /// `(text, delimiter, n)`: what comes before the nth delimiter, or for a negative `n` after the nth from the
    /// end. Delimiters may overlap. All of the text if there are fewer; empty if `n` is 0 or the delimiter empty.
    UpToDelimiter,
    /// `UpToDelimiter`, but for a negative `n` only the delimiter's first character is left out.
    UpToDelimiterStart,
    /// `(text, delimiter, n)`: the nth part, from the end if `n` is negative, or empty if there is none. An empty
    /// delimiter does not split. Fails if `n` is 0.
    SplitPart,
    /// `(text, delimiter, n)`: the nth part, or NULL. An empty delimiter gives the nth character. Fails unless `n` is
    /// positive.
    PartOrNull,
    /// `(text, delimiter, index)`: the part at an index from 0, or NULL. Empty text has no parts, and an empty
    /// delimiter stands for any one white space.
    PartAtIndex,
    /// `(text, delimiter, [limit])`: the parts between plain delimiters, of which the last may hold the rest. An empty
    /// delimiter gives the code points. Fails unless the limit is positive.
    SplitAt {
        empty_has_a_part: bool,
    },
    /// `(text, regex, [limit])`: as Java's `String.split`, keeping empty parts at the end. An empty regex gives
    /// the code points.
    Split,
    /// `Split`, but an empty regex is like any other that matches empty text.
    SplitAtMatches,
    /// `(text, regex)`: the parts between matches. Even an empty match at the start has a part before it.
    SplitAtEveryMatch,
    /// Of the first character, or 0 for empty text.
    CodePoint,
    /// Of the text as UTF-8, from -128 to 127, or 0 for empty text.
    FirstByte,
    /// `(code)`: the character of that code point. Fails if there is none.
    Character,
    /// `(code)`: the character of the code modulo 256, or empty text for a negative code.
    Latin1Character,
    /// `Latin1Character`, but also empty if the code's low 16 bits are a negative number.
    Latin1OfShort,
    /// `(n, values...)`, or bytes: the nth value. Other values may be NULL.
    Choose,
    /// `(text, pattern, [escape])`. A constant pattern is parsed; in any other, the escape is a backslash by
    /// default. Wildcards match line breaks. To ignore case is to take `Lower` of both.
    Like {
        ignore_case: bool,
    },
    /// `(text, pattern)`: `Like` with other rules for the pattern.
    LikeBy(LikeRules),
    /// `(regex)` in the notation of Joni: the same in Java's. It stands only where an operation takes a regex.
    FromJoni,
    /// `(text, regex)`: whether it matches anywhere.
    RegexMatches,
    /// `RegexMatches`, but an empty regex matches nothing.
    RegexMatchesUnlessEmpty,
    /// `(text, regex, [group])`: group 1 by default, of the first match. Empty if there is none.
    RegexExtract,
    /// `(text, regex, [group])`: `RegexExtract` for each match.
    RegexExtractAll,
    /// `(text, regex, group)`: of the first match, or NULL if the group takes no part in it. If there is no match, NULL
    /// or with the flag empty.
    RegexGroup {
        no_match_is_empty: bool,
    },
    /// `(text, regex, group)`: `RegexGroup` for each match.
    RegexGroups,
    /// `(text, regex)`: the first match, or NULL if there is none or it is empty.
    RegexFirst,
    /// `(text, regex)`: the number of matches.
    RegexCount,
    /// `(text, regex, [unused])`: where the first match is in UTF-16 units, or 0.
    RegexPosition,
    /// `(text, regex, [start, [n]])`: where the nth match from `start` on is, or -1. A match at the end of empty text
    /// does not count.
    RegexCodePointPosition,
    /// `(text, regex, replacement, [start])`: every match replaced, in what follows `start` UTF-16 units. A
    /// replacement that is not parsed is in Java's notation.
    RegexReplace,
    /// `RegexReplace` with a replacement that is plain text.
    RegexReplaceWithText,
    /// `(text, regex, groups -> replacement)`, where the groups are an array from group 1 on. NULL if a replacement is.
    RegexReplaceWithLambda,
    /// `(format, values...)`: as Java's `Formatter` in the US locale. A NULL value shows as `null`, and a date as
    /// its number of days.
    Format,
    /// `(number, places)`: rounded half to even, with commas between thousands, and with its sign even if it
    /// rounds to zero. NULL if `places` is negative.
    FormatNumber,
    /// `(number, pattern)`: as Java's `DecimalFormat` in the US locale.
    FormatNumberAs,
    /// Of bytes, in lower-case hexadecimal.
    Md5,
    /// Like `Md5`.
    Sha1,
    /// `(bytes, bits)`, like `Md5`. 0 bits are 256, and a size that SHA-2 lacks gives NULL.
    Sha2,
    /// Of bytes.
    Crc32,
    /// Of bytes, with CR LF after every 76 characters but the last.
    ToBase64,
    /// `ToBase64` without line breaks.
    ToBase64Line,
    /// Skips characters outside the alphabet, and fails on bad padding.
    FromBase64,
    /// `FromBase64`, but it reads `-` and `_` as `+` and `/`, ends at the first `=`, and never fails.
    FromAnyBase64,
    /// Of bytes, or of text as UTF-8, in upper case.
    ToHex,
    /// An odd number of digits has a zero put in front.
    FromHex,
    /// `FromHex`, but of an odd number of digits the first is dropped, and a zero byte put first or else last.
    FromHexPairs {
        zero_first: bool,
    },
    /// `(text, charset)`. What the charset lacks becomes `?`, unless the call raises.
    Encode,
    /// `(bytes, charset)`. Malformed bytes become U+FFFD, unless the call raises.
    Decode,
    Uuid,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TrimSide {
    Both,
    Leading,
    Trailing,
}

/// What else a `SubstringWithin` does unlike `Substring`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cut {
    Plain,
    ZeroStartIsEmpty,
    NegativeLengthIsNull,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TextKind {
    /// One or more decimal digits up to U+FFFF.
    Digits,
    /// One or more letters up to U+FFFF.
    Letters,
    /// What Java parses as a `long` or a `double`.
    Number,
}

/// How a `LIKE` pattern is read where it has no `ESCAPE`, and what its wildcards match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LikeRules {
    /// A backslash before `%` or `_` makes that plain. Any other backslash is plain itself.
    pub escapes_wildcards: bool,
    pub line_breaks: LineBreaks,
}

/// Which wildcards match a line break.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LineBreaks {
    All,
    OnlyMany,
    /// None, unless the pattern is plain text with at most a `%` at each end.
    OnlyAffixes,
}

impl TextOp {
    /// Whether the second argument is a regular expression.
    pub fn takes_regex(self) -> bool {
        use TextOp::*;
        matches!(self, Split | SplitAtMatches | SplitAtEveryMatch | RegexMatches | RegexMatchesUnlessEmpty)
            || matches!(self, RegexExtract | RegexExtractAll | RegexGroup { .. } | RegexGroups | RegexFirst)
            || matches!(self, RegexCount | RegexPosition | RegexCodePointPosition)
            || matches!(self, RegexReplace | RegexReplaceWithText | RegexReplaceWithLambda)
    }

    /// Whether any NULL argument makes the result NULL.
    pub fn is_strict(self) -> bool {
        use TextOp::*;
        !matches!(self, Join | JoinShowingNulls | Position | PositionFromUnit | PositionAmong | Choose | Format)
            && !matches!(self, Mask | MaskPart { .. } | Is(_))
    }

    pub(super) fn is_volatile(self) -> bool {
        self == TextOp::Uuid
    }
}
