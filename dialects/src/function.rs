//! An engine's functions and operators, one table row each. A row says how a call is typed and which canonical
//! operation it is, and it is also how that operation is written for the engine.

use std::sync::OnceLock;

use ir::{
    Aggregate, Arena, CastError, Code, Diagnostic, Expr, ExprKind, ExprRef, Name, OnError, Op, Result, Span, Type,
};
use rustc_hash::FxHashMap;

use crate::recipe::Recipe;
use crate::{Dialect, Semantics, Settings, Version};

/// What a parameter takes. An argument of unknown type always passes.
#[derive(Clone, Copy, Debug)]
pub enum Param {
    Any,
    /// This type, or one that the engine converts to it unasked.
    Is(Type<'static>),
    /// Any of these as it is, or else what converts to the first that it can.
    OneOf(&'static [Type<'static>]),
    /// Any number as it is; text converts.
    Numeric,
    Integral,
    Array,
    Map,
    /// Converted to the common type of all the `Common` arguments.
    Common,
    Lambda,
}

pub const BOOLEAN: Param = Param::Is(Type::Boolean);
pub const INT: Param = Param::Is(Type::Int);
pub const BIGINT: Param = Param::Is(Type::BigInt);
pub const DOUBLE: Param = Param::Is(Type::Double);
pub const STRING: Param = Param::Is(Type::String);
pub const BINARY: Param = Param::Is(Type::Binary);
pub const DATE: Param = Param::Is(Type::Date);
pub const TIMESTAMP: Param = Param::Is(Type::TIMESTAMP);

#[derive(Clone, Copy)]
pub enum Returns {
    Is(Type<'static>),
    /// The type of this argument, after coercion.
    Arg(usize),
    With(for<'a> fn(&Call<'a>) -> Type<'a>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Nulls {
    Possible,
    FromArguments,
    Never,
}

type Read = for<'a> fn(Call<'a>) -> Result<ExprRef<'a>>;
type Unread = for<'a> fn(&'a Arena, ExprRef<'a>) -> Vec<ExprRef<'a>>;
/// Gives the types of a lambda's parameters from the arguments before it and the number of parameters written.
type LambdaTypes = for<'a> fn(&[ExprRef<'a>], usize) -> Option<Vec<Type<'a>>>;

#[derive(Clone, Copy)]
pub struct Function {
    names: &'static str,
    pub op: Op,
    params: &'static [Param],
    required: usize,
    repeats: bool,
    returns: Returns,
    nulls: Nulls,
    /// `None` follows the ANSI setting.
    on_error: Option<OnError>,
    when: Option<fn(&Call<'_>) -> bool>,
    read: Option<Read>,
    unread: Option<Unread>,
    lambda: Option<LambdaTypes>,
    written: Option<&'static str>,
    widened: Option<Type<'static>>,
    versions: crate::own::Versions,
    /// Why no other engine has an exact form of it.
    pub reason: Option<&'static str>,
}

/// The rows of one family of functions.
pub type Tables = &'static [&'static [Function]];

/// A row. `names` are in lower case and separated by commas.
pub const fn function(names: &'static str, op: Op, params: &'static [Param], returns: Returns) -> Function {
    Function {
        names,
        op,
        params,
        required: params.len(),
        repeats: false,
        returns,
        nulls: Nulls::Possible,
        on_error: Some(OnError::Lenient),
        when: None,
        read: None,
        unread: None,
        lambda: None,
        written: None,
        widened: None,
        versions: crate::own::ALWAYS,
        reason: None,
    }
}

impl Function {
    /// Only the first `count` parameters are required.
    pub const fn requires(self, count: usize) -> Self {
        Function { required: count, ..self }
    }

    /// The last parameter repeats.
    pub const fn repeats(self) -> Self {
        Function { repeats: true, ..self }
    }

    /// From this version on.
    pub const fn since(self, version: Version) -> Self {
        Function { versions: (version, self.versions.1), ..self }
    }

    /// Only before this version.
    pub const fn before(self, version: Version) -> Self {
        Function { versions: (self.versions.0, version), ..self }
    }

    pub fn is_in(&self, dialect: &Dialect) -> bool {
        (self.versions.0..self.versions.1).contains(&dialect.version)
    }

    /// The reason of a refusal, for a target that gives none of its own.
    pub const fn because(self, reason: &'static str) -> Self {
        Function { reason: Some(reason), ..self }
    }

    /// The engine holds the result in this type, which is wider than the one that the operation always has.
    pub const fn widened(self, ty: Type<'static>) -> Self {
        Function { widened: Some(ty), ..self }
    }

    /// The result is NULL only if an argument is.
    pub const fn total(self) -> Self {
        Function { nulls: Nulls::FromArguments, ..self }
    }

    pub const fn never_null(self) -> Self {
        Function { nulls: Nulls::Never, ..self }
    }

    pub const fn on_error(self, on_error: OnError) -> Self {
        Function { on_error: Some(on_error), ..self }
    }

    /// Invalid input fails the statement in ANSI mode, and is treated leniently otherwise.
    pub const fn ansi(self) -> Self {
        Function { on_error: None, ..self }
    }

    /// This overload applies only if the test passes on the arguments as written, and then before plain ones.
    pub const fn when(self, test: fn(&Call<'_>) -> bool) -> Self {
        Function { when: Some(test), ..self }
    }

    /// A hard case: `read` builds the expression from the coerced arguments, usually ending in [`Call::finish`].
    pub const fn read(self, read: Read) -> Self {
        Function { read: Some(read), ..self }
    }

    /// Gives the arguments to write, where `read` leaves the operation with other ones.
    pub const fn unread(self, unread: Unread) -> Self {
        Function { unread: Some(unread), ..self }
    }

    /// The arguments with which this row writes `call`.
    pub fn written_arguments<'a>(&self, arena: &'a Arena, call: ExprRef<'a>) -> &'a [ExprRef<'a>] {
        self.unread.map_or(call.args, |unread| arena.slice(&unread(arena, call)))
    }

    pub const fn lambda(self, types: LambdaTypes) -> Self {
        Function { lambda: Some(types), ..self }
    }

    /// How a call is written, as a [`Recipe`], if not as `name(arguments)`.
    pub const fn written(self, recipe: &'static str) -> Self {
        Function { written: Some(recipe), ..self }
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.names.split(',').map(str::trim)
    }

    pub fn takes(&self, count: usize) -> bool {
        count >= self.required && (self.repeats || count <= self.params.len())
    }

    pub fn lambda_types<'a>(&self, before: &[ExprRef<'a>], count: usize) -> Option<Vec<Type<'a>>> {
        self.lambda?(before, count)
    }

    pub fn param(&self, position: usize) -> Param {
        self.params[position.min(self.params.len() - 1)]
    }

    pub fn signature(&self, name: &str) -> String {
        let describe = |(position, param): (usize, &Param)| {
            let text = match param {
                Param::Is(ty) => ty.to_string(),
                Param::OneOf(types) => types.iter().map(Type::to_string).collect::<Vec<_>>().join(" | "),
                Param::Common => "T".to_owned(),
                other => format!("{other:?}").to_lowercase(),
            };
            if position < self.required { text } else { format!("[{text}]") }
        };
        let params: Vec<_> = self.params.iter().enumerate().map(describe).collect();
        format!("{name}({}{})", params.join(", "), if self.repeats { ", ..." } else { "" })
    }

    /// The numbers of arguments that tell its forms apart.
    pub fn arities(&self) -> std::ops::RangeInclusive<usize> {
        self.required..=self.params.len() + usize::from(self.repeats)
    }

    /// The type of the result, if it does not depend on the arguments.
    pub fn fixed_type(&self) -> Option<Type<'static>> {
        self.widened.or(if let Returns::Is(ty) = self.returns { Some(ty) } else { None })
    }

    /// The text of a call with these arguments.
    pub fn call_text(&self, name: &str, args: &[&str]) -> String {
        let Some(recipe) = self.written else { return format!("{name}({})", args.join(", ")) };
        (0..=args.len()).rev().fold(recipe.to_owned(), |text, position| {
            let text = text.replace(&format!("${position}*"), &args[position..].join(", "));
            args.get(position).map_or(text.clone(), |arg| text.replace(&format!("${position}"), arg))
        })
    }
}

/// An engine's rows, indexed for reading and for writing.
pub struct Functions {
    by_name: FxHashMap<Name<'static>, Vec<&'static Function>>,
    rows: &'static [Tables],
    by_op: OnceLock<FxHashMap<Op, Vec<Writable>>>,
}

/// A row that stands for an operation.
pub struct Writable {
    pub row: &'static Function,
    recipe: OnceLock<Recipe>,
}

impl Writable {
    /// `None` if it is written as a plain call.
    pub fn recipe(&self) -> Option<&Recipe> {
        self.row.written.map(|text| self.recipe.get_or_init(|| Recipe::parse(text)))
    }
}

impl Functions {
    pub fn new(rows: &'static [Tables]) -> Functions {
        let mut by_name = FxHashMap::<_, Vec<_>>::with_capacity_and_hasher(512, Default::default());
        for row in rows.iter().copied().flatten().copied().flatten() {
            for name in row.names() {
                let overloads = by_name.entry(Name::new(name)).or_default();
                let guarded = overloads.partition_point(|known: &&Function| known.when.is_some());
                overloads.insert(if row.when.is_some() { guarded } else { overloads.len() }, row);
            }
        }
        Functions { by_name, rows, by_op: OnceLock::new() }
    }

    pub fn named<'a>(&'a self, name: Name<'a>) -> &'a [&'static Function] {
        let by_name: &FxHashMap<Name<'a>, _> = &self.by_name;
        by_name.get(&name).map_or(&[], Vec::as_slice)
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.by_name.keys().map(|name| name.text)
    }

    pub fn rows(&self) -> impl Iterator<Item = &'static Function> {
        self.rows.iter().copied().flatten().copied().flatten()
    }

    /// The rows that stand for `op`.
    pub fn writing(&self, op: Op) -> &[Writable] {
        let by_op = self.by_op.get_or_init(|| {
            let mut by_op = FxHashMap::<_, Vec<_>>::default();
            for row in self.rows() {
                by_op.entry(row.op).or_default().push(Writable { row, recipe: OnceLock::new() });
            }
            by_op
        });
        by_op.get(&op).map_or(&[], Vec::as_slice)
    }
}

/// One call on its way to becoming an expression.
#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub arena: &'a Arena,
    pub dialect: &'a Dialect,
    pub semantics: &'static dyn Semantics,
    /// As the author spelled it.
    pub name: Name<'a>,
    pub args: &'a [ExprRef<'a>],
    pub span: Span,
    pub within_group: &'a [ir::SortKey<'a>],
    pub types: TypeReader<'a>,
    row: &'static Function,
}

/// How a call learns the type that one of its arguments spells out, as in `from_json`.
#[derive(Clone, Copy)]
pub enum TypeReader<'a> {
    Parse(fn(&Call<'a>, &'a str) -> Option<Type<'a>>),
    /// A backend has no parser, but it knows what it wrote.
    Known(Type<'a>),
}

static UNRESOLVED: Function = function("", Op::Own(""), &[], Returns::Is(Type::Unknown));

impl<'a> Call<'a> {
    pub fn new(
        arena: &'a Arena,
        (dialect, semantics): (&'a Dialect, &'static dyn Semantics),
        name: Name<'a>,
        args: &'a [ExprRef<'a>],
        span: Span,
    ) -> Call<'a> {
        Call {
            arena,
            dialect,
            semantics,
            name,
            args,
            span,
            within_group: &[],
            types: TypeReader::Known(Type::Unknown),
            row: &UNRESOLVED,
        }
    }

    /// Picks the overload, coerces the arguments and builds the expression.
    pub fn resolve(self) -> Result<ExprRef<'a>> {
        let overloads = self.semantics.functions().named(self.name);
        for &row in overloads {
            if !row.takes(self.args.len()) || !row.is_in(self.dialect) || row.when.is_some_and(|test| !test(&self)) {
                continue;
            }
            if let Some(call) = (Call { row, ..self }).coerce_arguments() {
                let value = row.read.map_or_else(|| Ok(call.finish()), |read| read(call))?;
                return Ok(row.widened.map_or(value, |ty| self.arena.coerce(value, ty, CastError::Lenient)));
            }
        }
        let may_fit = |row: &&Function| row.is_in(self.dialect) && row.takes(self.args.len());
        if self.args.iter().any(|arg| arg.ty == Type::Unknown)
            && overloads.iter().filter(|row| may_fit(row)).count() > 1
        {
            let message = format!("which `{}` this is depends on the types of its arguments", self.name);
            return Err(Code::NeedsSchema.at(self.span, message).help("pass the tables' DDL with `--schema`"));
        }
        Err(if overloads.iter().any(|row| row.is_in(self.dialect)) { self.mismatch() } else { self.unknown() })
    }

    /// Like [`Call::delegate`], for a part of the result: it has no place in the source.
    pub fn part(self, name: &'static str, args: &[ExprRef<'a>]) -> Result<ExprRef<'a>> {
        Ok(self.arena.alloc(self.delegate(name, args)?.at(Span::NONE)))
    }

    /// Reads a call of another function of the same engine in this call's place.
    pub fn delegate(self, name: &'static str, args: &[ExprRef<'a>]) -> Result<ExprRef<'a>> {
        Call { name: Name::new(name), ..self.with_args(args) }.resolve()
    }

    fn coerce_arguments(self) -> Option<Self> {
        let positions = || self.args.iter().enumerate().map(|(position, &arg)| (self.row.param(position), arg));
        let is_common = |(param, arg): (Param, ExprRef<'a>)| matches!(param, Param::Common).then_some(arg.ty);
        let common = self.common_type(positions().filter_map(is_common))?;
        let wanted = |(param, arg): (Param, ExprRef<'a>)| match param {
            Param::Common => Some(common),
            Param::Lambda => matches!(arg.kind, ExprKind::Lambda(_)).then_some(arg.ty),
            _ => self.semantics.parameter_type(self.dialect, param, arg.ty),
        };
        let mut args = self.arena.list(self.args.len());
        for (param, arg) in positions() {
            args.push(self.coerce(arg, wanted((param, arg))?));
        }
        Some(Call { args: args.into_bump_slice(), ..self })
    }

    pub fn settings(&self) -> &'a Settings {
        &self.dialect.settings
    }

    /// Whether the source is this version or a later one.
    pub fn since(&self, version: Version) -> bool {
        self.dialect.since(version)
    }

    /// Reads a type, or a list of columns as a struct.
    pub fn read_type(&self, text: &'a str) -> Option<Type<'a>> {
        match self.types {
            TypeReader::Parse(parse) => parse(self, text),
            TypeReader::Known(ty) => Some(ty),
        }
    }

    /// The type of an argument.
    pub fn ty(&self, position: usize) -> Type<'a> {
        self.args[position].ty
    }

    /// Whether the call was made by this name, given in lower case.
    pub fn is_named(&self, name: &str) -> bool {
        self.name.text.eq_ignore_ascii_case(name)
    }

    pub fn with_args(self, args: &[ExprRef<'a>]) -> Self {
        Call { args: self.arena.slice(args), ..self }
    }

    /// An implicit cast, if one is needed.
    pub fn coerce(&self, value: ExprRef<'a>, ty: Type<'a>) -> ExprRef<'a> {
        if value.ty == ty { value } else { self.semantics.coerce(self, value, ty) }
    }

    /// A written cast of the first argument.
    pub fn cast(self, ty: Type<'a>, on_error: CastError) -> Result<ExprRef<'a>> {
        let value = self.args[0];
        if !self.semantics.can_cast(value.ty, ty) {
            return Err(self.invalid(format!("{} cannot cast {} to {ty}", self.dialect.engine, value.ty)));
        }
        let cast = Expr::new(ExprKind::Cast { implicit: false, on_error }, &self.args[..1], ty).at(self.span);
        Ok(self.arena.alloc(cast.nullable_if(value.nullable || ir::cast_may_fail(value.ty, ty))))
    }

    /// The call with every argument as `ty`.
    pub fn coerce_all(self, ty: Type<'a>) -> Self {
        Call { args: self.arena.collect(self.args.iter().map(|arg| self.coerce(arg, ty))), ..self }
    }

    /// The type that a `CASE` over these would have.
    pub fn common_type(&self, types: impl IntoIterator<Item = Type<'a>>) -> Option<Type<'a>> {
        // Text goes first: it is common to types that have nothing else in common.
        let mut common = Some(Type::Null);
        let mut has_text = false;
        let mut all = self.arena.list(0);
        for ty in types {
            has_text |= ty == Type::String;
            all.push(ty);
        }
        for ty in has_text.then_some(Type::String).into_iter().chain(all) {
            common = self.semantics.common_type((self.arena, self.dialect), common?, ty);
        }
        common
    }

    /// The row's operation on the current arguments, with the row's result type.
    pub fn finish(self) -> ExprRef<'a> {
        self.finish_as(self.row.op, self.result_type())
    }

    pub fn result_type(&self) -> Type<'a> {
        match self.row.returns {
            Returns::Is(ty) => ty,
            Returns::Arg(position) => self.ty(position),
            Returns::With(result) => result(self),
        }
    }

    pub fn op(&self) -> Op {
        self.row.op
    }

    /// Like [`Call::finish`], with another operation or type.
    pub fn finish_as(self, op: impl Into<Op>, ty: Type<'a>) -> ExprRef<'a> {
        self.arena.alloc(self.node(op, ty))
    }

    /// Like [`Call::finish_as`], for a caller that adjusts the node.
    pub fn node(self, op: impl Into<Op>, ty: Type<'a>) -> Expr<'a> {
        let by_setting = if self.settings().ansi { OnError::Raise } else { OnError::Lenient };
        let (on_error, spelling) = (self.row.on_error.unwrap_or(by_setting), self.name.text);
        let kind = match op.into() {
            Op::Aggregate(op) => ExprKind::Aggregate(self.arena.alloc(Aggregate {
                on_error,
                spelling,
                within_group: self.within_group,
                ..Aggregate::plain(op)
            })),
            op => ExprKind::Call { op, on_error, spelling },
        };
        let nullable = match self.row.nulls {
            Nulls::Possible => true,
            Nulls::FromArguments => self.args.iter().any(|arg| arg.nullable),
            Nulls::Never => false,
        };
        Expr::new(kind, self.args, ty).at(self.span).nullable_if(nullable)
    }

    /// The engine would reject this call.
    pub fn invalid(&self, message: impl Into<String>) -> Box<Diagnostic> {
        Code::WrongType.at(self.span, message)
    }

    /// The call is valid, but the IR cannot say what it means.
    pub fn refuse(&self, reason: impl Into<String>) -> Box<Diagnostic> {
        Code::NotTranslated
            .at(self.span, format!("this call of `{}` is not translated", self.name))
            .because(reason)
            .help("rewrite the expression, or port it by hand")
    }

    /// The engine has no overload for these arguments.
    pub fn mismatch(&self) -> Box<Diagnostic> {
        let given: Vec<_> = self.args.iter().map(|arg| arg.uncoerced().ty.to_string()).collect();
        let error = self.invalid(format!("`{}` does not take ({})", self.name, given.join(", ")));
        let overloads = self.semantics.functions().named(self.name);
        if overloads.iter().all(|row| row.written.is_some()) {
            return error.help("cast the operands to types that go together");
        }
        let mut signatures: Vec<_> = overloads.iter().map(|row| row.signature(self.name.text)).collect();
        signatures.dedup();
        error.help(format!("{} has {}", self.dialect.engine, signatures.join(" and ")))
    }

    fn unknown(&self) -> Box<Diagnostic> {
        let name =
            Span { start: self.span.start, end: self.span.end.min(self.span.start + self.name.text.len() as u32) };
        let error = Code::UnknownFunction.at(name, format!("{} has no function `{}`", self.dialect, self.name));
        match ir::nearest(self.name.text, self.semantics.functions().names()) {
            None => error.help("a user-defined function cannot be translated: replace it with built-in functions"),
            near => error.suggest(near),
        }
    }
}
