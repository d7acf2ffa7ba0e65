//! Binds calls: their lambdas, and the clauses of aggregates and window functions.

use dialects::Feature;
use ir::{Aggregate, Bound, Code, Expr, ExprKind, ExprRef, Frame, Name, Result, SortKey, Span, Traits, Type, Window};

use super::Binder;
use super::expr::forbid;
use super::scope::Aliases;
use crate::ast::{self, Kind};

impl<'a> Binder<'a> {
    pub(super) fn call(&mut self, call: &ast::Call<'a>, span: Span) -> Result<ExprRef<'a>> {
        let semantics = self.session.semantics;
        let overloads = semantics.functions().named(call.name);
        if let Some(value) = self.defined_call(call, span)? {
            return Ok(value);
        }
        if self.session.defines_function(call.name) {
            return Err(crate::session::user_function(span));
        }
        if overloads.is_empty() && semantics.is_generator(call.name) {
            let message =
                format!("`{}` yields rows, so it can only be a whole select item or a lateral view", call.name);
            return Err(Code::Misplaced.at(span, message));
        }
        // Inside an aggregate, a name means the input's column before it means an alias.
        let aggregates = call.over.is_none() && overloads.iter().any(|row| matches!(row.op, ir::Op::Aggregate(_)));
        let aliases = match self.scope().aliases {
            Aliases::BeforeUngrouped | Aliases::Output if aggregates => Aliases::Last,
            aliases => aliases,
        };
        self.with_aliases(aliases, |binder| {
            let args = binder.arguments(call)?;
            let mut pending = binder.pending_call(call.name, args, span);
            pending.within_group = binder.sort_keys(call.within_group)?;
            binder.with_clauses(pending.resolve()?, call, args, aggregates || call.over.is_some())
        })
    }

    pub(super) fn arguments(&mut self, call: &ast::Call<'a>) -> Result<&'a [ExprRef<'a>]> {
        let mut args = self.arena.list(call.args.len());
        for arg in call.args {
            match arg.kind {
                Kind::Star([]) if call.args.len() == 1 && !call.distinct && call.name == Name::new("count") => {}
                Kind::Star(_) | Kind::Columns(_) | Kind::Fields(_) => args.extend(self.values_of(arg)?),
                Kind::Lambda(names, body) => {
                    let lambda = self.lambda(call, &args, (names, body), arg.span)?;
                    args.push(lambda);
                }
                _ => args.push(self.expr(arg)?),
            }
        }
        Ok(args.into_bump_slice())
    }

    fn lambda(
        &mut self,
        call: &ast::Call<'a>,
        before: &[ExprRef<'a>],
        (names, body): (&[Name<'a>], &ast::Expr<'a>),
        span: Span,
    ) -> Result<ExprRef<'a>> {
        let overloads = self.session.semantics.functions().named(call.name);
        let types = overloads
            .iter()
            .filter(|row| row.takes(call.args.len()))
            .find_map(|row| row.lambda_types(before, names.len()));
        let types = match types.filter(|types| types.len() == names.len()) {
            Some(types) => types,
            // The call itself will report the unknown name.
            None if overloads.is_empty() => vec![Type::Unknown; names.len()],
            None => {
                let message =
                    format!("`{}` takes no lambda of {} parameters after these arguments", call.name, names.len());
                return Err(Code::WrongType.at(span, message));
            }
        };
        let parameters =
            self.arena.collect(names.iter().zip(types).map(|(&name, ty)| self.arena.column(name, ty, true)));
        self.parameters.extend(parameters);
        let body = self.expr(body);
        self.parameters.truncate(self.parameters.len() - parameters.len());
        let body = body?;
        Ok(self.arena.alloc(Expr::new(ExprKind::Lambda(parameters), self.arena.slice(&[body]), body.ty).at(span)))
    }

    /// Adds `DISTINCT`, `FILTER`, `IGNORE NULLS` and `OVER` to each aggregate that the call made of `args`.
    fn with_clauses(
        &mut self,
        value: ExprRef<'a>,
        call: &ast::Call<'a>,
        args: &'a [ExprRef<'a>],
        may_aggregate: bool,
    ) -> Result<ExprRef<'a>> {
        let has_clauses = call.distinct || call.filter.is_some() || call.over.is_some() || call.ignore_nulls.is_some();
        if !(may_aggregate && value.traits.has(Traits::AGGREGATE)) {
            if has_clauses {
                return Err(
                    Code::Invalid.at(value.span, format!("`{}` is not an aggregate or a window function", call.name))
                );
            }
            return Ok(value);
        }
        if call.over.is_none() {
            args.iter().try_for_each(|arg| forbid(arg, Traits::AGGREGATE | Traits::WINDOW, "an aggregate"))?;
            if value.any(|node| node.aggregate().is_some_and(|aggregate| aggregate.op.needs_window())) {
                return Err(Code::Misplaced.at(value.span, format!("`{}` needs an `OVER` clause", call.name)));
            }
        } else if call.distinct && !self.syntax.has(Feature::DistinctWindows) {
            return Err(Code::Invalid.at(value.span, "a window function cannot take `DISTINCT`"));
        }
        let value = if call.over.is_none() { self.as_optimized(value, call.name)? } else { value };
        if !has_clauses {
            return Ok(value);
        }
        let arena = self.arena;
        let filter = call.filter.map(|filter| self.condition(filter)).transpose()?;
        let over = call.over.map(|over| self.window(over)).transpose()?;
        let (pending, mut failure) = (self.pending_call(call.name, args, value.span), None);
        let value = value.rewrite(arena, &mut |node| {
            if !node.traits.has(Traits::AGGREGATE) || args.iter().any(|&arg| std::ptr::eq(arg, node)) {
                return Some(node);
            }
            let aggregate = node.aggregate()?;
            let aggregate = Aggregate {
                distinct: call.distinct || aggregate.distinct,
                ignore_nulls: call.ignore_nulls.unwrap_or(aggregate.ignore_nulls),
                filter: filter.zip(aggregate.filter).map_or(filter.or(aggregate.filter), |(a, b)| arena.and(&[a, b])),
                over,
                ..*aggregate
            };
            let node = arena.alloc(node.rebuilt(ExprKind::Aggregate(arena.alloc(aggregate)), node.args));
            Some(pending.semantics.aggregate(pending, node).map_err(|error| failure = Some(error)).unwrap_or(node))
        });
        failure.map_or(Ok(value), Err)
    }

    /// An aggregate as the source's optimizer leaves it.
    fn as_optimized(&mut self, value: ExprRef<'a>, name: Name<'a>) -> Result<ExprRef<'a>> {
        let is_mean = value.aggregate().is_some_and(|call| call.op == ir::op::AggregateOp::Average);
        if !(self.has(Feature::SplitsMeans) && is_mean && value.ty.is_decimal()) || self.meets_obstacle() {
            return Ok(value);
        }
        let call = self.pending_call(name, value.args, value.span);
        call.delegate("/", &[call.part("sum", value.args)?, call.part("count", value.args)?])
    }

    /// Whether the statement has a generator or spreads its rows, which makes Hive 3's optimizer give up.
    fn meets_obstacle(&mut self) -> bool {
        const WORDS: &str =
            "lateral explode posexplode inline stack json_tuple parse_url_tuple distribute cluster sort";
        let (text, tokens) = (self.text, self.tokens);
        let is_obstacle = |token: &Span| WORDS.split(' ').any(|word| text[token.range()].eq_ignore_ascii_case(word));
        *self.has_obstacle.get_or_insert_with(|| tokens.iter().any(is_obstacle))
    }

    pub(super) fn window(&mut self, over: ast::Over<'a>) -> Result<&'a Window<'a>> {
        let window = match over {
            ast::Over::Window(window) => window,
            ast::Over::Named(name, span) => {
                let windows = &self.scope().windows;
                return windows.iter().find(|window| window.name == Some(name)).copied().ok_or_else(|| {
                    let near = ir::nearest(name.text, windows.iter().filter_map(|window| Some(window.name?.text)));
                    Code::Invalid.at(span, format!("no window is called `{name}`")).suggest(near)
                });
            }
        };
        let base = window.base.map(|name| self.window(ast::Over::Named(name, window.span))).transpose()?;
        let frame = window.frame.map(|(unit, start, end)| {
            let short = end.is_none();
            Ok(Frame {
                unit,
                start: self.bound(start)?,
                end: self.bound(end.unwrap_or(ast::Bound::CurrentRow))?,
                short,
            })
        });
        Ok(self.arena.alloc(Window {
            name: None,
            frame: frame.map_or(Ok(base.and_then(|base| base.frame)), |frame: Result<_>| frame.map(Some))?,
            partition_by: match base {
                Some(base) if window.partition_by.is_empty() => base.partition_by,
                _ => self.exprs(window.partition_by)?,
            },
            order_by: match base {
                Some(base) if window.order_by.is_empty() => base.order_by,
                _ => self.sort_keys(window.order_by)?,
            },
            span: window.span,
        }))
    }

    fn bound(&mut self, bound: ast::Bound<'a>) -> Result<Bound<'a>> {
        let mut distance = |expr: &ast::Expr<'a>| match self.expr(expr)? {
            value if value.is_constant() => Ok(value),
            _ => Err(Code::Invalid.at(expr.span, "a frame's bound must be a constant")),
        };
        Ok(match bound {
            ast::Bound::CurrentRow => Bound::CurrentRow,
            ast::Bound::Preceding(None) => Bound::UnboundedPreceding,
            ast::Bound::Following(None) => Bound::UnboundedFollowing,
            ast::Bound::Preceding(Some(expr)) => Bound::Preceding(distance(expr)?),
            ast::Bound::Following(Some(expr)) => Bound::Following(distance(expr)?),
        })
    }

    fn sort_keys(&mut self, keys: &[ast::SortKey<'a>]) -> Result<&'a [SortKey<'a>]> {
        let arena = self.arena;
        arena.try_collect(keys.iter().map(|key| self.expr(&key.value).and_then(|value| self.sort_key(value, key))))
    }

    pub(super) fn sort_key(&self, value: ExprRef<'a>, key: &ast::SortKey<'a>) -> Result<SortKey<'a>> {
        if value.ty.contains(&|ty| matches!(ty, Type::Map(..))) {
            return Err(Code::WrongType.at(key.span, "maps have no order"));
        }
        let &ast::SortKey { descending, span, .. } = key;
        let by_default =
            if descending { self.has(Feature::NullsFirstDescending) } else { !self.has(Feature::NullsLastAscending) };
        Ok(SortKey { value, descending, nulls_first: key.nulls_first.unwrap_or(by_default), span })
    }
}
