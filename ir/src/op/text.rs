//! Strings and bytes.
//!
//! Positions count from 1, in code points for text and in bytes for bytes. An operation marked "or bytes" takes
//! bytes wherever it takes text, and then gives bytes. Regular expressions are Java's.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TextOp {
    /// Of any number of strings, or bytes.
    Concat,
    /// `(separator, values...)`, each a string or an array of strings. NULL values and elements are left out.
    Join,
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
    /// `Lower`, then the UTF-16 unit at the start and after each space in title case.
    Capitalize,
    /// `(text, start, [length])`, or bytes: what the text has of that range. A negative start counts from the end,
    /// and 0 is 1.
    Substring,
    /// `(text, length)`, or bytes. Empty if the length is negative.
    Left,
    /// `(text, length)`. Empty if the length is negative.
    Right,
    /// `(text, insert, start, [length])`, or bytes: `Left(text, start - 1)`, the insert, and
    /// `Substring(text, start + length)`. A missing or negative length is that of the insert.
    Overlay,
    /// `([characters], text)`: without any of the characters, or spaces, at that side.
    Trim(TrimSide),
    /// `(text, length, [padding])`, or bytes: cut on the right or padded on the left to `length` characters, with
    /// spaces or zero bytes by default. Empty padding only cuts.
    PadLeft,
    /// Like `PadLeft`, padded on the right.
    PadRight,
    /// `(text, count)`. Empty if the count is negative.
    Repeat,
    /// `(count)`: `Repeat` of a space.
    Spaces,
    Reverse,
    /// `(part, text, [start])`: where the part first is from `start` on, or 0. An empty part is at 1. It is 0 if
    /// the start is NULL or below 1.
    Position,
    /// `(text, part)`, or bytes.
    Contains,
    /// `(text, part)`, or bytes.
    StartsWith,
    /// `(text, part)`, or bytes.
    EndsWith,
    /// `(item, list)`: the item's place among the parts between commas, or 0.
    PositionInList,
    /// `(text, search, [replacement])`. An empty search changes nothing.
    Replace,
    /// `(text, from, to)`: each character becomes the one at its first place in `from`, or goes if `to` has none
    /// or U+0000 there.
    Translate,
    /// `(text, [upper, lower, digit, other])`: each UTF-16 unit becomes the character given for its class, by
    /// default `X`, `x`, `n` and NULL. NULL leaves that class as it is.
    Mask,
    /// The American Soundex code. Text that starts with no ASCII letter stays as it is.
    Soundex,
    /// `(a, b, [limit])`: the Levenshtein distance, or -1 if it is over the limit.
    EditDistance,
    /// `(text, delimiter, n)`: what comes before the nth delimiter, or for a negative `n` after the nth from the
    /// end. Delimiters may overlap. All of the text if there are fewer; empty if `n` is 0 or the delimiter empty.
    UpToDelimiter,
    /// `(text, delimiter, n)`: the nth part, from the end if `n` is negative, or empty if there is none. An empty
    /// delimiter does not split. Fails if `n` is 0.
    SplitPart,
    /// `(text, regex, [limit])`: as Java's `String.split`, keeping empty parts at the end. An empty regex gives
    /// the code points.
    Split,
    /// Of the first character, or 0 for empty text.
    CodePoint,
    /// `(code)`: the character of the code modulo 256, or empty text for a negative code.
    Latin1Character,
    /// `(n, values...)`, or bytes: the nth value. Other values may be NULL.
    Choose,
    /// `(text, pattern, [escape])`. A constant pattern is parsed; in any other, the escape is a backslash by
    /// default. Wildcards match line breaks. To ignore case is to take `Lower` of both.
    Like {
        ignore_case: bool,
    },
    /// `(text, regex)`: whether it matches anywhere.
    RegexMatches,
    /// `(text, regex, [group])`: group 1 by default, of the first match. Empty if there is none.
    RegexExtract,
    /// `(text, regex, [group])`: `RegexExtract` for each match.
    RegexExtractAll,
    /// `(text, regex)`: the first match, or NULL if there is none or it is empty.
    RegexFirst,
    /// `(text, regex)`: the number of matches.
    RegexCount,
    /// `(text, regex, [unused])`: where the first match is in UTF-16 units, or 0.
    RegexPosition,
    /// `(text, regex, replacement, [start])`: every match replaced, in what follows `start` UTF-16 units. A
    /// replacement that is not parsed is in Java's notation.
    RegexReplace,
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
    /// Skips characters outside the alphabet, and fails on bad padding.
    FromBase64,
    /// Of bytes, or of text as UTF-8, in upper case.
    ToHex,
    /// An odd number of digits has a zero put in front.
    FromHex,
    /// `(text, charset)`.
    Encode,
    /// `(bytes, charset)`.
    Decode,
    Uuid,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TrimSide {
    Both,
    Leading,
    Trailing,
}

impl TextOp {
    pub(super) fn is_volatile(self) -> bool {
        self == TextOp::Uuid
    }
}
