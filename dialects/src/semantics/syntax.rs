//! The grammar of a source dialect, as facts that the shared lexer, parser and binder read.

/// The choices that set dialects' grammars apart.
#[derive(Clone, Copy)]
pub struct Syntax {
    /// As in [`ir::Op::Own`].
    pub engine: &'static str,
    /// Whether backticks quote a name.
    pub backticks: bool,
    /// Whether `"..."` can be a string.
    pub double_quoted_strings: bool,
    pub features: Features,
    pub precedence: Precedence,
    /// The functions that need no parentheses, in upper case.
    pub bare_calls: &'static [&'static str],
    /// The columns that tables have without declaring them.
    pub virtual_columns: &'static [&'static str],
    /// The first words of the types that the engine has, and the IR may lack.
    pub other_types: &'static [&'static str],
    /// The setting that `SET TIME ZONE` changes.
    pub time_zone_key: &'static str,
}

impl Syntax {
    #[inline]
    pub fn has(&self, feature: Feature) -> bool {
        self.features.has(feature)
    }

    /// The grammar with these features too, if `on`.
    #[inline]
    pub fn with(self, on: bool, features: &[Feature]) -> Syntax {
        if on { Syntax { features: Features(self.features.0 | Features::of(features).0), ..self } } else { self }
    }

    /// The grammar once settings have turned these features round.
    pub fn flipped(self, flipped: Features) -> Syntax {
        Syntax { features: Features(self.features.0 ^ flipped.0), ..self }
    }
}

/// A form or a rule that only some dialects have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    // Tokens
    /// A backslash keeps the next character from ending a string.
    BackslashEscapes,
    /// Two quotes in a string stand for one.
    DoubledQuotes,
    /// `"..."` is a name, and not a string.
    DoubleQuotedNames,
    /// `r'...'`
    RawStrings,
    /// `U&'...'`
    UnicodeStrings,
    /// `1L` and `1.5BD`; and a name may start with a digit.
    NumberSuffixes,
    /// `1_000`, `0xFF`, `0o17` and `0b11`.
    RadixNumbers,
    /// A name may hold `$`.
    DollarNames,
    NestedComments,
    /// A backslash at the end of a `--` comment continues it on the next line.
    ContinuedComments,
    /// `/*+ ... */` after `SELECT` is more than a comment.
    Hints,
    /// A hint after a table changes how it is read.
    TableHints,

    // Expressions
    /// Any type's name before a string makes a constant.
    AnyTypedLiteral,
    /// `!` for `NOT`, `==`, `<=>`, `DIV`, `RLIKE` and `REGEXP`.
    HiveOperators,
    /// `x::type`, `x:path` into a variant, and `COLLATE`.
    ColonOperators,
    /// A predicate can be the operand of another without parentheses.
    ChainedPredicates,
    /// `x > ALL (query)`
    QuantifiedComparisons,
    /// `NULL <> ANY (query)` is true if the query's values differ.
    NullDiffersFromSome,
    /// `CASE x WHEN` compares text and numbers as `IN` does.
    CaseComparesLikeIn,
    /// `CASE x WHEN a, b THEN`
    CaseLists,
    /// Outside a filter, `IN` over a subquery is false where the standard's is NULL.
    TwoValuedIn,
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
    /// The optimizer turns a mean of decimals into a quotient, with a quotient's digits.
    SplitsMeans,
    /// A window function can take `DISTINCT`.
    DistinctWindows,

    // Names
    CaseSensitive,
    /// A column outranks a function that needs no parentheses.
    ColumnsHideBareCalls,
    /// `IDENTIFIER('name')`
    IdentifierClause,
    /// A quoted name in the select list is a regular expression.
    RegexColumns,
    /// A cast of a column is called after the column.
    CastsKeepNames,
    /// A subquery's repeated column names get numbers: `id`, `id0`.
    NumbersRepeatedNames,
    /// A select item can read an earlier one's alias.
    AliasesInSelect,
    AliasesInGroupBy,
    AliasesInHaving,
    /// A CTE sees those that follow it.
    ForwardCtes,
    /// The keys of `USING` belong to neither side.
    UsingHidesKeys,
    /// To a star, the keys of `USING` belong to the left side, even in a full join.
    UsingKeepsLeftKeys,

    // Clauses
    /// A filter that is not boolean is cast to one.
    CastsFilters,
    /// `LATERAL VIEW`, `FROM` before `SELECT`, `SORT BY` and `DISTRIBUTE BY`, and semi joins.
    HiveClauses,
    /// A block may start with `FROM` and have no select list.
    ClausesWithoutSelect,
    /// `GROUP BY ALL` and `ORDER BY ALL`.
    KeyAll,
    /// The keys of `ORDER BY`, `PARTITION BY` and their like can be in parentheses together.
    ParenthesizedKeys,
    Qualify,
    /// `PIVOT` and `UNPIVOT`, with Spark's names for their columns.
    Pivots,
    /// A select list can have several generators.
    ManyGenerators,
    /// `|>`, and `* EXCEPT (...)`.
    Pipes,
    /// `INTERSECT` binds more tightly than `UNION` and `EXCEPT`.
    IntersectFirst,
    /// In `a, b JOIN c`, `c` is joined to `b` alone.
    LooseCommas,
    /// In `a JOIN b JOIN c ON x ON y`, the second join is inside the first.
    NestedJoins,
    /// `TABLESAMPLE` picks whole buckets and blocks of files.
    BlockSamples,
    /// Without `GROUP BY`, `HAVING` is `WHERE`.
    HavingFilters,
    /// An empty grouping set gives a row where there is no input.
    TotalsNoRows,
    /// A correlated lateral aggregate has no row where it has no input.
    LateralTotalsNeedRows,
    /// A grouping set that is listed twice gives its rows once.
    MergesRepeatedSets,
    /// A grouping set that is listed twice has its input counted twice.
    DoublesRepeatedSets,
    NullsLastAscending,
    NullsFirstDescending,

    // Tables and scripts
    /// A table's partition columns come last, wherever they were declared.
    PartitionsLast,
    /// A `CHAR` column reads padded to its length.
    PaddedChars,
    /// A `CHAR` column reads without trailing blanks, and is padded only in a result.
    TrimmedChars,
    /// `SET key=text` takes the rest of the statement as it is, and `${key}` reads it.
    TextSettings,
    /// Variables and settings are apart: `${x}` and `${hivevar:x}` read the one, `${hiveconf:x}` the other.
    VariableNamespaces,
    /// `DECLARE`, `SET VARIABLE` and control statements.
    TypedVariables,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Features(u128);

impl Features {
    pub const fn of(features: &[Feature]) -> Features {
        match features {
            [] => Features(0),
            [first, rest @ ..] => Features(Features::of(rest).0 | 1 << *first as u8),
        }
    }

    #[inline]
    pub fn has(self, feature: Feature) -> bool {
        self.0 >> feature as u8 & 1 == 1
    }

    pub fn set(&mut self, feature: Feature, on: bool) {
        self.0 = self.0 & !(1 << feature as u8) | u128::from(on) << feature as u8;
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
