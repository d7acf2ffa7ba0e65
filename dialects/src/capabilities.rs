//! What a target's query language can say. The shared rewrites make up for what it cannot.

#[derive(Clone, Copy)]
pub struct Capabilities {
    pub identifier_quote: char,
    pub case_sensitive_names: bool,
    /// A bare name may also stand for a field of a struct column.
    pub peeks_at_fields: bool,
    pub nested_comments: bool,
    /// A block comment may stand alone, or before a command such as `SET`.
    pub lone_block_comments: bool,
    /// A table holds a `TIMESTAMP` as an instant, and not as a wall-clock time.
    pub stores_instants: bool,
    pub temporary_views: bool,
    /// Maps can be compared, and be keys.
    pub compares_maps: bool,
    /// `CASE`, `COALESCE` and their kin take integers of several widths, and give the widest.
    pub widens_alternatives: bool,
    /// `MINUS`, `TEMP`, `WITH ROLLUP` and `VALUES` without parentheses, which stay where the author wrote them.
    pub shorthands: bool,

    pub nested_with: NestedWith,
    /// `WITH t (a, b) AS`.
    pub cte_column_lists: bool,
    /// `FROM ... AS t (a, b)`.
    pub column_lists: bool,
    /// A subquery in `FROM` needs no alias.
    pub anonymous_subqueries: bool,
    /// A star reads a subquery's columns that have no name.
    pub anonymous_columns: bool,
    pub values: Values,
    /// `INTERSECT` and `EXCEPT`, and the same with `ALL`.
    pub set_differences: [bool; 2],
    pub intersect_binds_tighter: bool,
    /// A union gives a bare NULL the type of its other branches.
    pub unites_nulls: bool,
    /// A union of decimals has the largest scale that was written.
    pub unites_decimals: bool,
    /// A branch of a set operation may have two columns of one name.
    pub namesakes_in_branches: bool,

    pub semi_joins: SemiJoins,
    pub using: Using,
    pub comma_joins: CommaJoins,
    pub parenthesized_joins: bool,
    /// The planner orders a list of tables so as to avoid products.
    pub orders_joins: bool,
    /// `explode` and its kin in the select list.
    pub generators_in_select: bool,
    pub pivot: bool,
    pub unpivot: bool,
    /// `TABLESAMPLE` stands after the alias.
    pub samples_after_alias: bool,

    /// `WHERE` and `GROUP BY` in a block without `FROM`.
    pub clauses_without_from: bool,
    /// A select item's alias in `GROUP BY` and `HAVING`.
    pub alias_references: bool,
    /// A select item's alias in later items.
    pub lateral_aliases: bool,
    /// In `HAVING`, an alias hides a column of the same name.
    pub aliases_hide_keys: bool,
    /// An integer in `GROUP BY` is a select item's position.
    pub group_by_position: bool,
    pub key_matching: KeyMatching,
    pub grouping_sets: GroupingSets,
    /// An empty grouping set gives a row where there is no input.
    pub totals_no_rows: bool,
    /// `HAVING` without `GROUP BY`.
    pub having_alone: bool,
    /// `DISTINCT` in a block with aggregates or window functions.
    pub distinct_groups: bool,
    /// The `WINDOW` clause.
    pub named_windows: bool,

    /// Whether NULL comes first where a key does not say, ascending and descending. `None` if that is not settled.
    pub nulls_first: Option<[bool; 2]>,
    pub sort_keys: SortKeys,
    /// `DISTRIBUTE BY` and `SORT BY`.
    pub distribution: bool,
    /// A block keeps the order of the sorted subquery that it reads.
    pub keeps_subquery_order: bool,
    /// Constant expressions in `LIMIT` and `OFFSET`.
    pub computed_limits: bool,
    pub offset: Offset,
}

/// Where `WITH` may stand, besides at the start of a statement.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NestedWith {
    Nowhere,
    InSubqueries,
    /// Also in a query's parentheses, as in a branch of a set operation.
    Anywhere,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Values {
    None,
    Constants,
    Any,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SemiJoins {
    None,
    /// `LEFT SEMI JOIN` on equal keys.
    OnKeys,
    /// `LEFT SEMI JOIN` and `LEFT ANTI JOIN` on anything.
    Any,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Using {
    None,
    /// Only each side's own key can be named.
    NamesSides,
    /// Only the column that is made of both keys can be named.
    NamesMerged,
    NamesAll,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CommaJoins {
    /// A product must be written `CROSS JOIN`.
    None,
    /// `a, b JOIN c` joins `c` to `b` alone.
    Loose,
    LeftToRight,
}

/// How a grouping key is recognised where it is read.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum KeyMatching {
    ByMeaning,
    /// Its functions must have the same names.
    BySpelling,
    /// Its columns must have the same qualifiers too.
    ByText,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GroupingSets {
    /// One `ROLLUP` or `CUBE` of single keys, or one `GROUPING SETS` after a list of all its keys.
    Listed,
    /// One `ROLLUP` or `CUBE` of single keys, or one `GROUPING SETS`.
    Single,
    /// Several of those beside plain keys, but only of columns.
    OfColumns,
    Any,
}

/// What `ORDER BY` may read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SortKeys {
    /// The result's columns, by name.
    Outputs,
    /// The input too, but after `DISTINCT` only whole select items.
    Inputs,
    Any,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Offset {
    None,
    /// After `LIMIT`, which must be there.
    WithLimit,
    AfterLimit,
    BeforeLimit,
}

impl Capabilities {
    /// Standard SQL with `LIMIT`, which each engine states its differences from.
    pub const STANDARD: Capabilities = Capabilities {
        identifier_quote: '"',
        case_sensitive_names: false,
        peeks_at_fields: false,
        nested_comments: false,
        lone_block_comments: true,
        stores_instants: false,
        temporary_views: false,
        compares_maps: false,
        widens_alternatives: false,
        shorthands: false,
        nested_with: NestedWith::InSubqueries,
        cte_column_lists: true,
        column_lists: true,
        anonymous_subqueries: true,
        anonymous_columns: true,
        values: Values::Any,
        set_differences: [true, true],
        intersect_binds_tighter: true,
        unites_nulls: true,
        unites_decimals: true,
        namesakes_in_branches: true,
        semi_joins: SemiJoins::None,
        using: Using::NamesMerged,
        comma_joins: CommaJoins::Loose,
        parenthesized_joins: true,
        orders_joins: true,
        generators_in_select: false,
        pivot: false,
        unpivot: false,
        samples_after_alias: true,
        clauses_without_from: true,
        alias_references: false,
        lateral_aliases: false,
        aliases_hide_keys: false,
        group_by_position: false,
        key_matching: KeyMatching::BySpelling,
        grouping_sets: GroupingSets::Any,
        totals_no_rows: true,
        having_alone: true,
        distinct_groups: true,
        named_windows: true,
        nulls_first: None,
        sort_keys: SortKeys::Inputs,
        distribution: false,
        keeps_subquery_order: false,
        computed_limits: false,
        offset: Offset::BeforeLimit,
    };
}
