//! The syntax tree: what was written, before names are resolved.

use ir::{FrameUnit, JoinKind, Name, OnConflict, SetOperator, Span, SubqueryKind, Type};

#[derive(Clone, Copy)]
pub struct Expr<'a> {
    pub kind: Kind<'a>,
    pub span: Span,
    pub parens: u8,
}

#[derive(Clone, Copy)]
pub enum Kind<'a> {
    /// A constant or a template, which needs no binding.
    Constant(ir::ExprRef<'a>),
    Name(&'a [Name<'a>]),
    Star(&'a [Name<'a>]),
    /// A star with some of its columns left out or replaced.
    Columns(&'a Columns<'a>),
    /// An operator, by the name that the dialect's functions list it under.
    Operator(&'static str, &'a [Expr<'a>]),
    /// `NOT` inside a predicate, as in `NOT IN`.
    Negated(&'a Expr<'a>),
    Call(&'a Call<'a>),
    Cast {
        value: &'a Expr<'a>,
        ty: &'a Type<'a>,
        or_null: bool,
    },
    /// Laid out like the IR's.
    Case {
        operand: bool,
        args: &'a [Expr<'a>],
    },
    Field(&'a Expr<'a>, Name<'a>),
    /// `(value).*`
    Fields(&'a Expr<'a>),
    /// `(a, b)` or `struct(a, b AS c)`.
    Row(&'a [Item<'a>]),
    Subquery(SubqueryKind, &'a [Expr<'a>], &'a Query<'a>),
    Quantified(&'a Quantified<'a>),
    Lambda(&'a [Name<'a>], &'a Expr<'a>),
}

/// A comparison with all of a query's rows, or with any.
#[derive(Clone, Copy)]
pub struct Quantified<'a> {
    pub operator: &'static str,
    pub all: bool,
    pub subject: Expr<'a>,
    pub query: &'a Query<'a>,
}

#[derive(Clone, Copy, Default)]
pub struct Columns<'a> {
    pub qualifier: &'a [Name<'a>],
    /// The regular expression that their names must match.
    pub matching: Option<&'a str>,
    /// Each is a name.
    pub except: &'a [Expr<'a>],
    /// A value that takes the place of the column with its alias.
    pub replace: Option<Item<'a>>,
}

#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub name: Name<'a>,
    pub args: &'a [Expr<'a>],
    pub distinct: bool,
    pub ignore_nulls: Option<bool>,
    pub filter: Option<&'a Expr<'a>>,
    pub within_group: &'a [SortKey<'a>],
    pub over: Option<Over<'a>>,
}

impl<'a> Call<'a> {
    pub fn new(name: Name<'a>, args: &'a [Expr<'a>]) -> Self {
        Call { name, args, distinct: false, ignore_nulls: None, filter: None, within_group: &[], over: None }
    }
}

#[derive(Clone, Copy)]
pub enum Over<'a> {
    Named(Name<'a>, Span),
    Window(&'a Window<'a>),
}

#[derive(Clone, Copy)]
pub struct Window<'a> {
    /// The named window that supplies the parts left out.
    pub base: Option<Name<'a>>,
    pub partition_by: &'a [Expr<'a>],
    pub order_by: &'a [SortKey<'a>],
    pub frame: Option<(FrameUnit, Bound<'a>, Option<Bound<'a>>)>,
    pub span: Span,
}

#[derive(Clone, Copy)]
pub enum Bound<'a> {
    CurrentRow,
    /// `None` is unbounded.
    Preceding(Option<&'a Expr<'a>>),
    Following(Option<&'a Expr<'a>>),
}

#[derive(Clone, Copy)]
pub struct SortKey<'a> {
    pub value: Expr<'a>,
    pub descending: bool,
    pub nulls_first: Option<bool>,
    pub span: Span,
}

#[derive(Clone, Copy)]
pub struct Item<'a> {
    pub value: Expr<'a>,
    /// More than one only for a generator.
    pub aliases: &'a [Name<'a>],
    pub span: Span,
}

#[derive(Clone, Copy)]
pub struct Query<'a> {
    pub with: &'a [Cte<'a>],
    pub body: Body<'a>,
    pub tail: Tail<'a>,
    pub span: Span,
}

#[derive(Clone, Copy, Default)]
pub struct Tail<'a> {
    pub order_by: &'a [SortKey<'a>],
    pub distribute_by: &'a [Expr<'a>],
    pub sort_by: &'a [SortKey<'a>],
    pub distribution: Span,
    pub limit: Option<&'a Expr<'a>>,
    pub offset: Option<&'a Expr<'a>>,
    /// Whether the peers of the last row pass the limit too.
    pub with_ties: bool,
    /// `None` if there is no clause at all.
    pub span: Span,
}

impl<'a> Query<'a> {
    /// A query that is only its body.
    pub fn plain(body: Body<'a>, span: Span) -> Self {
        Query { with: &[], body, tail: Tail::default(), span }
    }
}

impl<'a> Item<'a> {
    /// An item that the author did not write.
    pub fn implied(kind: Kind<'a>) -> Self {
        Item { value: Expr { kind, span: Span::NONE, parens: 0 }, aliases: &[], span: Span::NONE }
    }
}

#[derive(Clone, Copy)]
pub struct Cte<'a> {
    pub name: Name<'a>,
    pub columns: &'a [Name<'a>],
    pub query: &'a Query<'a>,
    /// Whether its `WITH` says `RECURSIVE`.
    pub recursive: bool,
    pub span: Span,
}

#[derive(Clone, Copy)]
pub enum Body<'a> {
    Select(&'a Select<'a>),
    SetOperation(&'a Query<'a>, &'a [Branch<'a>]),
    Values(&'a [Expr<'a>], &'a Alias<'a>),
    Nested(&'a Query<'a>),
}

#[derive(Clone, Copy)]
pub struct Branch<'a> {
    pub operator: SetOperator,
    pub all: bool,
    pub query: &'a Query<'a>,
    pub span: Span,
}

#[derive(Clone, Copy, Default)]
pub struct Select<'a> {
    pub hints: &'a [ir::Hint<'a>],
    pub distinct: bool,
    pub items: &'a [Item<'a>],
    pub from: &'a [Source<'a>],
    pub filter: Option<&'a Expr<'a>>,
    pub group_by: Option<&'a [Grouping<'a>]>,
    /// The keys that Hive's form lists before `GROUPING SETS`.
    pub listed_keys: &'a [Grouping<'a>],
    /// `GROUP BY DISTINCT`
    pub distinct_sets: bool,
    pub having: Option<&'a Expr<'a>>,
    pub qualify: Option<&'a Expr<'a>>,
    pub windows: &'a [(Name<'a>, Over<'a>)],
    pub clauses: ir::Clauses,
}

#[derive(Clone, Copy)]
pub enum Grouping<'a> {
    Key(Expr<'a>),
    Set(&'a [Expr<'a>]),
    Rollup(&'a [Grouping<'a>]),
    Cube(&'a [Grouping<'a>]),
    Sets(&'a [Grouping<'a>]),
}

/// One step of a `FROM` clause, applied to all that comes before it.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    /// The first step is a comma join to nothing.
    Join(&'a Join<'a>),
    Pivot(&'a Pivot<'a>),
    Unpivot(&'a Unpivot<'a>),
}

#[derive(Clone, Copy)]
pub struct Join<'a> {
    pub kind: JoinKind,
    pub right: Relation<'a>,
    pub constraint: Constraint<'a>,
    pub span: Span,
}

#[derive(Clone, Copy)]
pub enum Constraint<'a> {
    None,
    On(&'a Expr<'a>),
    Using(&'a [Name<'a>]),
    Natural,
}

#[derive(Clone, Copy)]
pub struct Relation<'a> {
    pub kind: RelationKind<'a>,
    pub alias: Alias<'a>,
    pub sample: Option<&'a ir::Sample<'a>>,
    pub span: Span,
}

impl<'a> Relation<'a> {
    pub fn group(sources: &'a [Source<'a>], span: Span) -> Self {
        Relation { kind: RelationKind::Group(sources), alias: Alias::default(), sample: None, span }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Alias<'a> {
    pub name: Option<Name<'a>>,
    pub columns: &'a [Name<'a>],
}

#[derive(Clone, Copy)]
pub enum RelationKind<'a> {
    Table(&'a [Name<'a>]),
    Subquery {
        query: &'a Query<'a>,
        lateral: bool,
    },
    /// The input of a pipe operator, in which columns keep the qualifiers that they had.
    Piped(&'a Query<'a>),
    Function {
        call: &'a Call<'a>,
        outer: bool,
        span: Span,
    },
    Group(&'a [Source<'a>]),
}

#[derive(Clone, Copy)]
pub struct Pivot<'a> {
    pub aggregates: &'a [Item<'a>],
    pub keys: &'a [Expr<'a>],
    pub values: &'a [Item<'a>],
    pub span: Span,
}

#[derive(Clone, Copy)]
pub struct Unpivot<'a> {
    pub include_nulls: bool,
    pub values: &'a [Name<'a>],
    pub label: Name<'a>,
    pub rows: &'a [Item<'a>],
    pub alias: Option<Name<'a>>,
    pub span: Span,
}

#[derive(Clone, Copy)]
pub enum Statement<'a> {
    /// A query, after the functions that only it sees.
    Query(&'a [Definition<'a>], &'a Query<'a>),
    CreateView(&'a View<'a>),
    /// A temporary view whose rows are kept.
    Cache(&'a View<'a>),
    /// A table whose columns are all declared.
    CreateTable {
        table: &'a ir::TableDefinition<'a>,
        /// The values of the columns that are computed from others.
        computed: &'a [(Name<'a>, Expr<'a>)],
        /// Where among its own the columns of another table come, and that table.
        like: Option<(usize, &'a [Name<'a>])>,
    },
    /// A table whose columns come from a query.
    CreateTableAs {
        name: &'a [Name<'a>],
        temporary: bool,
        columns: &'a [Name<'a>],
        query: &'a Query<'a>,
    },
    /// A function whose code is elsewhere.
    CreateFunction(Name<'a>),
    Define(&'a Definition<'a>),
    Undefine {
        name: Name<'a>,
        is_variable: bool,
    },
    /// A change to a table's columns or name.
    AlterColumns(&'a [Name<'a>]),
    Drop {
        view: bool,
        name: &'a [Name<'a>],
        if_exists: bool,
    },
    Use(&'a [Name<'a>]),
    Set {
        key: &'a str,
        value: Option<&'a str>,
    },
    Tuning(&'a str),
    /// Valid as far as its first words show, which this names.
    Other(&'a str),
}

#[derive(Clone, Copy)]
pub struct View<'a> {
    pub name: &'a [Name<'a>],
    pub temporary: bool,
    pub on_conflict: OnConflict,
    pub columns: &'a [Name<'a>],
    pub comment: Option<&'a str>,
    pub query: &'a Query<'a>,
}

/// A macro, a function in SQL or a variable, which is written out wherever it is used.
#[derive(Clone, Copy)]
pub struct Definition<'a> {
    pub name: Name<'a>,
    pub kind: DefinitionKind,
    pub parameters: &'a [Parameter<'a>],
    pub ty: Option<Type<'a>>,
    pub value: Expr<'a>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DefinitionKind {
    Function,
    /// A function that outlives the session.
    StoredFunction,
    Variable,
    /// A variable's new value, which takes the type that it has.
    Assignment,
}

impl DefinitionKind {
    pub fn is_variable(self) -> bool {
        matches!(self, DefinitionKind::Variable | DefinitionKind::Assignment)
    }
}

#[derive(Clone, Copy)]
pub struct Parameter<'a> {
    pub name: Name<'a>,
    pub ty: Type<'a>,
    pub default: Option<&'a Expr<'a>>,
}
