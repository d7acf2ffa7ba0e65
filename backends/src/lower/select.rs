//! One query block.

use dialects::capabilities::{KeyMatching, Using};
use dialects::recipe::TokenKind;
use ir::{Column, Item, Name, Projection, Query, Result, Select, Span, Type, ViaKind};
use rustc_hash::FxHashSet;

use super::names::{Binding, Clause, Placed};
use super::{Lowering, Naming};
use crate::sql::{Builder, Piece, Sql};

/// A select list on its way to the target.
struct Items<'a> {
    naming: Naming,
    widens: bool,
    sql: ir::List<'a, Sql<'a>>,
    columns: ir::List<'a, Column<'a>>,
    /// The names so far, if they must be unique and might not be.
    taken: Option<FxHashSet<Name<'a>>>,
}

impl<'a> Lowering<'a> {
    pub(super) fn select(
        &mut self,
        sql: &mut Builder<'a>,
        query: &Query<'a>,
        select: &'a Select<'a>,
        naming: Naming,
        widens: bool,
    ) -> Result<&'a [Column<'a>]> {
        let clauses = select.clauses;
        self.frame().merges_keys = select.from.is_some_and(|from| self.merges_keys(query, &from));
        let from = select.from.map(|from| self.from(&from)).transpose()?;
        let naming = if query.order_by.is_empty() { naming } else { naming.readable() };
        let can = self.capabilities;
        // A key that is matched by its text must be qualified in every clause or in none.
        let hides = can.aliases_hide_keys || can.key_matching == KeyMatching::ByText;
        if hides && select.grouping.is_some() && (select.having.is_some() || !query.order_by.is_empty()) {
            let aliases = select.projections().filter(|item| item.aliased || item.value.column_id().is_none());
            self.frame().rivals = self.arena.collect(aliases.map(|item| item.column));
        }
        self.frame().clause = Clause::Select;
        let (items, columns) = self.items(select, query.columns, naming, widens)?;
        self.frame().clause = Clause::Other;
        sql.clause(clauses.select, &["SELECT"]);
        self.hints(sql, select);
        sql.push(if select.distinct {
            Piece::Token(TokenKind::Keyword, "DISTINCT")
        } else {
            Piece::Optional("ALL", false)
        });
        sql.wrapped_list(items, |position| items[position].place.span.is_none());
        if let Some(from) = from {
            sql.clause(clauses.from, &["FROM"]).child(&from);
        }
        if let Some(filter) = select.filter {
            sql.clause(clauses.filter, &["WHERE"]).child(&self.filter(self.as_filter(filter))?);
        }
        if let Some(grouping @ [_, ..]) = select.grouping {
            self.group_by(sql, select, grouping)?;
        }
        if let Some(having) = select.having {
            self.frame().clause = Clause::Having;
            sql.clause(clauses.having, &["HAVING"]).child(&self.expr(self.as_filter(having))?);
            self.frame().clause = Clause::Other;
        }
        let mut tail = self.builder();
        self.tail(&mut tail, query, columns)?;
        self.frame().outputs = &[];
        self.window_clause(sql, select)?;
        sql.child(&tail.atom());
        Ok(columns)
    }

    /// A hint that the target would not take stays as a plain comment.
    fn hints(&mut self, sql: &mut Builder<'a>, select: &Select<'a>) {
        for hints in select.hints.chunk_by(|a, b| a.span == b.span) {
            let (mut kept, mut dropped) = (Vec::new(), Vec::new());
            for hint in hints {
                let text = |name: &str| {
                    if hint.args.is_empty() { name.to_owned() } else { format!("{name}({})", hint.args.join(", ")) }
                };
                match self.target.hint_name(self.dialect, hint, select) {
                    Some(name) => kept.push(text(name)),
                    None => dropped.push(text(hint.name.text)),
                }
            }
            sql.at(hints[0].span);
            let is_unchanged =
                hints.iter().all(|hint| self.target.hint_name(self.dialect, hint, select) == Some(hint.name.text));
            if is_unchanged && self.capabilities.shorthands && !self.options.reformat {
                sql.token(TokenKind::Exact, self.source_text(hints[0].span));
            } else if !kept.is_empty() {
                sql.token(TokenKind::Exact, self.arena.format(format_args!("/*+ {} */", kept.join(", "))));
            }
            if !dropped.is_empty() {
                sql.push(Piece::Remark(self.arena.str(&dropped.join(", "))));
                self.note_dropped(hints[0].span, "a hint");
            }
        }
    }

    fn items(
        &mut self,
        select: &'a Select<'a>,
        outputs: &[Column<'a>],
        naming: Naming,
        widens: bool,
    ) -> Result<(&'a [Sql<'a>], &'a [Column<'a>])> {
        let arena = self.arena;
        let must_dedupe = matches!(naming, Naming::Outer) && {
            let mut keys = arena.list(outputs.len());
            keys.extend(outputs.iter().map(|column| column.name.key()));
            keys.sort_unstable();
            keys.windows(2).any(|pair| pair[0] == pair[1])
        };
        let taken = must_dedupe.then(FxHashSet::default);
        let mut items =
            Items { naming, widens, sql: arena.list(select.items.len()), columns: arena.list(outputs.len()), taken };
        for item in select.items {
            match *item {
                Item::Value(ref projection) => self.projection(&mut items, projection)?,
                Item::Star { qualifier, projections, span } => self.star(&mut items, qualifier, projections, span)?,
                Item::Generator { relation, projections } => {
                    let ir::RelationKind::Generator(generator) = relation.kind else { continue };
                    let call = self.target.generator_call(self, generator)?;
                    let names = match relation.columns {
                        [only] => self.identifier(only.name)?,
                        several => self.column_list(several)?,
                    };
                    items.sql.push(sql!(self, "$0 AS $1", call, names)?.at(projections[0].span));
                    items.columns.extend(projections.iter().map(|projection| projection.column));
                }
            }
        }
        Ok((items.sql.into_bump_slice(), items.columns.into_bump_slice()))
    }

    fn projection(&mut self, items: &mut Items<'a>, projection: &Projection<'a>) -> Result<()> {
        let Projection { value, column, aliased, span } = *projection;
        let misplanned = self.misplanned;
        let mut sql = if items.widens { self.branch_value(value)? } else { self.expr_as_held(value)? };
        // The optimizer's mistake does no harm to a value that nothing else reads.
        if matches!(items.naming, Naming::Result) && !items.widens && self.is_outermost() {
            self.take_array_field(&sql, misplanned);
        }
        // Hive drops the zeros at the end of a constant, and with them its scale.
        let has_other_scale = self.dialect.engine == dialects::Engine::Hive
            && matches!((sql.ty, value.ty), (Type::Decimal(_, own), Type::Decimal(_, due)) if own != due);
        let is_typed_exactly = items.naming.is_stored() || (matches!(items.naming, Naming::Result) && has_other_scale);
        if is_typed_exactly && sql.ty != value.ty && sql.ty.is_numeric() {
            sql = self.plain_cast(sql, value.ty)?;
        }
        let mut name = column.name;
        while items.taken.as_mut().is_some_and(|taken| !taken.insert(name)) {
            name = self.fresh_name(self.arena.format(format_args!("{}_", column.name)));
        }
        // A value that a rewrite has computed further in may have its alias already.
        let is_moved =
            |own: &str| own == name.text && value.column_id().is_some() && self.source_text(value.span).ends_with(')');
        let aliased = aliased && !sql.name.is_some_and(is_moved);
        let own = sql.name.filter(|_| !aliased);
        let needs_alias = match items.naming {
            _ if aliased => true,
            Naming::Unused | Naming::Branch | Naming::StoredTypes => false,
            Naming::Result => column.named && own != Some(name.text),
            Naming::Outer if !column.named && !self.names_all => false,
            Naming::Outer => own.is_none_or(|own| !own.eq_ignore_ascii_case(name.text)),
            Naming::Stored => own != Some(name.text),
        };
        let mut item = Builder::new(self.arena, 3);
        item.child(&sql);
        if needs_alias {
            let alias = self.token_before(Span { start: span.end, ..span });
            let has_word = || self.source_text(self.token_before(alias)).eq_ignore_ascii_case("AS");
            item.push(if aliased && !span.is_none() && !has_word() {
                Piece::Optional("AS", true)
            } else {
                Piece::Token(TokenKind::Keyword, "AS")
            });
            item.push(self.name_piece(name)?);
        } else if let Some(own) = own.filter(|&own| own != name.text) {
            name = Name::new(own);
        }
        items.sql.push(item.atom().at(span));
        items.columns.push(Column { name, ty: sql.ty, named: needs_alias || own.is_some(), ..column });
        Ok(())
    }

    /// The target's column that a projection passes through unchanged, if a star can stand for it.
    fn starred(&self, items: &Items<'a>, projection: &Projection<'a>) -> Option<Column<'a>> {
        let value = if items.widens && projection.value.ty.is_integer() {
            projection.value.uncoerced()
        } else {
            projection.value
        };
        let column = match (value.via.map(|via| via.kind), self.binding(value.column_id())) {
            (_, Some(Binding::Input { column, .. })) => column,
            (Some(ViaKind::Using(_)), _) if self.is_merged(value) || value.ty == Type::Unknown => &projection.column,
            _ => return None,
        };
        let fits = match items.naming {
            Naming::Unused | Naming::Branch => true,
            Naming::Outer => {
                (items.taken.is_none() && (column.name == projection.column.name || !projection.column.named))
                    || column.is_rest()
            }
            Naming::Result => column.name.text == projection.column.name.text || !projection.column.named,
            Naming::StoredTypes => column.ty == value.ty,
            Naming::Stored => column.name.text == projection.column.name.text && column.ty == value.ty,
        };
        (fits && !self.is_in_other_zone(value.column_id())).then_some(Column { id: projection.column.id, ..*column })
    }

    /// A star stays if the target reads it alike. Otherwise it becomes `t.*` where that fits, and single columns.
    fn star(
        &mut self,
        items: &mut Items<'a>,
        qualifier: &[Name<'a>],
        projections: &'a [Projection<'a>],
        span: Span,
    ) -> Result<()> {
        let starred = self.arena.collect(projections.iter().map(|projection| self.starred(items, projection)));
        let covers = |from: usize, columns: &mut dyn Iterator<Item = &Column<'a>>| {
            let mut at = from;
            for column in columns {
                starred.get(at).copied().flatten()?;
                (projections[at].value.uncoerced().column_id() == Some(column.id)).then_some(())?;
                at += 1;
            }
            Some(at).filter(|&end| end > from)
        };
        let frame = self.frames.last().expect("a star is in a block");
        let relations = frame.relations.clone();
        let is_whole = qualifier.is_empty()
            && match (frame.using_kept, frame.using_rewritten) {
                (0, _) => covers(0, &mut relations.iter().flat_map(|placed| placed.columns)) == Some(projections.len()),
                (_, 0) => {
                    let names = frame.select.and_then(|block| block.from).map(|from| super::using::star_names(&from));
                    let is_standard = names.is_some_and(|names| projections.iter().map(|p| p.column.name).eq(names));
                    let is_alike = (is_standard && (frame.merges_keys || relations.len() == 2))
                        || projections.iter().any(|p| p.column.is_rest());
                    is_alike && starred.iter().all(Option::is_some) && projections.iter().any(|p| p.value.via.is_some())
                }
                _ => false,
            };
        let hides_keys = frame.using_kept > 0 && self.capabilities.using == Using::NamesMerged;
        let first = items.sql.len();
        let mut at = 0;
        while at < projections.len() {
            let by_relation =
                |placed: &Placed<'a>| Some((Some(*placed.qualifier?), covers(at, &mut placed.columns.iter())?));
            let whole = is_whole.then_some((None, projections.len()));
            let is_worth_it = |&(_, end): &(_, usize)| {
                projections[at].column.is_rest() || (!hides_keys && (end > at + 1 || projections.len() == 1))
            };
            match whole.or_else(|| relations.iter().find_map(by_relation).filter(is_worth_it)) {
                Some((qualifier, end)) => {
                    let star = Sql::exact(self.arena, "*");
                    items
                        .sql
                        .push(qualifier.map_or(Ok(star), |name| sql!(self, "$0.$1", self.identifier(name)?, star))?);
                    items.columns.extend(starred[at..end].iter().flatten());
                    at = end;
                }
                None if projections[at].column.is_rest() => {
                    return Err(self.needs_schema(span, "the columns that this star stands for are not known"));
                }
                None => {
                    let careful = std::mem::replace(&mut self.careful, true);
                    self.projection(items, &projections[at])?;
                    self.careful = careful;
                    at += 1;
                }
            }
        }
        let whole = self.builder().wrapped_list(&items.sql[first..], |_| true).atom().at(span);
        items.sql.truncate(first);
        items.sql.push(whole);
        Ok(())
    }

    /// Defines the named windows that are still used by name.
    fn window_clause(&mut self, sql: &mut Builder<'a>, select: &Select<'a>) -> Result<()> {
        let (arena, used) = (self.arena, std::mem::take(&mut self.frame().windows_used));
        let named =
            select.windows.iter().filter_map(|window| Some((window.name.filter(|name| used.contains(name))?, window)));
        let definitions = arena.try_collect(named.map(|(name, window)| {
            let definition = self.window(window)?;
            Ok(self.builder().push(self.name_piece(name)?).keyword("AS").child(&definition).atom())
        }))?;
        if !definitions.is_empty() {
            sql.clause(select.clauses.window, &["WINDOW"]).list(definitions);
        }
        Ok(())
    }
}
