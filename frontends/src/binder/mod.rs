//! Resolves names and types every expression, by the source dialect's rules.

mod call;
mod chars;
mod ctes;
mod definitions;
mod expr;
mod from;
mod grouping;
mod joins;
mod names;
mod pivot;
mod qualify;
mod query;
mod scope;
mod select;
mod stars;
mod statement;
mod subqueries;

use dialects::function::{Call, TypeReader};
use dialects::{Feature, Settings, Syntax};
use ir::{Arena, Code, Column, ColumnId, Diagnostic, ExprRef, Name, Result, Span, Type};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::session::{ChangeKind, Session};
use scope::Scope;

/// How many bytes of text one statement may have bound again, in macros and recursive CTEs.
const MAX_REPEATED: usize = 4 << 20;

pub struct Binder<'a> {
    arena: &'a Arena,
    session: &'a Session<'a>,
    syntax: Syntax,
    /// The statement's text, and once a name has been made up, its words.
    text: &'a str,
    words: FxHashSet<Name<'a>>,
    tokens: &'a [Span],
    has_obstacle: Option<bool>,
    names_made: u32,
    repeated: usize,
    /// The query blocks being bound, innermost last.
    scopes: Vec<Scope<'a>>,
    ctes: ctes::Ctes<'a>,
    definitions: definitions::Definitions<'a>,
    /// The parameters of the lambdas being bound.
    parameters: Vec<Column<'a>>,
    /// The lengths of the `CHAR` columns, which read and compare padded.
    padded: FxHashMap<ColumnId, u32>,
    /// For a column that repeats an earlier one of the same query, that one.
    origins: FxHashMap<ColumnId, ColumnId>,
    /// The qualifiers that columns keep from one pipe operator to the next.
    qualifiers: FxHashMap<ColumnId, &'a [Name<'a>]>,
    /// The tables that a temporary table is made from.
    tables_read: Option<Vec<Vec<String>>>,
    pub change: Option<ChangeKind>,
    pub warnings: Vec<Diagnostic>,
}

impl<'a> Binder<'a> {
    pub fn new(arena: &'a Arena, session: &'a Session<'a>, text: &'a str, tokens: &'a [Span]) -> Self {
        Binder {
            arena,
            session,
            syntax: session.semantics.syntax(&session.dialect),
            scopes: Vec::new(),
            text,
            words: FxHashSet::default(),
            tokens,
            has_obstacle: None,
            names_made: 0,
            repeated: 0,
            ctes: Default::default(),
            definitions: Default::default(),
            qualifiers: FxHashMap::default(),
            parameters: Vec::new(),
            padded: FxHashMap::default(),
            origins: FxHashMap::default(),
            tables_read: None,
            change: None,
            warnings: Vec::new(),
        }
    }

    fn settings(&self) -> &'a Settings {
        &self.session.dialect.settings
    }

    #[inline]
    fn has(&self, feature: Feature) -> bool {
        self.syntax.has(feature)
    }

    /// Whether two names that are equal but for case are the same name.
    #[inline]
    fn same_case(&self, a: Name<'_>, b: Name<'_>) -> bool {
        !self.has(Feature::CaseSensitive) || a.text == b.text
    }

    /// `stem`, with a number if the statement or a table has that name.
    fn fresh_name(&mut self, stem: &'a str) -> Name<'a> {
        if self.words.is_empty() {
            self.words
                .extend(self.text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').map(Name::new));
        }
        let mut name = Name::new(stem);
        while self.session.table(&[name]).is_some() || !self.words.insert(name) {
            self.names_made += 1;
            name = Name::new(self.arena.format(format_args!("{stem}_{}", self.names_made + 1)));
        }
        name
    }

    /// Counts text that is bound once more.
    fn repeat(&mut self, length: usize, span: Span) -> Result<()> {
        self.repeated += length;
        if self.repeated > MAX_REPEATED {
            return Err(Code::Limit.at(span, "this statement is too large once its definitions are written out"));
        }
        Ok(())
    }

    fn pending_call(&self, name: Name<'a>, args: &'a [ExprRef<'a>], span: Span) -> Call<'a> {
        let mut call = Call::new(self.arena, (&self.session.dialect, self.session.semantics), name, args, span);
        call.types = TypeReader::Parse(crate::parser::read_type);
        call
    }

    /// Applies one of the dialect's functions or operators.
    fn apply(&self, name: &'static str, args: &[ExprRef<'a>], span: Span) -> Result<ExprRef<'a>> {
        self.pending_call(Name::new(name), self.arena.slice(args), span).resolve()
    }

    fn coerce(&self, value: ExprRef<'a>, ty: Type<'a>) -> ExprRef<'a> {
        self.pending_call(Name::new(""), &[], value.span).coerce(value, ty)
    }

    fn coerce_query(&self, query: &'a ir::Query<'a>, types: &[Type<'a>]) -> &'a ir::Query<'a> {
        query.coerced(self.arena, types, &|value, ty| self.coerce(value, ty))
    }

    /// The type that all of these convert to. `what` names them in the error.
    fn common_type(&self, types: impl Iterator<Item = Type<'a>> + Clone, what: &str, span: Span) -> Result<Type<'a>> {
        self.pending_call(Name::new(""), &[], span).common_type(types.clone()).ok_or_else(|| {
            let mut names: Vec<_> = types.filter(|&ty| ty != Type::Null).map(|ty| ty.to_string()).collect();
            names.sort();
            names.dedup();
            Code::WrongType
                .at(span, format!("{what} have no common type: {}", names.join(", ")))
                .help("cast them to one type")
        })
    }

    /// Runs `bind` with a scope of its own, and gives the scope back.
    fn in_scope<T>(&mut self, scope: Scope<'a>, bind: impl FnOnce(&mut Self) -> Result<T>) -> Result<(T, Scope<'a>)> {
        self.scopes.push(scope);
        let result = bind(self);
        let scope = self.scopes.pop().unwrap_or_default();
        Ok((result?, scope))
    }

    fn scope(&mut self) -> &mut Scope<'a> {
        self.scopes.last_mut().expect("expressions are bound inside a scope")
    }
}

fn needs_schema(span: Span, message: impl Into<String>) -> Box<Diagnostic> {
    Code::NeedsSchema.at(span, message).help("pass the tables' DDL with `--schema`")
}
