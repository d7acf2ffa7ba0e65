//! Lowers IR to a target's SQL. What all targets write alike is here; the rest goes through [`Target`].

mod calls;
mod ctes;
mod expr;
mod from;
mod grouping;
mod names;
mod objects;
mod query;
mod refusals;
mod select;
mod statement;
mod uses;
mod using;
mod window;
mod zone;

use dialects::recipe::{Part, Precedence, Recipe, TokenKind};
use dialects::{Capabilities, Dialect, Version};
use ir::{Arena, Assumption, Code, Diagnostic, Result, SourceText, Span, Type};

use crate::sql::{Builder, Place, Sql};
use crate::target::{OptimizerSwitch, Target};
use crate::{Backend, Options};
use names::{Binding, Frame};

pub use calls::Rules;
pub use objects::is_default_database;
pub use query::Naming;
pub use refusals::{guess_comment, guess_warning};
pub use statement::Output;
pub use uses::Use;

pub struct Lowering<'a> {
    pub arena: &'a Arena,
    /// The target.
    pub dialect: &'a Dialect,
    pub options: Options,
    pub capabilities: &'static Capabilities,
    pub diagnostics: Vec<Diagnostic>,
    target: &'static dyn Target,
    source: SourceText<'a>,
    /// How each column is written, by id.
    bindings: Vec<Option<Binding<'a>>>,
    /// The query blocks being lowered, innermost last.
    frames: Vec<Frame<'a>>,
    ctes: ctes::Ctes<'a>,
    /// Whether every column of a subquery gets a name, and whether one that got none had to be named.
    names_all: bool,
    misses_names: bool,
    /// Whether something has been written that some optimizers give up on.
    pub defeats_optimizer: bool,
    /// How many values have been written that the optimizer would get wrong.
    pub misplanned: u32,
    /// The last such value that is a field of an array: the whole, the array, and the field's name.
    pub array_field: Option<(Sql<'a>, Sql<'a>, ir::Name<'a>)>,
    /// Whether a field of a column has been computed with, and whether such fields are kept from the table's connector.
    pub computes_with_fields: bool,
    pub hides_fields: bool,
    pub in_join_condition: bool,
    /// The regular expression that was parsed last, since several rules ask about each.
    pub last_regex: std::cell::Cell<Option<(&'a str, ir::pattern::regex::Regex<'a>)>>,
    in_default_database: bool,
    /// Whether an earlier statement has turned the optimizer off.
    is_optimizer_off: bool,
    /// Bindings that an inner query replaced, to be put back after it. A rewrite may repeat a relation there.
    replaced: Vec<(ir::ColumnId, Binding<'a>)>,
    /// The statement being lowered.
    pub statement: Option<ir::StatementKind<'a>>,
    pub views: &'a crate::views::Views,
    generates_rows: Option<bool>,
    /// The time zone that tables hold their timestamps in, and the columns that hold another than the session's.
    table_zone: Option<&'a str>,
    in_other_zone: rustc_hash::FxHashSet<ir::ColumnId>,
    /// A rewrite has moved names, so each must be checked against what the target would take it for.
    careful: bool,
    /// The assumptions that a rule asked for and did not get.
    missed: std::cell::Cell<ir::Assumptions>,
    aliases_made: u32,
    /// Every word of the statement and every name made for it, gathered when first needed.
    words: Option<rustc_hash::FxHashSet<ir::Name<'a>>>,
    /// The place of the innermost expression or clause being lowered, for errors.
    span: Span,
    /// The innermost expression being lowered, and the wider type of a value that it passes on.
    parent: Option<ir::ExprRef<'a>>,
    passed_on: Option<Type<'a>>,
    /// The places of the random values that have been written.
    volatiles: rustc_hash::FxHashSet<u32>,
    /// How many more expressions may be lowered, and how many tokens one may have.
    budget: u32,
    max_size: u32,
}

impl<'a> Lowering<'a> {
    pub fn new(arena: &'a Arena, backend: &'a Backend, source: SourceText<'a>) -> Self {
        let &Backend { ref dialect, target, options, .. } = backend;
        // Recipes and aliases repeat their arguments, which multiplies when they nest.
        let max_size = (source.tokens.len() as u32).saturating_mul(200).saturating_add(500_000);
        Lowering {
            arena,
            dialect,
            options,
            capabilities: target.capabilities(dialect),
            diagnostics: Vec::new(),
            target,
            source,
            bindings: vec![None; arena.column_count()],
            frames: Vec::new(),
            ctes: ctes::Ctes::default(),
            names_all: !target.capabilities(dialect).anonymous_columns,
            misses_names: false,
            defeats_optimizer: false,
            misplanned: 0,
            array_field: None,
            computes_with_fields: false,
            hides_fields: false,
            in_join_condition: false,
            last_regex: Default::default(),
            in_default_database: backend.in_default_database,
            is_optimizer_off: backend.is_optimizer_off,
            replaced: Vec::new(),
            statement: None,
            views: &backend.views,
            generates_rows: None,
            table_zone: backend.starting_zone.as_deref(),
            in_other_zone: rustc_hash::FxHashSet::default(),
            careful: false,
            missed: Default::default(),
            aliases_made: 0,
            words: None,
            span: Span::NONE,
            parent: None,
            passed_on: None,
            volatiles: rustc_hash::FxHashSet::default(),
            budget: max_size,
            max_size,
        }
    }

    /// A fresh start for the statement, if writing it showed that it needs more care from the beginning.
    pub fn again(&self, backend: &'a Backend, output: &Output<'a>) -> Option<Self> {
        let fewer = self.target.unoptimized(self.dialect).filter(|_| self.defeats_optimizer);
        let fewer = self.optimizer_switch().map(|switch| switch.capabilities).or(fewer);
        let fewer = fewer.filter(|&fewer| !std::ptr::eq(fewer, self.capabilities));
        let must_hide = self.computes_with_fields
            && !self.hides_fields
            && matches!(output, Output::Sql(sql) if self.target.trips_on_fields(self.dialect, sql));
        (self.misses_names || fewer.is_some() || must_hide).then(|| Lowering {
            hides_fields: self.hides_fields || must_hide,
            capabilities: fewer.unwrap_or(self.capabilities),
            names_all: self.names_all || self.misses_names,
            ..Lowering::new(self.arena, backend, self.source)
        })
    }

    /// How to turn the optimizer off, if the statement needs that.
    pub fn optimizer_switch(&self) -> Option<&'static OptimizerSwitch> {
        self.target.optimizer_switch().filter(|_| self.misplanned > 0)
    }

    /// The array and the name, if `sql` is just a field of an array that has been written since `misplanned` had this
    /// value. It then no longer counts.
    pub fn take_array_field(&mut self, sql: &Sql<'a>, misplanned: u32) -> Option<(Sql<'a>, ir::Name<'a>)> {
        let (_, array, name) =
            self.array_field.take_if(|field| self.misplanned > misplanned && field.0.size == sql.size)?;
        self.misplanned -= 1;
        Some((array, name))
    }

    /// Whether the block being lowered is inside no other.
    pub fn is_outermost(&self) -> bool {
        self.frames.len() == 1
    }

    pub fn assumes(&self, assumption: Assumption) -> bool {
        let holds = self.options.assumptions.contains(assumption);
        if !holds {
            let mut missed = self.missed.get();
            missed.insert(assumption);
            self.missed.set(missed);
        }
        holds
    }

    /// Whether the target is this version or a later one.
    pub fn since(&self, version: Version) -> bool {
        self.dialect.version >= version
    }

    pub fn builder(&self) -> Builder<'a> {
        Builder::new(self.arena, 8)
    }

    /// The place of the innermost expression, clause or statement being lowered.
    pub fn span(&self) -> Span {
        self.span
    }

    /// The author's text at a span.
    pub fn source_text(&self, span: Span) -> &'a str {
        self.source.text.get(span.range()).unwrap_or_default()
    }

    /// An integer constant.
    pub fn integer(&self, value: i64) -> Sql<'a> {
        // Its minus is an operator on Hive and Presto, and the digits alone are no BIGINT.
        if value == i64::MIN && matches!(self.dialect.engine, dialects::Engine::Hive | dialects::Engine::Presto) {
            return Sql::exact(self.arena, "(-9223372036854775807 - 1)").typed(Type::BigInt);
        }
        Sql::exact(self.arena, self.arena.format(format_args!("{value}"))).typed(self.arena.integer(value).ty)
    }

    /// `X'00FF'`.
    pub fn bytes(&self, bytes: &[u8]) -> Sql<'a> {
        let digits: Vec<_> = bytes.iter().map(|byte| format!("{byte:02X}")).collect();
        Sql::exact(self.arena, self.arena.format(format_args!("X'{}'", digits.concat())))
    }

    /// A word that follows the author's letter case, such as a unit of time.
    pub fn keyword(&self, word: &'a str) -> Sql<'a> {
        Sql::keyword(self.arena, word)
    }

    pub fn type_name(&self, ty: Type<'a>) -> Result<Sql<'a>> {
        self.target.type_name(self, ty)
    }

    /// The target's own `CAST`, with whatever the target makes it mean.
    pub fn plain_cast(&self, value: Sql<'a>, ty: Type<'a>) -> Result<Sql<'a>> {
        Ok(sql!(self, "CAST($0 AS $1)", value, self.type_name(ty)?)?.typed(ty))
    }

    /// The target's own `TRY_CAST`.
    pub fn try_cast(&self, value: Sql<'a>, ty: Type<'a>) -> Result<Sql<'a>> {
        Ok(sql!(self, "TRY_CAST($0 AS $1)", value, self.type_name(ty)?)?.typed(ty))
    }

    /// `name(args)`.
    pub fn function(&self, name: &'a str, args: &[Sql<'a>]) -> Sql<'a> {
        Builder::new(self.arena, 2 * args.len() + 3).token(TokenKind::Function, name).open().list(args).close().atom()
    }

    /// The operands with an associative operator, such as `AND` or `||`, between them.
    pub fn chain(&self, operator: &'static str, precedence: Precedence, operands: &[Sql<'a>]) -> Sql<'a> {
        if let [only] = operands {
            return *only;
        }
        let kind = if precedence <= Precedence::And { TokenKind::Keyword } else { TokenKind::Operator };
        let mut chain = Builder::new(self.arena, 2 * operands.len());
        for (position, operand) in operands.iter().enumerate() {
            if position > 0 {
                chain.token(kind, operator);
            }
            let needs =
                if operand.precedence == precedence && position == 0 { precedence } else { precedence.operand(false) };
            chain.operand(operand, needs);
        }
        chain.finish(precedence)
    }

    /// Fills a recipe's holes. `ty` is what `$T` stands for.
    pub fn fill(&self, recipe: &Recipe, args: &[Sql<'a>], ty: Type<'a>) -> Result<Sql<'a>> {
        let is_repeated = |position: usize| recipe.repeated >> position.min(63) & 1 == 1;
        if recipe.repeated != 0
            && let Some((_, arg)) =
                args.iter().enumerate().find(|(position, arg)| arg.volatile && is_repeated(*position))
        {
            return Err(self.evaluated_twice(arg.place.span));
        }
        let mut sql = Builder::new(self.arena, recipe.parts.len());
        let mut negation = None;
        for (index, part) in recipe.parts.iter().enumerate() {
            if recipe.negation == Some(index) {
                negation = u16::try_from(sql.len()).ok();
            }
            match *part {
                Part::Token(kind, text) => sql.token(kind, text),
                Part::Argument { position, needs } => {
                    let arg = args
                        .get(position)
                        .ok_or_else(|| self.refuse_at(self.span, "this call", "it has too few arguments"))?;
                    // `CAST((a + b) AS T)` has no use for the author's parentheses.
                    let is_delimited = needs == Precedence::Or && index == 2 && recipe.parts.len() > 4;
                    if arg.parenthesized && is_delimited && matches!(recipe.parts[1], Part::Token(_, "(")) {
                        sql.child(&Sql { pieces: &arg.pieces[1..2], ..*arg })
                    } else {
                        sql.operand(arg, needs)
                    }
                }
                Part::Arguments { from } => sql.list(args.get(from..).unwrap_or_default()),
                Part::ResultType => sql.child(&self.type_name(ty)?),
            };
        }
        let sql = sql.finish(recipe.precedence);
        if sql.size > self.max_size {
            return Err(self.too_large());
        }
        let mut spans = args.iter().map(|arg| arg.place.span).filter(|span| !span.is_none());
        let span = spans.next().filter(|&first| spans.all(|span| span == first)).unwrap_or_default();
        Ok(Sql { negation, place: Place { span, borrowed: true }, ..sql })
    }

    /// Names the assumptions that may shorten a translation of this many bytes, if guards have made it long.
    pub fn note_length(&mut self, span: Span, length: usize) {
        const TOLERATED_GROWTH: usize = 400;
        if length < self.source.text.len() + TOLERATED_GROWTH.max(self.source.text.len() / 2) {
            return;
        }
        let missed = Assumption::ALL.iter().filter(|&&assumption| self.missed.get().contains(assumption));
        let names = missed.map(|assumption| assumption.name()).collect::<Vec<_>>().join(", ");
        if !names.is_empty() {
            let message = format!("guards make this long; `--assume` may remove some, if the data allows: {names}");
            self.diagnostics.push(*Code::Lengthy.at(span, message));
        }
    }

    /// Notes that something which cannot change rows is left out.
    pub fn note_dropped(&mut self, span: Span, what: &str) {
        let message = format!("left out {what}: {} has no use for it, and it cannot change rows", self.dialect.engine);
        self.diagnostics.push(*Code::Dropped.at(span, message));
    }
}
