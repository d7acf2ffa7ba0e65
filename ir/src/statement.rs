//! Statements.

use crate::{Column, Name, Query, Span, Type};

#[derive(Clone, Copy, Debug)]
pub struct Statement<'a> {
    pub kind: StatementKind<'a>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum StatementKind<'a> {
    Query(&'a Query<'a>),
    CreateView(&'a View<'a>),
    CreateTable(&'a TableDefinition<'a>),
    Drop {
        object: ObjectKind,
        name: &'a [Name<'a>],
        if_exists: bool,
    },
    /// Makes a database the current one.
    Use(&'a [Name<'a>]),
    Set(Setting<'a>),
    /// Tuning that changes no rows, such as `CACHE TABLE`. Its own engine takes the text as it is.
    Tuning {
        engine: &'static str,
        text: &'a str,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ObjectKind {
    Table,
    View,
    TemporaryTable,
    TemporaryView,
}

#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    pub name: &'a [Name<'a>],
    pub temporary: bool,
    pub on_conflict: OnConflict,
    /// Whether a view of this name is known to exist already.
    pub exists: bool,
    pub columns: &'a [Column<'a>],
    /// Whether the author listed the columns' names.
    pub renames: bool,
    pub comment: Option<&'a str>,
    pub query: &'a Query<'a>,
}

/// What `CREATE` does if the name is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnConflict {
    Fail,
    Replace,
    Keep,
}

#[derive(Clone, Copy, Debug)]
pub struct TableDefinition<'a> {
    /// The engine whose clauses it has, as in [`crate::Op::Own`].
    pub engine: &'static str,
    pub name: &'a [Name<'a>],
    pub temporary: bool,
    pub on_conflict: OnConflict,
    /// All columns, those of the partitions last.
    pub columns: &'a [ColumnDefinition<'a>],
    pub partitioned_by: &'a [Name<'a>],
    pub comment: Option<&'a str>,
    /// The file format, in lower case.
    pub format: Option<&'a str>,
    pub location: Option<&'a str>,
    /// The first clause that says more than the fields above hold.
    pub other_clause: Option<Span>,
}

#[derive(Clone, Copy, Debug)]
pub struct ColumnDefinition<'a> {
    pub name: Name<'a>,
    pub ty: Type<'a>,
    pub nullable: bool,
    pub comment: Option<&'a str>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct Setting<'a> {
    /// The engine whose key it is, as in [`crate::Op::Own`].
    pub engine: &'static str,
    pub key: &'a str,
    /// `None` puts the default back.
    pub value: Option<&'a str>,
    pub effect: SettingEffect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SettingEffect {
    /// The value is the session's time zone.
    TimeZone,
    /// It changes what later statements mean, and their IR says how.
    Semantics,
    /// It defines a variable, which later statements have been given the value of.
    Variable,
    /// It cannot change rows.
    Tuning,
}
