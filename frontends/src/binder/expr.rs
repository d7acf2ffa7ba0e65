//! Binds expressions.

use dialects::Feature;
use ir::op::{Comparison, LogicOp};
use ir::{Code, Expr, ExprKind, ExprRef, Name, OnError, Result, Span, Traits, Type, ViaKind};

use super::Binder;
use super::scope::Aliases;
use crate::ast::{self, Kind};

/// Aliases and types share their parts, so a short statement can stand for a huge one.
const MAX_NODES: u32 = 20_000_000;
const MAX_TYPE_SIZE: usize = 10_000;

impl<'a> Binder<'a> {
    pub(super) fn expr(&mut self, expr: &ast::Expr<'a>) -> Result<ExprRef<'a>> {
        let value = self.predicate(expr, false)?;
        Ok(if value.traits.has(Traits::SUBQUERY) && self.has(Feature::TwoValuedIn) {
            self.as_value(value, false)
        } else {
            value
        })
    }

    /// An expression in a place where false and NULL may come to the same. With `in_filter` they do.
    fn predicate(&mut self, expr: &ast::Expr<'a>, in_filter: bool) -> Result<ExprRef<'a>> {
        let value = match expr.kind {
            Kind::Constant(constant) => constant,
            Kind::Name(parts) => self.name(parts, expr.span)?,
            _ => ir::deeper(|| self.compound(expr, in_filter))?,
        };
        // A grouping set makes a key NULL, whatever the key's own expression could give.
        let nullable = value.nullable
            || (value.traits.has(Traits::COLUMN) && value.aggregate().is_none() && self.scope().has_grouping_sets);
        if value.place() == expr.span && expr.parens == 0 && nullable == value.nullable {
            return Ok(value);
        }
        Ok(self.arena.alloc(match value.via {
            Some(via) => Expr { via: Some(self.arena.alloc(ir::Via { span: expr.span, ..*via })), nullable, ..*value },
            None => Expr { span: expr.span, parens: expr.parens, nullable, ..*value },
        }))
    }

    pub(super) fn exprs(&mut self, exprs: &[ast::Expr<'a>]) -> Result<&'a [ExprRef<'a>]> {
        let arena = self.arena;
        arena.try_collect(exprs.iter().map(|expr| self.expr(expr)))
    }

    /// An expression that decides which rows stay.
    pub(super) fn condition(&mut self, expr: &ast::Expr<'a>) -> Result<ExprRef<'a>> {
        let value = self.predicate(expr, true)?;
        if self.has(Feature::CastsFilters) && (value.ty.is_numeric() || value.ty == Type::String) {
            let call = self.pending_call(Name::new("cast"), self.arena.slice(&[value]), value.place());
            return self.session.semantics.cast(call, Type::Boolean, false);
        }
        self.as_condition(value)
    }

    fn as_condition(&self, value: ExprRef<'a>) -> Result<ExprRef<'a>> {
        match value.ty {
            Type::Boolean | Type::Unknown => Ok(value),
            Type::Null => Ok(self.coerce(value, Type::Boolean)),
            other => {
                Err(Code::WrongType.at(value.place(), format!("a condition must be boolean, and this is {other}")))
            }
        }
    }

    /// Runs `bind` with the select items' names ranked as given.
    pub(super) fn with_aliases<T>(&mut self, aliases: Aliases, bind: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let before = std::mem::replace(&mut self.scope().aliases, aliases);
        let result = bind(self);
        self.scope().aliases = before;
        result
    }

    fn compound(&mut self, expr: &ast::Expr<'a>, in_filter: bool) -> Result<ExprRef<'a>> {
        if let Some(key) = self.as_grouping_key(expr) {
            return Ok(key);
        }
        let span = expr.span;
        let value = match expr.kind {
            Kind::Constant(_) | Kind::Name(_) => return self.expr(expr),
            Kind::Quantified(test) => self.quantified(test, in_filter, span)?,
            Kind::Star(_) | Kind::Columns(_) | Kind::Fields(_) => {
                return Err(Code::Invalid.at(span, "`*` cannot stand here"));
            }
            Kind::Lambda(..) => {
                return Err(Code::Invalid.at(span, "a lambda can only be an argument of a function that takes one"));
            }
            Kind::Operator(name, args) => self.operator(name, args, in_filter, span)?,
            Kind::Negated(test) => {
                let test = self.predicate(test, false)?;
                let kind =
                    ExprKind::Call { op: LogicOp::Not.into(), on_error: OnError::Lenient, spelling: ir::INFIX_NOT };
                self.arena.alloc(
                    Expr::new(kind, self.arena.slice(&[test]), Type::Boolean).at(span).nullable_if(test.nullable),
                )
            }
            Kind::Call(call) => self.call(call, span)?,
            Kind::Cast { value, ty, or_null } => {
                let args = self.exprs(std::slice::from_ref(value))?;
                self.session.semantics.cast(self.pending_call(Name::new("cast"), args, span), *ty, or_null)?
            }
            Kind::Case { operand, args } => self.case(operand, args, span)?,
            Kind::Field(base, name) => {
                let base = self.expr(base)?;
                self.field(base, name, span)?
            }
            Kind::Row(items) => self.row(items, span)?,
            Kind::Subquery(kind, subject, query) => self.subquery(kind, subject, query, span)?,
        };
        if value.size > MAX_NODES || (value.ty.is_nested() && value.ty.size(MAX_TYPE_SIZE) >= MAX_TYPE_SIZE) {
            return Err(
                Code::Limit.at(span, "this expression or its type is too large once its aliases are written out")
            );
        }
        Ok(value)
    }

    /// In `HAVING`, an expression over the input that is a grouping key outranks the same text over aliases.
    fn as_grouping_key(&mut self, expr: &ast::Expr<'a>) -> Option<ExprRef<'a>> {
        let scope = self.scope();
        let is_longer = |key: &ExprRef<'a>| key.size > 1 && expr.span.range().len() <= 4 * key.span.range().len();
        if scope.aliases != Aliases::BeforeUngrouped || !scope.keys.iter().any(is_longer) {
            return None;
        }
        let value = self.with_aliases(Aliases::Unseen, |binder| binder.compound(expr, false)).ok()?;
        self.scope().keys.iter().any(|key| key.same_as(value)).then_some(value)
    }

    fn operator(
        &mut self,
        name: &'static str,
        args: &[ast::Expr<'a>],
        in_filter: bool,
        span: Span,
    ) -> Result<ExprRef<'a>> {
        let (arena, is_connective) = (self.arena, matches!(name, "and" | "or" | "not"));
        let mut args =
            arena.try_collect(args.iter().map(|arg| {
                if is_connective { self.predicate(arg, in_filter && name != "not") } else { self.expr(arg) }
            }))?;
        if name == "[]"
            && matches!(args[0].ty, Type::Struct(_) | Type::Array(Type::Struct(_)))
            && let Some(field) = args[1].string()
        {
            return self.field(args[0], Name::new(field), span);
        }
        if !self.padded.is_empty() && matches!(name, "=" | "<>" | "<" | "<=" | ">" | ">=" | "<=>" | "in" | "between") {
            args = self.pad_alike(args).unwrap_or(args);
        }
        self.pending_call(Name::new(name), args, span).resolve()
    }

    fn case(&mut self, has_operand: bool, args: &[ast::Expr<'a>], span: Span) -> Result<ExprRef<'a>> {
        let parts @ ir::CaseParts { operand, arms, otherwise } = ir::CaseParts::new(self.exprs(args)?, has_operand);
        let ty = self.common_type(parts.results().map(|result| result.ty), "the results of this `CASE`", span)?;
        let tests = self.arena.try_collect(arms.iter().map(|&[test, _]| match operand {
            Some(operand)
                if self.has(Feature::CaseComparesLikeIn) && operand.ty.is_numeric() != test.ty.is_numeric() =>
            {
                self.apply("in", &[operand, test], test.place()).and_then(|among| match among.is(LogicOp::In) {
                    true => self.apply("=", among.args, test.place()),
                    false => Ok(among),
                })
            }
            Some(operand) if self.padded.is_empty() => self.apply("=", &[operand, test], test.place()),
            Some(operand) => {
                self.apply("=", self.pad_alike(&[operand, test]).unwrap_or(&[operand, test]), test.place())
            }
            None => self.as_condition(test),
        }))?;
        let is_plain = |test: ExprRef<'a>| test.is(LogicOp::Compare(Comparison::Equal));
        // The operand stays only if every comparison reads it in the same way.
        let operand = operand
            .and(tests[0].args.first())
            .filter(|first| tests.iter().all(|test| is_plain(test) && test.args[0].same_as(first)));
        let mut args = self.arena.list(args.len());
        args.extend(operand);
        for (test, result) in tests.iter().zip(parts.results()) {
            args.extend([if operand.is_some() { test.args[1] } else { test }, self.coerce(result, ty)]);
        }
        args.extend(otherwise.map(|result| self.coerce(result, ty)));
        let nullable = otherwise.is_none() || parts.results().any(|result| self.coerce(result, ty).nullable);
        let case = Expr::new(ExprKind::Case { operand: operand.is_some() }, args.into_bump_slice(), ty);
        Ok(self.arena.alloc(case.at(span).nullable_if(nullable)))
    }

    fn row(&mut self, items: &[ast::Item<'a>], span: Span) -> Result<ExprRef<'a>> {
        if !self.has(Feature::NamedStructs) {
            let values = self.arena.try_collect(items.iter().map(|item| self.expr(&item.value)))?;
            return self.apply(if self.has(Feature::StandardConstructors) { "row" } else { "struct" }, values, span);
        }
        let mut args = Vec::with_capacity(2 * items.len());
        for item in items {
            for value in self.values_of(&item.value)? {
                let name = match (item.aliases.first(), self.column_name(value)) {
                    (Some(alias), _) => alias.text,
                    (_, (name, true)) if !matches!(value.kind, ExprKind::Cast { .. }) => name.text,
                    _ => self.arena.format(format_args!("col{}", args.len() / 2 + 1)),
                };
                args.extend([self.arena.string(name), value]);
            }
        }
        self.apply("named_struct", &args, span)
    }

    /// The name that a value has without an alias, and whether the author wrote that name.
    pub(super) fn column_name(&self, value: ExprRef<'a>) -> (Name<'a>, bool) {
        let value = self.padded_column(value).filter(|_| value.via.is_none()).map_or(value, |(column, _)| column);
        match (value.via.map(|via| via.kind), value.kind) {
            (Some(ViaKind::Alias(name) | ViaKind::PossibleAlias(name) | ViaKind::Using(name)), _) => (name, true),
            (_, ExprKind::Column(column)) => (column.name, true),
            (_, ExprKind::Field(name)) => (name, true),
            _ => self.session.semantics.column_name(self.arena, value, 0),
        }
    }
}

/// Whether this stands for the unknown columns of a table without a schema.
pub(super) fn is_rest(value: &Expr<'_>) -> bool {
    matches!(value.kind, ExprKind::Column(column) if column.name.text == ir::Column::REST)
}

/// Rejects the aggregates or window functions that `clause` cannot hold.
pub(super) fn forbid(value: ExprRef<'_>, traits: Traits, clause: &str) -> Result<()> {
    if !value.traits.has(traits) {
        return Ok(());
    }
    let mut culprit = value;
    value.walk(&mut |node| {
        let holds = node.traits.has(traits);
        if holds && culprit.aggregate().is_none() && culprit.via.is_none() {
            culprit = node;
        }
        holds
    });
    let what = if culprit.traits.has(Traits::WINDOW) { "a window function" } else { "an aggregate" };
    Err(Code::Misplaced
        .at(culprit.place(), format!("{what} cannot stand in {clause}"))
        .help("compute it in a subquery"))
}
