//! Expressions: what every target does alike.

use dialects::recipe::Precedence;
use ir::op::{AggregateOp, LogicOp, NumberOp};
use ir::{Aggregate, CaseParts, Code, Expr, ExprKind, ExprRef, Op, Result, SubqueryKind, Type, Via, ViaKind};

use super::names::Clause;
use super::{Lowering, Naming};
use crate::sql::{Builder, Piece, Sql};

impl<'a> Lowering<'a> {
    /// SQL with the expression's value. The target types it as the IR does, except that a decimal's precision may
    /// differ, and an integer that its parent only passes on may be wider: [`Sql::ty`] says.
    pub fn expr(&mut self, expr: ExprRef<'a>) -> Result<Sql<'a>> {
        let sql = self.expr_as_held(expr)?;
        let is_wider = expr.ty.is_integer() && sql.ty.integer_bits() > expr.ty.integer_bits();
        if is_wider && self.capabilities.widens_alternatives && self.parent.is_some_and(|it| passes_on(it, expr)) {
            self.passed_on = Some(sql.ty);
            return Ok(sql);
        }
        if is_wider { self.plain_cast(sql, expr.ty) } else { Ok(sql) }
    }

    /// Like [`Lowering::expr`], for a reader that takes any integer: the target may hold a rank in a wider type.
    pub fn expr_as_held(&mut self, expr: ExprRef<'a>) -> Result<Sql<'a>> {
        self.spend()?;
        if let Some(via) = expr.via {
            return self.referred(expr, via);
        }
        let sql = match expr.kind {
            ExprKind::Column(column) if self.is_in_other_zone(column.id) => {
                let sql = self.column(column, expr)?;
                self.guess(self.other_zone(expr.span), sql)?
            }
            ExprKind::Column(column) => self.column(column, expr)?,
            _ => self.computed(expr)?,
        };
        Ok(self.in_place_of(expr, sql))
    }

    /// Counts one step against the statement's budget.
    pub fn spend(&mut self) -> Result<()> {
        self.budget = self.budget.checked_sub(1).ok_or_else(|| self.too_large())?;
        Ok(())
    }

    pub fn exprs(&mut self, exprs: &[ExprRef<'a>]) -> Result<&'a [Sql<'a>]> {
        let arena = self.arena;
        arena.try_collect(exprs.iter().map(|expr| self.expr(expr)))
    }

    /// Gives `sql` the expression's place and parentheses, and its type unless it has one.
    pub fn in_place_of(&self, expr: ExprRef<'a>, mut sql: Sql<'a>) -> Sql<'a> {
        if sql.ty == Type::Unknown {
            sql.ty = expr.ty;
        }
        for _ in 0..expr.parens {
            sql = sql.in_parentheses(self.arena);
        }
        sql.standing_for(self.arena, expr.span)
    }

    fn computed(&mut self, expr: ExprRef<'a>) -> Result<Sql<'a>> {
        let volatile = expr.op().is_some_and(ir::Op::is_volatile);
        if volatile && !expr.span.is_none() && !self.volatiles.insert(expr.span.start) {
            return Err(self.evaluated_twice(expr.span));
        }
        let outer = self.span;
        self.span = expr.span.or(outer);
        let (parent, passed_on) = (self.parent.replace(expr), self.passed_on.take());
        let result = if expr.size == 1 { self.by_rules(expr) } else { ir::deeper(|| self.by_rules(expr)) };
        let wider = std::mem::replace(&mut self.passed_on, passed_on);
        self.parent = parent;
        let result = result.map(|sql| wider.map_or(sql, |ty| sql.typed(ty)));
        let sql = result.or_else(|refusal| self.as_written(expr, refusal));
        self.span = outer;
        sql.map(|sql| Sql { volatile: sql.volatile || volatile, ..sql })
    }

    /// A value that the author named: by that name if the target can do the same, or else written out.
    fn referred(&mut self, expr: ExprRef<'a>, via: &Via<'a>) -> Result<Sql<'a>> {
        let by_name = match via.kind {
            ViaKind::Using(_) => self.is_merged(expr),
            ViaKind::Ordinal(_) => false,
            ViaKind::Alias(name) | ViaKind::PossibleAlias(name) => self.takes_alias(name, expr),
        };
        let sql = match via.kind {
            ViaKind::Alias(name) | ViaKind::PossibleAlias(name) | ViaKind::Using(name) if by_name => {
                Sql { name: Some(name.text), ..self.identifier(name)?.typed(expr.ty) }
            }
            _ => {
                let careful = std::mem::replace(&mut self.careful, true);
                let value = self.expr_as_held(self.arena.alloc(Expr { via: None, ..*expr }));
                self.careful = careful;
                match via.kind {
                    ViaKind::PossibleAlias(name) => {
                        let message =
                            format!("`{name}` is the select item before it, unless a table has such a column");
                        self.guess(self.needs_schema(via.span, message), value?)?
                    }
                    _ => value?,
                }
            }
        };
        Ok(sql.standing_for(self.arena, via.span))
    }

    /// Whether the target takes this name, here, for the select item that has this value.
    pub(super) fn takes_alias(&self, name: ir::Name<'a>, value: ExprRef<'a>) -> bool {
        let Some((frame, block)) = self.frames.last().zip(self.block()) else { return false };
        let is_in_reach = match frame.clause {
            Clause::Select => self.capabilities.lateral_aliases,
            _ => self.capabilities.alias_references,
        };
        let has_name = |key: &ExprRef<'a>| matches!(key.kind, ExprKind::Column(column) if column.name == name);
        let is_hidden = || match frame.clause {
            Clause::Having => block.keys().iter().any(has_name),
            _ => frame.relations.iter().flat_map(|placed| placed.columns).any(|column| column.name == name),
        };
        let is_item = |item: &ir::Projection<'a>| {
            item.column.name == name && (item.value.span == value.span || item.value.same_as(value))
        };
        is_in_reach && block.projections().any(|item| item.aliased && is_item(item)) && !is_hidden()
    }

    /// An expression that lowers to `sql`, so that a rule can hand its own SQL to other rules.
    pub fn opaque(&mut self, sql: Sql<'a>, ty: Type<'a>) -> ExprRef<'a> {
        let column = self.arena.column(ir::Name::new("value"), ty, true);
        self.bind_value(&column, sql);
        self.arena.reference(&column)
    }

    /// A value for a column of a `UNION` or `VALUES`, which widens it by itself.
    pub(super) fn branch_value(&mut self, expr: ExprRef<'a>) -> Result<Sql<'a>> {
        let (inner, can) = (expr.uncoerced(), self.capabilities);
        let widens = match (inner.ty, expr.ty) {
            (from, Type::Decimal(_, scale)) if from.is_integer() => scale <= 19,
            (from, to) if from.is_integer() => to.is_integer() || to == Type::Double,
            (Type::Null, to) => can.unites_nulls && !to.is_nested(),
            (Type::Decimal(..), Type::Decimal(precision, _)) => can.unites_decimals && precision < 38,
            _ => false,
        };
        self.expr_as_held(if widens { inner } else { expr })
    }

    /// `AND`, `OR` and `NOT`.
    pub fn connective(&mut self, expr: ExprRef<'a>) -> Result<Sql<'a>> {
        let args = self.exprs(expr.args)?;
        match expr.kind {
            _ if expr.is(LogicOp::And) => Ok(self.chain("AND", Precedence::And, args)),
            _ if expr.is(LogicOp::Or) => Ok(self.chain("OR", Precedence::Or, args)),
            ExprKind::Call { spelling: ir::INFIX_NOT, .. } if args[0].negation.is_some() => {
                Ok(args[0].negated_inside(self.arena).unwrap_or(args[0]))
            }
            // Hive 2 takes the second `NOT` for an argument.
            _ if args[0].precedence == Precedence::Not && self.dialect.engine == dialects::Engine::Hive => {
                sql!(self, "NOT $0", args[0].in_parentheses(self.arena))
            }
            _ => sql!(self, "NOT $0", args[0]),
        }
    }

    /// `CASE` from its lowered parts, laid out like [`ExprKind::Case`].
    pub fn case(&self, has_operand: bool, parts: &[Sql<'a>]) -> Sql<'a> {
        let (operand, rest) = parts.split_at(usize::from(has_operand));
        let (arms, otherwise) = rest.as_chunks::<2>();
        let mut sql = Builder::new(self.arena, 2 * parts.len() + 2);
        // Presto takes no bare predicate here.
        let is_presto = self.dialect.engine == dialects::Engine::Presto;
        match operand {
            [test] if is_presto && test.precedence <= dialects::recipe::Precedence::Comparison => {
                sql.keyword("CASE").child(&test.in_parentheses(self.arena))
            }
            _ => sql.keyword("CASE").list(operand),
        };
        for [test, result] in arms {
            sql.keyword("WHEN").child(test).keyword("THEN").child(result);
        }
        if let [otherwise] = otherwise {
            sql.keyword("ELSE").child(otherwise);
        }
        sql.keyword("END").atom()
    }

    /// A `CASE` whose results are lowered already.
    pub fn case_with_results(&mut self, case: &CaseParts<'a>, tests: &[Sql<'a>], results: &[Sql<'a>]) -> Sql<'a> {
        let (operand, tests) = tests.split_at(usize::from(case.operand.is_some()));
        let arms = tests.iter().zip(results).flat_map(|(test, result)| [test, result]);
        self.case(
            case.operand.is_some(),
            self.arena.collect(operand.iter().chain(arms).chain(results.get(tests.len())).copied()),
        )
    }

    pub fn plain_subquery(&mut self, subquery: ExprRef<'a>) -> Result<Sql<'a>> {
        let arena = self.arena;
        let subjects = arena.try_collect(subquery.args.iter().map(|arg| self.branch_value(arg)))?;
        self.subquery(subquery, subjects)
    }

    /// A subquery, given the lowered values that `IN` looks for.
    pub fn subquery(&mut self, expr: ExprRef<'a>, subjects: &[Sql<'a>]) -> Result<Sql<'a>> {
        let ExprKind::Subquery(kind, query) = expr.kind else {
            return Err(Code::Invalid.at(expr.span, "not a subquery"));
        };
        let naming = if kind == SubqueryKind::In { Naming::Branch } else { Naming::Unused };
        let query = self.query(query, naming)?;
        let body = self.builder().open().child(&query.sql).close().atom();
        let body = Sql { volatile: false, ..body };
        match (kind, subjects) {
            (SubqueryKind::Scalar, _) => Ok(body.typed(query.columns[0].ty)),
            (SubqueryKind::Exists, _) => sql!(self, "EXISTS $0", body),
            (SubqueryKind::In, [subject]) => sql!(self, "$0 IN $1", *subject, body),
            (SubqueryKind::In, _) => sql!(self, "$0 IN $1", self.builder().open().list(subjects).close().atom(), body),
        }
    }

    /// A condition of `WHERE`, where those that a rewrite added start lines of their own.
    pub(super) fn filter(&mut self, condition: ExprRef<'a>) -> Result<Sql<'a>> {
        if !(condition.is(LogicOp::And) && condition.span.is_none()) {
            return self.expr(condition);
        }
        let mut sql = self.builder();
        for (position, arg) in condition.args.iter().enumerate() {
            if position > 0 {
                sql.push(Piece::Condition).keyword("AND");
            }
            sql.operand(&self.filter(arg)?, Precedence::And);
        }
        Ok(sql.finish(Precedence::And))
    }
}

/// Whether the value is one that its parent may give as it is, so that the parent is as wide as the value is held.
fn passes_on(parent: ExprRef<'_>, value: ExprRef<'_>) -> bool {
    use AggregateOp::{Lag, Lead, Max, Min};
    let results = match (parent.kind, parent.op()) {
        (ExprKind::Aggregate(&Aggregate { op: Min | Max | Lag | Lead, .. }), _) => &parent.args[..1],
        (_, Some(Op::Number(NumberOp::Greatest | NumberOp::Least))) => parent.args,
        (_, Some(Op::Logic(LogicOp::NullIf))) => &parent.args[..1],
        _ => &[],
    };
    results.iter().any(|&result| std::ptr::addr_eq(result, value))
}
