//! Binds the joins of a `FROM` clause.

use dialects::Feature;
use ir::{Code, ExprRef, From, Join, JoinKind, Name, RelationKind, Result, Span, Traits, Type, ViaKind};

use super::expr::{forbid, is_rest};
use super::scope::Scope;
use super::{Binder, needs_schema};
use crate::ast::{self, Constraint, Source};

/// A name is looked up in every relation, so the work grows with the square of their number.
const MAX_JOINS: usize = 2_000;

impl<'a> Binder<'a> {
    /// Binds the sources into the innermost scope.
    pub(super) fn from(&mut self, sources: &'a [Source<'a>]) -> Result<Option<From<'a>>> {
        if sources.len() < 3 || !self.has(Feature::LooseCommas) {
            return self.left_to_right(sources);
        }
        // The joins after a comma get parentheses only if their rows or their names depend on it.
        let takes_sides = |join: &ast::Join<'a>| {
            matches!(join.kind, JoinKind::Right | JoinKind::Full)
                || matches!(join.constraint, Constraint::Using(_) | Constraint::Natural)
        };
        match self.left_to_right(self.regrouped(sources, takes_sides)) {
            Err(error) if error.code == Code::Ambiguous => {
                self.repeat(self.text.len(), error.span)?;
                *self.scope() = Scope::default();
                self.left_to_right(self.regrouped(sources, |_| true))
            }
            bound => bound,
        }
    }

    /// The sources with the joins after each comma in parentheses, if one of them passes the test.
    fn regrouped(&self, sources: &'a [Source<'a>], test: impl Fn(&ast::Join<'a>) -> bool) -> &'a [Source<'a>] {
        let join_of = |source: &Source<'a>| if let Source::Join(join) = *source { Some(join) } else { None };
        let is_lateral = |join: &ast::Join<'a>| {
            matches!(
                join.right.kind,
                ast::RelationKind::Function { .. } | ast::RelationKind::Subquery { lateral: true, .. }
            )
        };
        let mut grouped = self.arena.list(sources.len());
        for run in sources.chunk_by(|_, next| join_of(next).is_some_and(|join| join.kind != JoinKind::Comma)) {
            let joins = || run.iter().filter_map(join_of);
            let is_outer = joins().any(|join| matches!(join.kind, JoinKind::Right | JoinKind::Full));
            match (join_of(&run[0]), joins().skip(1).last()) {
                (Some(first), Some(last))
                    if !grouped.is_empty() && joins().any(&test) && (is_outer || !joins().any(is_lateral)) =>
                {
                    let span = first.span.to(last.span);
                    grouped.push(Source::Join(self.arena.alloc(ast::Join {
                        right: ast::Relation::group(run, span),
                        span,
                        ..*first
                    })));
                }
                _ => grouped.extend_from_slice(run),
            }
        }
        grouped.into_bump_slice()
    }

    fn left_to_right(&mut self, sources: &[Source<'a>]) -> Result<Option<From<'a>>> {
        let mut first = None;
        let mut joins = self.arena.list(sources.len());
        for source in sources {
            let input = || first.map(|first| From { first, joins: self.arena.slice(&joins) });
            let reshaped = match (*source, first) {
                (Source::Join(join), None) => {
                    let (relation, scope) = self.relation(&join.right)?;
                    self.absorb(scope);
                    first = Some(relation);
                    continue;
                }
                (Source::Join(join), Some(_)) if joins.len() == MAX_JOINS => {
                    return Err(Code::Limit.at(join.span, format!("this `FROM` has more than {MAX_JOINS} joins")));
                }
                (Source::Join(join), Some(_)) => {
                    joins.push(self.join(join)?);
                    continue;
                }
                (Source::Pivot(pivot), _) => input().map(|input| self.pivot(input, pivot)),
                (Source::Unpivot(unpivot), _) => input().map(|input| self.unpivot(input, unpivot)),
            };
            if let Some(relation) = reshaped.transpose()? {
                *self.scope() = self.scope_of(&relation);
                first = Some(self.arena.alloc(relation));
                joins.clear();
            }
        }
        Ok(first.map(|first| From { first, joins: joins.into_bump_slice() }))
    }

    /// Makes a joined relation's names visible beside those before it.
    fn absorb(&mut self, right: Scope<'a>) {
        let left = &self.scopes[self.scopes.len() - 1];
        let star = (left.star.is_some() || right.star.is_some())
            .then(|| [self.columns_of(left, &[]), self.columns_of(&right, &[])].concat());
        let left = self.scope();
        left.star = star;
        left.relations.extend(right.relations);
        left.merged.extend(right.merged);
        left.hidden.extend(right.hidden);
        left.merges_fully |= right.merges_fully;
        left.null_extended |= right.null_extended;
    }

    fn join(&mut self, join: &ast::Join<'a>) -> Result<Join<'a>> {
        let (right, right_scope) = self.relation(&join.right)?;
        let mut bound = Join { kind: join.kind, right, condition: None, using: &[], span: join.span };
        let left = self.scope();
        let before = (left.relations.len(), left.merged.len(), left.star.clone());
        match join.constraint {
            Constraint::None => self.absorb(right_scope),
            Constraint::On(condition) => {
                self.absorb(right_scope);
                let condition = self.condition(condition)?;
                forbid(condition, Traits::AGGREGATE | Traits::WINDOW, "a join condition")?;
                if matches!(right.kind, RelationKind::Generator(_)) && condition.boolean() == Some(true) {
                    bound.kind = if join.kind == JoinKind::Inner { JoinKind::Cross } else { join.kind };
                } else {
                    bound.condition = Some(condition);
                }
            }
            Constraint::Using(names) => self.using(&mut bound, names, right_scope)?,
            Constraint::Natural => {
                let left = &self.scopes[self.scopes.len() - 1];
                if left.is_open() || right_scope.is_open() {
                    return Err(needs_schema(join.span, "the columns that a natural join matches are not known"));
                }
                let names = |scope| self.columns_of(scope, &[]).into_iter().map(|value| self.column_name(value).0);
                let theirs: Vec<_> = names(&right_scope).collect();
                let shared = self.arena.collect(names(left).filter(|name| theirs.contains(name)));
                self.using(&mut bound, shared, right_scope)?;
            }
        }
        let scope = self.scope();
        match join.kind {
            JoinKind::Semi | JoinKind::Anti => {
                scope.relations.truncate(before.0);
                if bound.using.is_empty() {
                    scope.merged.truncate(before.1);
                    scope.star = before.2;
                }
            }
            JoinKind::Left | JoinKind::Right | JoinKind::Full => scope.null_extended = true,
            _ => {}
        }
        Ok(bound)
    }

    fn using(&mut self, join: &mut Join<'a>, names: &'a [Name<'a>], mut right: Scope<'a>) -> Result<()> {
        let arena = self.arena;
        let mut left = std::mem::take(self.scope());
        self.scope().closed = true;
        let (mut conditions, mut merged, mut keys) = (Vec::new(), Vec::new(), Vec::<ExprRef<'a>>::new());
        let mut is_located = true;
        for name in names {
            let (left_key, right_key);
            (left_key, left) = self.using_key(left, name, join.span)?;
            (right_key, right) = self.using_key(right, name, join.span)?;
            is_located &= !left_key.is_unlocated() && !right_key.is_unlocated();
            conditions.push(self.apply("=", &[left_key, right_key], Span::NONE)?);
            keys.extend([left_key, right_key]);
            let value = match join.kind {
                JoinKind::Right => right_key,
                JoinKind::Full => self.apply("coalesce", &[left_key, right_key], Span::NONE)?,
                _ => left_key,
            };
            // The standard gives the column the type of both sides.
            let value = match self.has(Feature::HiveClauses) {
                true => value,
                false => self
                    .coerce(value, self.common_type([left_key.ty, right_key.ty].into_iter(), "these keys", join.span)?),
            };
            merged.push((*name, arena.alloc(value.nullable_if(true))));
        }
        let is_key = |value: &ExprRef<'a>| !is_rest(value) && names.contains(&self.column_name(value).0);
        let sides = if matches!(join.kind, JoinKind::Semi | JoinKind::Anti) { &[&left][..] } else { &[&left, &right] };
        let others = sides.iter().flat_map(|side| self.columns_of(side, &[])).filter(|value| !is_key(value));
        let star = merged
            .iter()
            .map(|&(name, value)| self.through(value, ViaKind::Using(name), Span::NONE))
            .chain(others)
            .collect();
        *self.scope() = left;
        self.absorb(right);
        let scope = self.scope();
        scope.hidden.extend(keys.iter().filter_map(|key| key.column_id()));
        scope.merged.extend(merged);
        scope.merges_fully |= join.kind == JoinKind::Full;
        scope.star = Some(star);
        (join.using, join.condition) = (names, arena.and(&conditions).filter(|_| is_located));
        Ok(())
    }

    /// One side's column of a `USING` join.
    fn using_key(&mut self, side: Scope<'a>, name: &'a Name<'a>, span: Span) -> Result<(ExprRef<'a>, Scope<'a>)> {
        let (key, side) = self.in_scope(side, |binder| binder.name(std::slice::from_ref(name), span))?;
        let key = match side.relations[..] {
            [only] if key.ty == Type::Unknown && key.column_id().is_none() && key.via.is_none() => {
                self.unknown_column(only.qualifier, *name, Span::NONE)
            }
            _ => self.arena.alloc(ir::Expr { via: None, ..key.at(Span::NONE) }),
        };
        Ok((key, side))
    }
}
