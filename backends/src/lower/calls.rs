//! Finds a target's form of an expression: its own rule, a recipe, one of its functions, or simpler operations.

use dialects::function::{Call, TypeReader, Writable};
use dialects::recipe::{Precedence, TokenKind};
use dialects::spelling::Spellings;
use ir::op::{CollectionOp, JsonOp, LogicOp, NumberOp, TextOp, TimeOp};
use ir::{Aggregate, Arena, Column, Diagnostic, Expr, ExprKind, ExprRef, Literal, Name, OnError, Op, Result, Type};

use super::Lowering;
use crate::decompose::aggregate::has_maps;
use crate::decompose::decompose;
use crate::sql::Sql;

type Rule = for<'a> fn(&mut Lowering<'a>, ExprRef<'a>) -> Result<Sql<'a>>;
type RuleOf<T> = for<'a> fn(&mut Lowering<'a>, T, ExprRef<'a>) -> Result<Sql<'a>>;

/// How a target writes each kind of expression. A rule uses [`Lowering::expr`] for the arguments, and leaves what is
/// not a hard case to [`Lowering::by_table`].
pub struct Rules {
    pub spellings: &'static std::sync::LazyLock<Spellings>,
    pub literal: for<'a> fn(&mut Lowering<'a>, Literal<'a>, ExprRef<'a>) -> Result<Sql<'a>>,
    pub cast: Rule,
    pub field: for<'a> fn(&mut Lowering<'a>, ExprRef<'a>, Name<'a>) -> Result<Sql<'a>>,
    /// The flag says whether there is an operand.
    pub case: for<'a> fn(&mut Lowering<'a>, ExprRef<'a>, bool) -> Result<Sql<'a>>,
    pub subquery: Rule,
    pub aggregate: for<'a> fn(&mut Lowering<'a>, &'a Aggregate<'a>, ExprRef<'a>) -> Result<Sql<'a>>,
    pub logic: RuleOf<LogicOp>,
    pub number: RuleOf<NumberOp>,
    pub text: RuleOf<TextOp>,
    pub time: RuleOf<TimeOp>,
    pub collection: RuleOf<CollectionOp>,
    pub json: RuleOf<JsonOp>,
    pub has_lambdas: bool,
}

impl<'a> Lowering<'a> {
    /// Any expression but a column.
    pub(super) fn by_rules(&mut self, expr: ExprRef<'a>) -> Result<Sql<'a>> {
        let rules = self.target.rules();
        match expr.kind {
            ExprKind::Literal(value) => (rules.literal)(self, value, expr),
            ExprKind::Template { text, quoted: true } => self.string(text),
            ExprKind::Template { text, .. } => Ok(Sql::exact(self.arena, text)),
            ExprKind::Pattern(pattern) => self.string(self.arena.str(&self.dialect.semantics().pattern_text(pattern))),
            // A `CHAR` is plain text here: the source has made its padding an operation.
            ExprKind::Cast { .. }
                if matches!(
                    (expr.args[0].ty, expr.ty),
                    (Type::Char(_), Type::String) | (Type::String, Type::Char(_))
                ) =>
            {
                Ok(self.expr(expr.args[0])?.typed(Type::String))
            }
            ExprKind::Cast { .. } => {
                if let own @ Type::Own(_) = expr.args[0].ty {
                    self.type_name(own)?;
                }
                (rules.cast)(self, expr)
            }
            ExprKind::Field(name) => (rules.field)(self, expr, name),
            ExprKind::Case { operand } => (rules.case)(self, expr, operand),
            ExprKind::Subquery(..) => (rules.subquery)(self, expr),
            ExprKind::Aggregate(aggregate) => (rules.aggregate)(self, aggregate, expr),
            ExprKind::Call { op, .. } => match op {
                Op::Logic(op) if op.compares() && !self.capabilities.compares_maps && has_maps(expr.args[0].ty) => {
                    Err(self.refuse(expr, format!("{} cannot compare maps", self.dialect.engine)))
                }
                Op::Logic(op) => (rules.logic)(self, op, expr),
                Op::Number(op) => (rules.number)(self, op, expr),
                Op::Text(op) => (rules.text)(self, op, expr),
                Op::Time(op) => (rules.time)(self, op, expr),
                Op::Collection(op) => (rules.collection)(self, op, expr),
                Op::Json(op) => (rules.json)(self, op, expr),
                Op::Aggregate(_) | Op::Own(_) => self.by_table(op, expr),
            },
            ExprKind::Lambda(parameters) if rules.has_lambdas => self.lambda(parameters, expr.args[0]),
            ExprKind::Lambda(_) => {
                Err(self.refuse_at(expr.span, "a lambda", format!("{} SQL has no lambdas", self.dialect.engine)))
            }
            ExprKind::Column(_) => self.expr(expr),
        }
    }

    fn lambda(&mut self, parameters: &'a [Column<'a>], body: ExprRef<'a>) -> Result<Sql<'a>> {
        let names = if let [only] = parameters { self.identifier(only.name)? } else { self.column_list(parameters)? };
        let body = self.expr(body)?;
        Ok(self.builder().child(&names).token(TokenKind::Operator, "->").child(&body).finish(Precedence::Or))
    }

    /// Writes a call by the first of the target's recipes that fits it, else as the target's function that means the
    /// same, else in simpler operations. Of an aggregate it writes only the name and the arguments.
    pub fn by_table(&mut self, op: impl Into<Op>, call: ExprRef<'a>) -> Result<Sql<'a>> {
        let op = op.into();
        let recipes = self.target.rules().spellings.of(op);
        let mut since = None;
        for entry in recipes.iter().filter(|entry| entry.row.fits(call)) {
            if self.since(entry.row.since) {
                let recipe = entry.form().map_err(|why| self.refuse(call, why))?;
                let args = self.exprs(call.args)?;
                return self.fill(recipe, args, call.ty);
            }
            since = since.or(entry.form().ok().map(|_| entry.row.since));
        }
        if let Some(sql) = self.native(op, call)? {
            return Ok(sql);
        }
        if let Some(sql) = self.decomposed(call)? {
            return Ok(sql);
        }
        let depends_on_types = since.is_none() && !recipes.is_empty();
        if depends_on_types && call.args.iter().any(|arg| arg.ty == Type::Unknown) {
            return Err(self.needs_type(call, "the exact form differs from type to type"));
        }
        Err(self.lacks(op, call, since))
    }

    /// The call in simpler operations, if there is a shared rule for that.
    pub fn decomposed(&mut self, call: ExprRef<'a>) -> Result<Option<Sql<'a>>> {
        decompose(self, call)?.map(|simpler| self.expr(simpler)).transpose()
    }

    fn lacks(&self, op: Op, call: ExprRef<'a>, since: Option<dialects::Version>) -> Box<Diagnostic> {
        let engine = self.dialect.engine;
        let reason = match (since, dialects::reason_for(op)) {
            (Some(_), _) if engine == dialects::Engine::Presto => {
                "only Trino has the function that it needs".to_owned()
            }
            (Some(version), _) => format!("the function that it needs came with {engine} {}.{}", version.0, version.1),
            (None, Some(reason)) => reason.to_owned(),
            (None, None) => format!("{engine} has no function that computes it"),
        };
        self.refuse(call, reason)
    }

    /// The type that the target gives the alternatives of a `CASE` or a `UNION`, where that is safe to rely on.
    pub fn common_type(&self, a: Type<'a>, b: Type<'a>) -> Option<Type<'a>> {
        self.target.common_type(a, b)
    }

    /// Finds a name and arguments that the target reads back as this very call, with as few written casts as it can.
    /// Where the source fails on invalid input, a function that does not fail is the second choice.
    pub fn native(&mut self, op: impl Into<Op>, call: ExprRef<'a>) -> Result<Option<Sql<'a>>> {
        self.find_native(op.into(), call, &[Expr::uncoerced, Expr::unwidened, |arg| arg])
    }

    /// Like [`Lowering::native`], if the target makes all the implicit casts by itself.
    pub fn native_unconverted(&mut self, op: impl Into<Op>, call: ExprRef<'a>) -> Result<Option<Sql<'a>>> {
        self.find_native(op.into(), call, &[Expr::uncoerced])
    }

    /// Tries the arguments in each of `forms`, which leave out more casts first.
    fn find_native(
        &mut self,
        op: Op,
        call: ExprRef<'a>,
        forms: &[fn(ExprRef<'a>) -> ExprRef<'a>],
    ) -> Result<Option<Sql<'a>>> {
        let (arena, dialect, semantics) = (self.arena, self.dialect, self.dialect.semantics());
        let rows = semantics.functions().writing(op).iter().filter(|entry| entry.row.is_in(dialect));
        let spelling = match call.kind {
            ExprKind::Call { spelling, .. } | ExprKind::Aggregate(&Aggregate { spelling, .. }) => spelling,
            _ => "",
        };
        let every =
            || rows.clone().flat_map(|entry: &'static Writable| entry.row.names().map(move |name| (entry, name)));
        let is_spelled = |&(_, name): &(&Writable, &str)| name.eq_ignore_ascii_case(spelling);
        let as_text = |arg: ExprRef<'a>| match arg.pattern() {
            Some(pattern) => arena.alloc(arena.string(arena.str(&semantics.pattern_text(pattern))).at(arg.span)),
            None => arg,
        };
        // Several functions can share an own operation, and then only the name tells them apart.
        let is_named = matches!(op, Op::Own(_)) && every().any(|named| is_spelled(&named));
        let stem = |name: &str| name.to_ascii_lowercase().trim_start_matches("try_").to_owned();
        let stands_in =
            |named: &(&Writable, &str)| !is_spelled(named) && (!is_named || stem(named.1) == stem(spelling));
        let mut found = None;
        'rows: for (entry, name) in every().filter(is_spelled).chain(every().filter(stands_in)) {
            let written = entry.row.written_arguments(arena, call);
            if !entry.row.takes(written.len()) {
                continue;
            }
            let written = mapped(arena, written, as_text);
            let mut tried: Option<&[ExprRef<'a>]> = None;
            for &form in forms {
                let args = mapped(arena, written, form);
                if tried.replace(args).is_some_and(|tried| tried.iter().zip(args).all(|(a, b)| std::ptr::eq(*a, *b))) {
                    continue;
                }
                let mut pending = Call::new(arena, (dialect, semantics), Name::new(name), args, call.span);
                pending.within_group = call.aggregate().map_or(&[], |aggregate| aggregate.within_group);
                pending.types = TypeReader::Known(call.ty);
                let Ok(held) = pending.resolve() else { continue };
                let read = if held.ty == call.ty { held } else { held.uncoerced() };
                if is_same_call(read, call) {
                    let is_exact = on_error(read) == on_error(call);
                    if is_exact || (call.raises() && found.is_none()) {
                        found = Some((entry, name, args, held.ty));
                    }
                    if is_exact {
                        break 'rows;
                    }
                }
            }
        }
        let Some((entry, name, args, held)) = found else { return Ok(None) };
        let args = self.exprs(args)?;
        let sql = match entry.recipe() {
            Some(recipe) => self.fill(recipe, args, call.ty)?,
            None if name == "||" => self.chain("||", Precedence::Concat, args),
            None if name == "count" && args.is_empty() => self.function(name, &[Sql::exact(self.arena, "*")]),
            None => self.function(name, args),
        };
        Ok(Some(sql.typed(held)))
    }
}

/// The arguments in another form, copied only if that changes one.
fn mapped<'a>(
    arena: &'a Arena,
    args: &'a [ExprRef<'a>],
    form: impl Fn(ExprRef<'a>) -> ExprRef<'a>,
) -> &'a [ExprRef<'a>] {
    let is_plain =
        |arg: &ExprRef<'a>| !matches!(arg.kind, ExprKind::Cast { implicit: true, .. } | ExprKind::Pattern(_));
    if args.iter().all(is_plain) { args } else { arena.collect(args.iter().map(|arg| form(arg))) }
}

fn on_error(call: &Expr<'_>) -> Option<OnError> {
    match call.kind {
        ExprKind::Call { on_error, .. } | ExprKind::Aggregate(&Aggregate { on_error, .. }) => Some(on_error),
        _ => None,
    }
}

/// Whether two calls are the same on valid input, an aggregate's clauses aside.
fn is_same_call<'a>(read: ExprRef<'a>, wanted: ExprRef<'a>) -> bool {
    let head = |call: ExprRef<'a>| (call.op(), call.aggregate().map(|it| it.op), call.ty, call.args.len());
    head(read) == head(wanted) && read.args.iter().zip(wanted.args).all(|(a, b)| is_same_argument(a, b))
}

/// A conversion that cannot fail is the same whatever it would do on failing.
fn is_same_argument<'a>(read: ExprRef<'a>, wanted: ExprRef<'a>) -> bool {
    match (read.kind, wanted.kind) {
        (ExprKind::Cast { .. }, ExprKind::Cast { .. })
            if read.ty == wanted.ty && !ir::cast_may_fail(wanted.args[0].ty, wanted.ty) =>
        {
            read.args[0].same_as(wanted.args[0])
        }
        _ => read.same_as(wanted),
    }
}
