//! Queries and relations. They keep the author's query blocks, so the output can too.

use crate::{Arena, ExprRef, Name, Span, Traits, Type, Window};

/// Identifies a column within one statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ColumnId(pub u32);

#[derive(Clone, Copy, Debug)]
pub struct Column<'a> {
    pub id: ColumnId,
    pub name: Name<'a>,
    pub ty: Type<'a>,
    pub nullable: bool,
    /// `false` where the source engine made the name up, as for `count(*)` without an alias.
    pub named: bool,
}

impl Column<'_> {
    /// The name of the column that stands for all the unknown columns of a table without a schema.
    /// No identifier can spell it.
    pub const REST: &'static str = "*\0";

    pub fn is_rest(&self) -> bool {
        self.name.text == Column::REST
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Query<'a> {
    pub with: &'a [Cte<'a>],
    pub body: Body<'a>,
    /// Keys may read `columns`, and for a `SELECT` its input too.
    pub order_by: &'a [SortKey<'a>],
    pub distribution: Option<&'a Distribution<'a>>,
    pub limit: Option<ExprRef<'a>>,
    pub offset: Option<ExprRef<'a>>,
    pub columns: &'a [Column<'a>],
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum Body<'a> {
    Select(&'a Select<'a>),
    /// Applied from left to right. Every branch has the result's column types.
    SetOperation(&'a Query<'a>, &'a [Branch<'a>]),
    Values(&'a [Row<'a>]),
    /// A query in parentheses.
    Nested(&'a Query<'a>),
}

#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    pub values: &'a [ExprRef<'a>],
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct Branch<'a> {
    pub operator: SetOperator,
    pub all: bool,
    pub query: &'a Query<'a>,
    /// The operator's place.
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SetOperator {
    Union,
    Intersect,
    Except,
}

#[derive(Clone, Copy, Debug)]
pub struct Cte<'a> {
    pub name: Name<'a>,
    pub columns: &'a [Column<'a>],
    /// Whether the author listed the columns' names.
    pub renames: bool,
    pub query: &'a Query<'a>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct SortKey<'a> {
    pub value: ExprRef<'a>,
    pub descending: bool,
    pub nulls_first: bool,
    pub span: Span,
}

/// How rows are spread over files and sorted within each. It does not change which rows there are.
#[derive(Clone, Copy, Debug)]
pub struct Distribution<'a> {
    pub distribute_by: &'a [ExprRef<'a>],
    pub sort_by: &'a [SortKey<'a>],
    pub span: Span,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Select<'a> {
    pub hints: &'a [Hint<'a>],
    pub distinct: bool,
    pub items: &'a [Item<'a>],
    pub from: Option<From<'a>>,
    pub filter: Option<ExprRef<'a>>,
    /// Present if the block aggregates, even without `GROUP BY`.
    pub grouping: Option<&'a [Grouping<'a>]>,
    /// Whether an empty grouping set gives a row where there is no input.
    pub totals_no_rows: bool,
    pub having: Option<ExprRef<'a>>,
    pub windows: &'a [&'a Window<'a>],
    pub clauses: Clauses,
}

/// Where each clause of a block starts in the source.
#[derive(Clone, Copy, Debug, Default)]
pub struct Clauses {
    pub select: Span,
    pub from: Span,
    pub filter: Span,
    pub group_by: Span,
    pub having: Span,
    pub window: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct Hint<'a> {
    /// `None` for a hint that is not about joins.
    pub join: Option<JoinStrategy>,
    pub name: Name<'a>,
    pub args: &'a [&'a str],
    /// The comment that holds it.
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JoinStrategy {
    Broadcast,
    ShuffleHash,
    ShuffleMerge,
    NestedLoop,
}

#[derive(Clone, Copy, Debug)]
pub enum Item<'a> {
    Value(Projection<'a>),
    /// A star, with the columns that it stands for.
    Star {
        qualifier: &'a [Name<'a>],
        projections: &'a [Projection<'a>],
        span: Span,
    },
    /// A generator, which runs after aggregation, and the columns that it yields.
    Generator {
        relation: &'a Relation<'a>,
        projections: &'a [Projection<'a>],
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Projection<'a> {
    pub value: ExprRef<'a>,
    pub column: Column<'a>,
    /// Whether the author gave an alias.
    pub aliased: bool,
    pub span: Span,
}

/// One item of `GROUP BY`. The items' sets multiply.
#[derive(Clone, Copy, Debug)]
pub enum Grouping<'a> {
    Key(ExprRef<'a>),
    /// Keys in parentheses, possibly none.
    Set(&'a [ExprRef<'a>]),
    Rollup(&'a [Grouping<'a>]),
    Cube(&'a [Grouping<'a>]),
    Sets(&'a [Grouping<'a>]),
}

/// Relations joined from left to right.
#[derive(Clone, Copy, Debug)]
pub struct From<'a> {
    pub first: &'a Relation<'a>,
    pub joins: &'a [Join<'a>],
}

#[derive(Clone, Copy, Debug)]
pub struct Join<'a> {
    pub kind: JoinKind,
    pub right: &'a Relation<'a>,
    /// The whole condition, also for `USING`. With `USING` it is `None` if no schema says where the columns are.
    pub condition: Option<ExprRef<'a>>,
    pub using: &'a [Name<'a>],
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JoinKind {
    Comma,
    Cross,
    Inner,
    Left,
    Right,
    Full,
    Semi,
    Anti,
}

#[derive(Clone, Copy, Debug)]
pub struct Relation<'a> {
    pub kind: RelationKind<'a>,
    pub alias: Option<Name<'a>>,
    pub columns: &'a [Column<'a>],
    /// Whether the author listed the columns' names after the alias.
    pub renames: bool,
    /// Whether a table is known to be a view, whose columns are computed.
    pub is_view: bool,
    pub sample: Option<&'a Sample<'a>>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum RelationKind<'a> {
    /// A table or view, by its name as declared.
    Table(&'a [Name<'a>]),
    Cte(&'a Cte<'a>),
    Subquery {
        query: &'a Query<'a>,
        lateral: bool,
    },
    /// Rows made from the values of the relations to its left.
    Generator(&'a Generator<'a>),
    /// The integers from `start` up to but not including `end`.
    Range {
        start: i64,
        end: i64,
        step: i64,
    },
    /// Joins in parentheses. Without an alias, the relations inside stay visible.
    Group(From<'a>),
    Pivot(&'a Pivot<'a>),
    Unpivot(&'a Unpivot<'a>),
}

#[derive(Clone, Copy, Debug)]
pub enum Sample<'a> {
    /// Each row is kept at random with this percentage.
    Percent(f64),
    /// Any rows, up to this many.
    Rows(ExprRef<'a>),
}

#[derive(Clone, Copy, Debug)]
pub struct Generator<'a> {
    pub op: GeneratorOp,
    pub args: &'a [ExprRef<'a>],
    /// Whether an input row that yields nothing yields one row of NULLs.
    pub outer: bool,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GeneratorOp {
    /// A row for each element of an array or entry of a map, after its position from 0 if asked for.
    Explode { position: bool },
    /// A row for each struct in an array, with a column for each field.
    Inline,
    /// The arguments cut into this many rows of equal length.
    Stack { rows: u32 },
    /// Arrays and maps side by side, padded with NULLs: a column for an array's elements or for each of their fields,
    /// two for a map, and last the row's number from 1 if asked for.
    Unnest { ordinality: bool },
    /// One row, with a column for each argument.
    Tuple,
}

/// Its columns are those of `groups`, then one for each value and aggregate, value by value.
#[derive(Clone, Copy, Debug)]
pub struct Pivot<'a> {
    pub input: From<'a>,
    pub groups: &'a [ExprRef<'a>],
    pub aggregates: &'a [Projection<'a>],
    pub keys: &'a [ExprRef<'a>],
    pub values: &'a [PivotValue<'a>],
    /// Whether a value that no row of a group has gives NULL, rather than the aggregate of no rows.
    pub absent_is_null: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct PivotValue<'a> {
    /// A value for each key.
    pub values: &'a [ExprRef<'a>],
    pub label: Name<'a>,
}

/// Its columns are those of `kept`, then the label, then the values.
#[derive(Clone, Copy, Debug)]
pub struct Unpivot<'a> {
    pub input: From<'a>,
    pub kept: &'a [ExprRef<'a>],
    pub rows: &'a [PivotValue<'a>],
    /// Whether a row whose values are all NULL stays.
    pub include_nulls: bool,
}

impl<'a> Query<'a> {
    /// A query that is only its body.
    pub fn plain(body: Body<'a>, columns: &'a [Column<'a>], span: Span) -> Query<'a> {
        Query { with: &[], body, order_by: &[], distribution: None, limit: None, offset: None, columns, span }
    }

    /// A query that is only this block.
    pub fn of(arena: &'a Arena, select: Select<'a>, span: Span) -> Query<'a> {
        let columns = arena.collect(select.projections().map(|projection| projection.column));
        Query::plain(Body::Select(arena.alloc(select)), columns, span)
    }

    pub fn select(&self) -> Option<&'a Select<'a>> {
        match self.body {
            Body::Select(select) => Some(select),
            _ => None,
        }
    }

    /// Whether the query sorts, cuts or distributes its body's rows.
    pub fn has_tail(&self) -> bool {
        !self.order_by.is_empty() || self.limit.or(self.offset).is_some() || self.distribution.is_some()
    }

    /// Whether some columns are unknown.
    pub fn is_open(&self) -> bool {
        self.columns.iter().any(Column::is_rest)
    }

    /// The query as a relation, with columns of its own.
    pub fn as_relation(&'a self, arena: &'a Arena, alias: Option<Name<'a>>) -> Relation<'a> {
        let kind = RelationKind::Subquery { query: self, lateral: false };
        Relation { alias, ..Relation::new(kind, arena.copy_columns(self.columns)) }
    }

    /// `SELECT * FROM (query)`.
    pub fn wrapped(&'a self, arena: &'a Arena) -> Query<'a> {
        let relation = arena.alloc(self.as_relation(arena, None));
        let items = arena.slice(&[Item::star(arena, relation.columns)]);
        Query::of(arena, Select { items, from: Some(From::of(relation)), ..Select::default() }, self.span)
    }

    /// The query with its columns converted to `types`: in its select list where that changes nothing else.
    pub fn coerced(
        &'a self,
        arena: &'a Arena,
        types: &[Type<'a>],
        coerce: &dyn Fn(ExprRef<'a>, Type<'a>) -> ExprRef<'a>,
    ) -> &'a Query<'a> {
        if self.columns.iter().zip(types).all(|(column, &ty)| column.ty == ty || ty == Type::Unknown) {
            return self;
        }
        let select = match self.body {
            Body::Nested(inner) if !self.has_tail() => {
                let inner = crate::deeper(|| inner.coerced(arena, types, coerce));
                return arena.alloc(Query { body: Body::Nested(inner), columns: inner.columns, ..*self });
            }
            Body::Select(select) if self.order_by.is_empty() && (!select.distinct || self.only_widens(types)) => select,
            _ => return arena.alloc(self.wrapped(arena)).coerced(arena, types, coerce),
        };
        let mut types = types.iter();
        let select = select.map_projections(arena, |projection| {
            let value = types.next().map_or(projection.value, |&ty| coerce(projection.value, ty));
            let column = Column { ty: value.ty, nullable: value.nullable, ..projection.column };
            Projection { value, column, ..projection }
        });
        let Query { body, columns, .. } = Query::of(arena, select, self.span);
        arena.alloc(Query { body, columns, ..*self })
    }

    /// Whether conversion to `types` keeps distinct values apart.
    fn only_widens(&self, types: &[Type<'a>]) -> bool {
        self.columns.iter().zip(types).all(|(column, &ty)| {
            column.ty == ty || column.ty == Type::Null || !(ty.is_float() || crate::cast_may_fail(column.ty, ty))
        })
    }
}

impl<'a> Select<'a> {
    pub fn projections(&self) -> impl Iterator<Item = &'a Projection<'a>> + use<'a> {
        self.items.iter().flat_map(Item::projections)
    }

    /// The block with each projection replaced, stars' too.
    pub fn map_projections(&self, arena: &'a Arena, mut map: impl FnMut(Projection<'a>) -> Projection<'a>) -> Self {
        let items = arena.collect(self.items.iter().map(|item| {
            let projections = arena.collect(item.projections().iter().map(|&projection| map(projection)));
            match *item {
                Item::Value(_) => Item::Value(projections[0]),
                Item::Star { qualifier, span, .. } => Item::Star { qualifier, projections, span },
                Item::Generator { relation, .. } => Item::Generator { relation, projections },
            }
        }));
        Select { items, ..*self }
    }

    /// The generator in the select list.
    pub fn generator(&self) -> Option<&'a Relation<'a>> {
        self.items.iter().find_map(|item| match item {
            Item::Generator { relation, .. } => Some(*relation),
            _ => None,
        })
    }

    /// Every grouping key, in order, with repeats.
    pub fn keys(&self) -> Vec<ExprRef<'a>> {
        Grouping::keys(self.grouping.unwrap_or_default())
    }

    /// Whether the block groups by several sets of keys.
    pub fn has_grouping_sets(&self) -> bool {
        self.grouping.is_some_and(|items| items.iter().any(|item| !matches!(item, Grouping::Key(_))))
    }

    /// Whether an item of the select list has any of these traits.
    pub fn projects(&self, traits: Traits) -> bool {
        self.projections().any(|projection| projection.value.traits.has(traits))
    }
}

impl<'a> Grouping<'a> {
    /// Every key of these items, in order, with repeats.
    pub fn keys(items: &[Grouping<'a>]) -> Vec<ExprRef<'a>> {
        let mut keys = Vec::new();
        for item in items {
            match *item {
                Grouping::Key(key) => keys.push(key),
                Grouping::Set(set) => keys.extend(set),
                Grouping::Rollup(items) | Grouping::Cube(items) | Grouping::Sets(items) => {
                    keys.extend(crate::deeper(|| Grouping::keys(items)));
                }
            }
        }
        keys
    }
}

impl<'a> Item<'a> {
    /// A star over these columns.
    pub fn star(arena: &'a Arena, columns: &[Column<'a>]) -> Item<'a> {
        let projections = arena.collect(columns.iter().map(|column| Projection::of(arena, column)));
        Item::Star { qualifier: &[], projections, span: Span::NONE }
    }

    pub fn projections(&'a self) -> &'a [Projection<'a>] {
        match self {
            Item::Value(projection) => std::slice::from_ref(projection),
            Item::Star { projections, .. } | Item::Generator { projections, .. } => projections,
        }
    }
}

impl<'a> Projection<'a> {
    /// Passes a column through under its own name.
    pub fn of(arena: &'a Arena, column: &Column<'a>) -> Projection<'a> {
        Projection::new(arena.reference(column), arena.copy_column(column))
    }

    /// Gives `value` as `column`.
    pub fn new(value: ExprRef<'a>, column: Column<'a>) -> Projection<'a> {
        Projection { value, column, aliased: false, span: Span::NONE }
    }
}

impl<'a> From<'a> {
    pub fn of(relation: &'a Relation<'a>) -> From<'a> {
        From { first: relation, joins: &[] }
    }

    pub fn relations(&self) -> impl Iterator<Item = &'a Relation<'a>> + use<'a> {
        std::iter::once(self.first).chain(self.joins.iter().map(|join| join.right))
    }

    /// These relations with one more joined on.
    pub fn joined(&self, arena: &'a Arena, join: Join<'a>) -> From<'a> {
        From { first: self.first, joins: arena.collect(self.joins.iter().copied().chain([join])) }
    }
}

impl<'a> Join<'a> {
    pub fn cross(right: &'a Relation<'a>) -> Join<'a> {
        Join { kind: JoinKind::Cross, right, condition: None, using: &[], span: Span::NONE }
    }
}

impl<'a> Relation<'a> {
    pub fn new(kind: RelationKind<'a>, columns: &'a [Column<'a>]) -> Relation<'a> {
        Relation { kind, alias: None, columns, renames: false, is_view: false, sample: None, span: Span::NONE }
    }

    /// The name that qualifies its columns.
    pub fn qualifier(&self) -> Option<Name<'a>> {
        self.alias.or(match self.kind {
            RelationKind::Table(name) => name.last().copied(),
            RelationKind::Cte(cte) => Some(cte.name),
            _ => None,
        })
    }
}

impl Arena {
    /// A column like this one, with a new id.
    pub fn copy_column<'a>(&self, column: &Column<'a>) -> Column<'a> {
        Column { named: column.named, ..self.column(column.name, column.ty, column.nullable) }
    }

    pub fn copy_columns<'a>(&'a self, columns: &[Column<'a>]) -> &'a [Column<'a>] {
        self.collect(columns.iter().map(|column| self.copy_column(column)))
    }
}
