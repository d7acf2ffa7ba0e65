//! How columns and relations are called on the target.

use dialects::recipe::TokenKind;
use ir::{Column, ColumnId, ColumnRef, ExprRef, Name, Result, Select, Span};

use super::Lowering;
use crate::sql::{Builder, Piece, Sql};

#[derive(Clone, Copy)]
pub(super) enum Binding<'a> {
    /// A column of a relation, with the name and type that it has on the target.
    Input { column: &'a Column<'a>, qualifier: Option<&'a Name<'a>> },
    /// A column of the query's own result, as `ORDER BY` sees it.
    Output(&'a Column<'a>),
    /// A column that the target does not have, but this value stands for.
    Value(&'a Sql<'a>),
}

/// A relation as the target sees it.
#[derive(Clone, Copy)]
pub(super) struct Placed<'a> {
    pub qualifier: Option<&'a Name<'a>>,
    pub columns: &'a [Column<'a>],
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Clause {
    Select,
    Having,
    #[default]
    Other,
}

#[derive(Default)]
pub(super) struct Frame<'a> {
    pub clause: Clause,
    /// Aliases that the target may take a column's bare name for, in some clause.
    pub rivals: &'a [Column<'a>],
    /// Whether the columns that `USING` makes go by their names.
    pub merges_keys: bool,
    pub select: Option<&'a Select<'a>>,
    pub relations: Vec<Placed<'a>>,
    /// Whether the target would look for a bare name among the fields of a relation's columns.
    pub has_structs: bool,
    /// Set while lowering `ORDER BY`, where these names come before the input's.
    pub outputs: &'a [Column<'a>],
    /// How many joins kept their `USING`, and how many lost it.
    pub using_kept: usize,
    pub using_rewritten: usize,
    pub windows_used: Vec<Name<'a>>,
    pub uses: std::cell::OnceCell<super::uses::Uses<'a>>,
}

impl<'a> Lowering<'a> {
    pub(super) fn frame(&mut self) -> &mut Frame<'a> {
        self.frames.last_mut().expect("clauses are lowered inside a frame")
    }

    /// The block whose expressions are being lowered.
    pub fn block(&self) -> Option<&'a Select<'a>> {
        self.frames.last()?.select
    }

    pub fn name_piece(&self, name: Name<'a>) -> Result<Piece<'a>> {
        let text = name.text;
        let is_plain = text.bytes().all(ir::is_word_byte) && text.starts_with(|first: char| !first.is_ascii_digit());
        if is_plain {
            return Ok(Piece::Name(text, self.target.is_reserved(name)));
        }
        if self.capabilities.case_sensitive_names && (text.is_empty() || text.contains(['\n', '\r'])) {
            return Err(self.refuse_at(self.span, "this name", "a name cannot be empty or hold a line break"));
        }
        // A template that the author left bare may stand for several parts of a name.
        let is_bare_template = text.contains('{') && !self.place_of(name).is_none();
        Ok(Piece::Name(text, !is_bare_template))
    }

    /// The token that the author wrote a name as, unless it has quotes.
    pub(super) fn place_of(&self, name: Name<'a>) -> Span {
        let (tokens, start) = (self.source.tokens, self.source.text.as_ptr() as usize);
        let offset = (name.text.as_ptr() as usize).wrapping_sub(start);
        tokens.binary_search_by_key(&offset, |token| token.start as usize).map_or(Span::NONE, |found| tokens[found])
    }

    pub fn identifier(&self, name: Name<'a>) -> Result<Sql<'a>> {
        self.path(&[name])
    }

    /// Names with dots between.
    pub fn path(&self, parts: &[Name<'a>]) -> Result<Sql<'a>> {
        let mut sql = Builder::new(self.arena, 2 * parts.len() - 1);
        for (position, &part) in parts.iter().enumerate() {
            if position > 0 {
                sql.token(TokenKind::Tight, ".");
            }
            sql.push(self.name_piece(part)?);
        }
        Ok(sql.atom())
    }

    /// `base.field`.
    pub fn member(&self, base: Sql<'a>, field: Name<'a>) -> Result<Sql<'a>> {
        // Only a plain path of names is sure to be called after its last part.
        let name = base.name.filter(|_| !base.parenthesized).map(|_| field.text);
        Ok(Sql { name, ..sql!(self, "$0.$1", base, self.identifier(field)?)? })
    }

    /// `(a, b, c)`.
    pub fn column_list(&self, columns: &[Column<'a>]) -> Result<Sql<'a>> {
        let names = self.arena.try_collect(columns.iter().map(|column| self.identifier(column.name)))?;
        Ok(self.builder().open().list(names).close().atom())
    }

    /// An alias that nothing in the statement uses.
    pub fn fresh_alias(&mut self) -> Name<'a> {
        loop {
            self.aliases_made += 1;
            let name = self.arena.format(format_args!("t{}", self.aliases_made));
            if !self.uses_word(name) {
                return Name::new(name);
            }
        }
    }

    /// `stem`, or `stem` with a number if the statement uses that word.
    pub fn fresh_name(&mut self, stem: &'a str) -> Name<'a> {
        let mut name = stem;
        while self.uses_word(name) {
            self.aliases_made += 1;
            name = self.arena.format(format_args!("{stem}{}", self.aliases_made));
        }
        self.words.get_or_insert_default().insert(Name::new(name));
        Name::new(name)
    }

    pub fn uses_word(&mut self, word: &'a str) -> bool {
        let source = self.source;
        let all = || {
            source.tokens.iter().map(|token| Name::new(source.text[token.range()].trim_matches(['`', '"']))).collect()
        };
        self.words.get_or_insert_with(all).contains(&Name::new(word))
    }

    /// The alias for a relation: the author's, unless another relation of the block has it too.
    pub fn unique_alias(&mut self, wanted: Option<Name<'a>>) -> Name<'a> {
        let is_free = |cx: &mut Self, name| !cx.frame().relations.iter().any(|placed| placed.qualifier == Some(&name));
        wanted.filter(|&name| is_free(self, name)).unwrap_or_else(|| self.fresh_alias())
    }

    /// Adds a relation to the current block. `columns` have the IR's ids and the target's names and types.
    pub fn place(&mut self, qualifier: Option<Name<'a>>, columns: &'a [Column<'a>]) {
        let qualifier = qualifier.map(|name| self.arena.alloc(name));
        columns.iter().for_each(|column| self.bind(column.id, Binding::Input { column, qualifier }));
        let peeks = self.capabilities.peeks_at_fields && columns.iter().any(|column| !column.ty.fields().is_empty());
        self.frame().has_structs |= peeks;
        self.frame().relations.push(Placed { qualifier, columns });
    }

    pub(super) fn bind(&mut self, id: ColumnId, binding: Binding<'a>) {
        if id.0 as usize >= self.bindings.len() {
            self.bindings.resize(self.arena.column_count(), None);
        }
        if let Some(outer) = self.bindings[id.0 as usize].replace(binding) {
            self.replaced.push((id, outer));
        }
    }

    /// Writes `value` wherever the column is read.
    pub fn bind_value(&mut self, column: &Column<'a>, value: Sql<'a>) {
        self.bind(column.id, Binding::Value(self.arena.alloc(value)));
    }

    /// Makes the names of the current block and those inside it be checked, and qualified where they must.
    pub fn take_care(&mut self) {
        self.careful = true;
    }

    pub(super) fn binding(&self, id: Option<ColumnId>) -> Option<Binding<'a>> {
        *self.bindings.get(id?.0 as usize)?
    }

    pub(super) fn column(&mut self, reference: &ColumnRef<'a>, expr: ExprRef<'a>) -> Result<Sql<'a>> {
        let (qualifier, column) = match self.binding(reference.id) {
            Some(Binding::Value(&value)) => {
                if value.volatile && !self.volatiles.insert(u32::MAX - reference.id.map_or(0, |id| id.0)) {
                    return Err(self.evaluated_twice(value.place.span));
                }
                return Ok(value);
            }
            Some(Binding::Output(column)) => (None, column),
            Some(Binding::Input { column, qualifier }) => {
                let qualifies = !reference.qualifier.is_empty()
                    || (self.careful && self.is_captured(column))
                    || self.is_peeked(column);
                (qualifier.filter(|_| qualifies), column)
            }
            // A column that no schema describes, or a lambda's parameter.
            None => {
                let mut qualifiers =
                    self.frames.iter().rev().flat_map(|frame| &frame.relations).filter_map(|placed| placed.qualifier);
                let qualifier = reference
                    .qualifier
                    .last()
                    .map(|written| qualifiers.find(|&known| known == written).unwrap_or(written));
                return self.column_path(qualifier, reference.name).map(|sql| sql.typed(expr.ty));
            }
        };
        self.misses_names |= !column.named && !self.names_all;
        let is_same = !self.capabilities.case_sensitive_names && column.name == reference.name;
        Ok(self.column_path(qualifier, if is_same { reference.name } else { column.name })?.typed(column.ty))
    }

    fn column_path(&self, qualifier: Option<&Name<'a>>, name: Name<'a>) -> Result<Sql<'a>> {
        let sql = match qualifier {
            Some(&qualifier) => self.path(&[qualifier, name])?,
            None => self.path(&[name])?,
        };
        Ok(Sql { name: Some(name.text), ..sql })
    }

    /// Whether the target could take the column's bare name for a field in another relation.
    fn is_peeked(&self, column: &Column<'a>) -> bool {
        let has_field = |ty: ir::Type<'a>| ty.fields().iter().any(|field| field.name == column.name);
        let is_rival = |placed: &Placed<'a>| {
            placed.columns.iter().any(|other| !other.ty.fields().is_empty() && other.ty.contains(&has_field))
                && placed.columns.iter().all(|own| own.id != column.id)
        };
        let mut frames = self.frames.iter().filter(|frame| frame.has_structs);
        frames.any(|frame| (frame.relations.len() > 1 || self.frames.len() > 1) && frame.relations.iter().any(is_rival))
    }

    /// Whether the target could take the column's bare name for another column.
    fn is_captured(&self, column: &Column<'a>) -> bool {
        for frame in self.frames.iter().rev() {
            let inputs = || frame.relations.iter().flat_map(|placed| placed.columns);
            let is_rival = |other: &Column<'a>| other.id != column.id && (other.name == column.name || other.is_rest());
            if inputs().chain(frame.outputs).chain(frame.rivals).any(is_rival) {
                return true;
            }
            if inputs().any(|other| other.id == column.id) {
                break;
            }
        }
        false
    }
}
