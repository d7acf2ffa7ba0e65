//! Resolves names and types every expression, by the source dialect's rules.

mod call;
mod expr;
mod from;
mod grouping;
mod names;
mod pivot;
mod query;
mod scope;
mod select;
mod statement;

use dialects::{Settings, Syntax};
use dialects::function::{Call, TypeReader};
use ir::{Arena, CastError, Code, Column, ColumnId, Cte, Diagnostic, ExprRef, Name, Result, Span, Type};
use rustc_hash::FxHashMap;

use crate::session::{ChangeKind, Session};
use scope::Scope;

pub struct Binder<'a> {
    arena: &'a Arena,
    session: &'a Session<'a>,
    syntax: Syntax,
    /// The query blocks being bound, innermost last.
    scopes: Vec<Scope<'a>>,
    ctes: Vec<&'a Cte<'a>>,
    /// The parameters of the lambdas being bound.
    parameters: Vec<Column<'a>>,
    /// The lengths of the `CHAR` columns, which read and compare padded.
    padded: FxHashMap<ColumnId, u32>,
    /// For a column that repeats an earlier one of the same query, that one.
    origins: FxHashMap<ColumnId, ColumnId>,
    pub change: Option<ChangeKind>,
    pub warnings: Vec<Diagnostic>,
}

impl<'a> Binder<'a> {
    pub fn new(arena: &'a Arena, session: &'a Session<'a>) -> Self {
        Binder {
            arena,
            session,
            syntax: session.semantics.syntax(&session.dialect),
            scopes: Vec::new(),
            ctes: Vec::new(),
            parameters: Vec::new(),
            padded: FxHashMap::default(),
            origins: FxHashMap::default(),
            change: None,
            warnings: Vec::new(),
        }
    }

    fn settings(&self) -> &'a Settings {
        &self.session.dialect.settings
    }

    fn cast_error(&self) -> CastError {
        self.session.semantics.cast_error(self.settings())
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
