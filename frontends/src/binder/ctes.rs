//! Binds `WITH`, and finds the CTE that a name means.

use dialects::{Feature, Legacy};
use ir::{Body, Branch, Code, Cte, From, Item, Name, Query, Relation, RelationKind, Result, Select, SetOperator, Span};

use super::Binder;
use crate::ast;

/// The `WITH` clauses round the query being bound.
#[derive(Default)]
pub(super) struct Ctes<'a> {
    visible: Vec<Visible<'a>>,
    levels: Vec<Level<'a>>,
    /// How many definitions and subqueries in expressions the query is inside.
    pub barriers: u32,
}

struct Visible<'a> {
    /// As written. The CTE's own name differs if this one hides another.
    name: Name<'a>,
    cte: &'a Cte<'a>,
    level: usize,
    is_read: bool,
}

struct Level<'a> {
    barriers: u32,
    /// The definition being bound and those after it.
    pending: &'a [ast::Cte<'a>],
}

impl<'a> Ctes<'a> {
    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        self.visible.iter().map(|visible| visible.name.text)
    }
}

impl<'a> Binder<'a> {
    /// Binds the CTEs, and then what `bind` does with them visible.
    pub(super) fn with(
        &mut self,
        with: &'a [ast::Cte<'a>],
        bind: impl FnOnce(&mut Self) -> Result<Query<'a>>,
    ) -> Result<Query<'a>> {
        let (visible, level) = (self.ctes.visible.len(), self.ctes.levels.len());
        self.ctes.levels.push(Level { barriers: self.ctes.barriers, pending: &[] });
        let mut bound = Vec::with_capacity(with.len());
        self.ctes.barriers += 1;
        let defined = with.iter().enumerate().try_for_each(|(position, cte)| {
            self.ctes.levels[level].pending = &with[position..];
            self.cte(cte, &mut bound)
        });
        self.ctes.barriers -= 1;
        self.ctes.levels[level].pending = &[];
        let query = defined.and_then(|()| bind(self));
        self.ctes.visible.truncate(visible);
        self.ctes.levels.truncate(level);
        query.map(|query| Query { with: self.arena.slice(&bound), ..query })
    }

    fn cte(&mut self, cte: &ast::Cte<'a>, bound: &mut Vec<Cte<'a>>) -> Result<()> {
        let query = match self.unrolled(cte, bound)? {
            Some(query) => query,
            None => self.query(cte.query)?,
        };
        // Engines disagree on which of two CTEs a name means, so each gets a name of its own.
        let hides = self.ctes.visible.iter().any(|outer| outer.name == cte.name);
        let name = if hides { self.fresh_name(cte.name.text) } else { cte.name };
        let defined = self.defined(cte, name, query, cte.span)?;
        self.show(cte.name, defined);
        bound.push(*defined);
        Ok(())
    }

    fn defined(&mut self, cte: &ast::Cte<'a>, name: Name<'a>, query: &'a Query<'a>, span: Span) -> Result<&'a Cte<'a>> {
        let columns = self.renamed(query.columns, cte.columns, cte.span)?;
        Ok(self.arena.alloc(Cte { name, columns, renames: !cte.columns.is_empty(), query, span }))
    }

    fn show(&mut self, name: Name<'a>, cte: &'a Cte<'a>) {
        self.ctes.visible.push(Visible { name, cte, level: self.ctes.levels.len() - 1, is_read: false });
    }

    /// A recursive CTE as the union of a CTE for each step. It is exact because the source fails if it needs more.
    fn unrolled(&mut self, cte: &ast::Cte<'a>, bound: &mut Vec<Cte<'a>>) -> Result<Option<&'a Query<'a>>> {
        let (ast::Body::SetOperation(first, [rest @ .., last]), Some(depth)) =
            (cte.query.body, self.settings().recursion_depth)
        else {
            return Ok(None);
        };
        if !cte.recursive
            || last.operator != SetOperator::Union
            || !cte.query.with.is_empty()
            || !cte.query.tail.span.is_none()
        {
            return Ok(None);
        }
        let arena = self.arena;
        self.repeat(cte.span.range().len() * (depth as usize + 1), cte.span)?;
        let anchor =
            if rest.is_empty() { *first } else { ast::Query::plain(ast::Body::SetOperation(first, rest), Span::NONE) };
        let mut query = self.query(&anchor)?;
        let types: Vec<_> = query.columns.iter().map(|column| column.ty).collect();
        let mut steps = Vec::new();
        for number in 0..=depth {
            let name = self.fresh_name(arena.format(format_args!("{}_{number}", cte.name)));
            let step = self.defined(cte, name, query, Span::NONE)?;
            steps.push(step);
            self.show(cte.name, step);
            let next = self.query(last.query);
            if !self.ctes.visible.pop().is_some_and(|step| step.is_read) {
                return next.map(|_| None);
            }
            query = self.coerce_query(next?, &types);
        }
        bound.extend(steps.iter().copied());
        let all_of = |step: &'a Cte<'a>| {
            let relation = arena.alloc(Relation::new(RelationKind::Cte(step), arena.copy_columns(step.columns)));
            let items = arena.slice(&[Item::star(arena, relation.columns)]);
            arena.alloc(Query::of(
                arena,
                Select { items, from: Some(From::of(relation)), ..Select::default() },
                Span::NONE,
            ))
        };
        let branch =
            |&step| Branch { operator: SetOperator::Union, all: last.all, query: all_of(step), span: Span::NONE };
        let columns = arena.collect(steps[0].columns.iter().map(|column| arena.column(column.name, column.ty, true)));
        let body = Body::SetOperation(all_of(steps[0]), arena.collect(steps[1..].iter().map(branch)));
        Ok(Some(arena.alloc(Query::plain(body, columns, Span::NONE))))
    }

    pub(super) fn cte_named(&mut self, name: Name<'a>, span: Span) -> Result<Option<&'a Cte<'a>>> {
        let Ctes { visible, levels, .. } = &self.ctes;
        let is_it = |other: Name<'a>| other == name && self.same_case(other, name);
        let mut candidates = visible.iter().enumerate().filter(|(_, visible)| is_it(visible.name));
        let mut found = candidates.next_back();
        for level in &levels[found.map_or(0, |(_, found)| found.level + 1)..] {
            let refuse = |what: &str| Code::NotTranslated.at(span, format!("{what} is not translated"));
            match level
                .pending
                .iter()
                .take(if self.has(Feature::ForwardCtes) { usize::MAX } else { 1 })
                .position(|cte| is_it(cte.name))
            {
                Some(0) if level.pending[0].recursive => {
                    return Err(refuse("a recursive CTE of this shape or depth")
                        .because("its steps have to be written out one by one"));
                }
                Some(1..) => return Err(refuse("reading a CTE that is defined later").help("put the CTEs in order")),
                _ => {}
            }
        }
        if let Some((_, inner)) = found.filter(|_| self.session.dialect.keeps(Legacy::OuterCteWins)) {
            // An outer CTE is put in place first, but not into the definitions of an inner `WITH`, and after a `WITH`
            // that is only inside `FROM` clauses has had its turn.
            let wins = |(_, outer): &(usize, &Visible<'a>)| {
                levels[outer.level].barriers < levels[inner.level].barriers
                    && levels[outer.level + 1..].iter().all(|level| level.pending.is_empty())
            };
            found = candidates.find(wins).or(found);
        }
        let Some((position, &Visible { cte, .. })) = found else {
            return match visible.iter().any(|visible| visible.cte.name == name) {
                true => Err(Code::NotTranslated
                    .at(span, "a table whose name differs from a CTE's only in case is not translated")
                    .help("rename the CTE")),
                false => Ok(None),
            };
        };
        self.ctes.visible[position].is_read = true;
        Ok(Some(cte))
    }
}
