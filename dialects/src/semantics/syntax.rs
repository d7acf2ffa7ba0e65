//! The grammar of a source dialect, as facts that the shared lexer and parser read.

/// The choices that set dialects' grammars apart.
#[derive(Clone, Copy)]
pub struct Syntax {
    /// As in [`ir::Op::Own`].
    pub engine: &'static str,
    pub identifier_quotes: &'static [u8],
    pub string_quotes: &'static [u8],
    pub features: Features,
    pub precedence: Precedence,
    /// The functions that need no parentheses, in upper case.
    pub bare_calls: &'static [&'static str],
    /// The first words of the types that the engine has, and the IR may lack.
    pub other_types: &'static [&'static str],
    /// The setting that `SET TIME ZONE` changes.
    pub time_zone_key: &'static str,
}

impl Syntax {
    #[inline]
    pub fn has(&self, feature: Feature) -> bool {
        self.features.0 >> feature as u8 & 1 == 1
    }

    /// The grammar with this feature, or without it.
    pub const fn with(self, feature: Feature, on: bool) -> Syntax {
        Syntax { features: Features(self.features.0 & !(1 << feature as u8) | (on as u64) << feature as u8), ..self }
    }
}

/// A form that only some dialects have, or that others read in another way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    /// A backslash keeps the next character from ending a string.
    BackslashEscapes,
    /// Two quotes in a string stand for one.
    DoubledQuotes,
    /// `r'...'`
    RawStrings,
    /// `U&'...'`
    UnicodeStrings,
    /// `1L` and `1.5BD`; and a name may start with a digit.
    NumberSuffixes,
    /// `1_000`, `0xFF`, `0o17` and `0b11`.
    RadixNumbers,
    /// Any type's name before a string makes a constant.
    AnyTypedLiteral,
    /// A name may hold `$`.
    DollarNames,
    NestedComments,
    /// A backslash at the end of a `--` comment continues it on the next line.
    ContinuedComments,
    /// `/*+ ... */` after `SELECT` is more than a comment.
    Hints,
    /// `!` for `NOT`, `==`, `<=>`, `DIV`, `RLIKE` and `REGEXP`.
    HiveOperators,
    /// `x::type`, and `x:path` into a variant.
    ColonOperators,
    /// A predicate can be the operand of another without parentheses.
    ChainedPredicates,
    /// `x > ALL (query)`
    QuantifiedComparisons,
    /// `ARRAY[...]`, `MAP[...]` and `ROW(...)`, and `(a, b)` is such a row.
    StandardConstructors,
    /// `struct(a AS x)` names its fields after its arguments, and so does `(a, b)`.
    NamedStructs,
    /// The standard's JSON functions, with their clauses.
    JsonClauses,
    /// A bare word can be the unit of `TIMESTAMPADD` and its like.
    BareUnits,
    /// `trim` of two arguments takes the characters first.
    TrimsCharactersFirst,
    /// `1 DAY` and `INTERVAL (n) DAY` are intervals.
    LooseIntervals,
    /// `INTERVAL 1 DAY -2 HOURS` is one interval.
    IntervalTerms,
    /// A column outranks a function that needs no parentheses.
    ColumnsHideBareCalls,
    /// `LATERAL VIEW`, `FROM` before `SELECT`, `SORT BY` and `DISTRIBUTE BY`, and semi joins.
    HiveClauses,
    /// A window function can take `DISTINCT`.
    DistinctWindows,
    /// An empty grouping set gives a row where there is no input.
    TotalsNoRows,
    /// A table's partition columns come last, wherever they were declared.
    PartitionsLast,
}

#[derive(Clone, Copy)]
pub struct Features(u64);

impl Features {
    pub const fn of(features: &[Feature]) -> Features {
        match features {
            [] => Features(0),
            [first, rest @ ..] => Features(Features::of(rest).0 | 1 << *first as u8),
        }
    }
}

/// How tightly each kind of operator binds, from 1. All bind more tightly than `NOT`. 0 is for those that the dialect
/// lacks.
#[derive(Clone, Copy)]
pub struct Precedence {
    /// `IS NULL` and its like.
    pub test: u8,
    pub comparison: u8,
    /// `IS DISTINCT FROM`
    pub distinction: u8,
    /// `BETWEEN`, `IN` and `LIKE`.
    pub predicate: u8,
    pub bit_or: u8,
    pub bit_xor: u8,
    pub bit_and: u8,
    pub shift: u8,
    pub concatenation: u8,
}

impl Precedence {
    pub const SUM: u8 = 10;
    pub const PRODUCT: u8 = 11;

    /// The standard's, which has no operators on bits.
    pub const STANDARD: Precedence = Precedence {
        test: 1,
        comparison: 1,
        distinction: 1,
        predicate: 1,
        bit_or: 0,
        bit_xor: 0,
        bit_and: 0,
        shift: 0,
        concatenation: Precedence::SUM - 1,
    };
}
