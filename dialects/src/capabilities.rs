//! What a target's query language can say. The shared rewrites make up for what it cannot.

pub struct Capabilities {
    pub identifier_quote: char,
    pub case_sensitive_names: bool,
    /// NULL sorts first when ascending, unless the key says otherwise.
    pub nulls_are_smallest: bool,
    /// Whether NULL comes first where the key does not say, ascending and descending. `None` if that cannot be relied on.
    pub nulls_first: Option<[bool; 2]>,
    /// `LEFT SEMI JOIN` and `LEFT ANTI JOIN`.
    pub semi_joins: bool,
    /// `USING` works on keys of any types, and the columns it merges can be named.
    pub full_using: bool,
    /// A table holds a `TIMESTAMP` as an instant, and not as a wall-clock time.
    pub stores_instants: bool,
    /// `a, b JOIN c` joins `c` to both.
    pub comma_joins_left_to_right: bool,
    /// The planner orders a list of tables so as to avoid products.
    pub orders_joins: bool,
    /// `explode` and its kin in the select list.
    pub generators_in_select: bool,
    /// `PIVOT` and `UNPIVOT`.
    pub pivot: bool,
    /// A select item's alias or position in `GROUP BY`, `HAVING` and later items.
    pub alias_references: bool,
    /// `WHERE` and `GROUP BY` in a block without `FROM`.
    pub clauses_without_from: bool,
    /// `DISTRIBUTE BY` and `SORT BY`.
    pub distribution: bool,
    /// A block keeps the order of the sorted subquery that it reads.
    pub keeps_subquery_order: bool,
    /// `OFFSET` without `LIMIT`, and constant expressions in both.
    pub flexible_limit: bool,
    pub nested_comments: bool,
}
