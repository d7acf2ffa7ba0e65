//! Resolves the names in expressions: columns, aliases, fields and stars.

use dialects::Feature;
use ir::{Code, Column, ColumnRef, Diagnostic, Expr, ExprKind, ExprRef, Name, Result, Span, Type, Via, ViaKind};

use super::scope::{Aliases, Scope};
use super::{Binder, needs_schema};

impl<'a> Binder<'a> {
    pub(super) fn name(&mut self, parts: &'a [Name<'a>], span: Span) -> Result<ExprRef<'a>> {
        let Some((mut value, used)) = self.lookup(parts, span)? else { return self.not_a_column(parts, span) };
        for &field in &parts[used..] {
            // Only the whole name has a place: the parts are printed side by side.
            let base = self
                .arena
                .alloc(Expr { via: value.via.map(|via| self.via(via.kind, Span::NONE)), ..value.at(Span::NONE) });
            value = self.field(base, field, span)?;
        }
        Ok(value)
    }

    /// The value that the first few parts name, and how many those are.
    fn lookup(&mut self, parts: &'a [Name<'a>], span: Span) -> Result<Option<(ExprRef<'a>, usize)>> {
        if let Some(parameter) = self.parameters.iter().rfind(|parameter| parameter.name == parts[0]) {
            return Ok(Some((self.arena.alloc(self.arena.reference(parameter).at(span)), 1)));
        }
        if let Some(argument) = self.argument(parts) {
            return Ok(Some(argument));
        }
        let innermost = self.scopes.len() - 1;
        let mut met_open = false;
        for level in (0..=innermost).rev() {
            if self.scopes[level].closed {
                continue;
            }
            let column = self.in_relations(&self.scopes[level], parts, span);
            if level == innermost
                && self.scopes[level].aliases != Aliases::Unseen
                && let Some(alias) = self.alias(parts, column.as_ref().map(Option::as_ref).ok(), span)?
            {
                return Ok(Some((alias, 1)));
            }
            if let Some(found) = column? {
                return Ok(Some(found));
            }
            met_open |= self.scopes[level].is_open();
            // A longer name may yet start with an outer relation's alias.
            if met_open && parts.len() == 1 {
                break;
            }
        }
        if !met_open || self.is_virtual(parts[parts.len() - 1]) {
            return Ok(None);
        }
        // `user` is too common a name to be taken for a call.
        let is_call = |name| {
            is_grouping_id(name)
                || self.bare_call(name).is_some_and(|call| !call.ends_with("USER") || call == "CURRENT_USER")
        };
        if self.is_variable(parts) {
            return Err(needs_schema(span, "it is not known whether this is the variable or a column"));
        }
        Ok((parts.len() > 1 || !is_call(parts[0])).then(|| (self.unknown_column(&[], parts[0], span), 1)))
    }

    fn is_virtual(&self, name: Name<'a>) -> bool {
        self.syntax.virtual_columns.iter().any(|known| known.eq_ignore_ascii_case(name.text))
    }

    /// The function that this name calls if no column has it.
    pub(super) fn bare_call(&self, name: Name<'a>) -> Option<&'static str> {
        let calls = if self.has(Feature::ColumnsHideBareCalls) { self.syntax.bare_calls } else { &[] };
        calls.iter().copied().find(|call| call.eq_ignore_ascii_case(name.text))
    }

    fn in_relations(
        &self,
        scope: &Scope<'a>,
        parts: &'a [Name<'a>],
        span: Span,
    ) -> Result<Option<(ExprRef<'a>, usize)>> {
        for length in (0..parts.len().min(4)).rev() {
            let (qualifier, name) = (&parts[..length], parts[length]);
            if length == 0
                && let Some(&(_, merged)) = scope.merged.iter().rfind(|(merged, _)| *merged == name)
            {
                return Ok(Some((self.through(merged, ViaKind::Using(name), span), 1)));
            }
            let (mut found, mut count, mut open) = (None, 0, false);
            for relation in scope.relations.iter().filter(|relation| relation.answers_to(qualifier)) {
                open |= relation.open;
                relation.for_each_named(name, |column| {
                    if (length > 0 || !scope.hidden.contains(&column.id)) && self.same_case(column.name, name) {
                        (found, count) = (found.or(Some(column)), count + 1);
                    }
                });
            }
            match found {
                Some(column) if count == 1 || self.copies_of_one(scope, qualifier, name) => {
                    let reference = self.reference(column, ColumnRef { id: Some(column.id), name, qualifier }, span);
                    return Ok(Some((
                        self.read(column, reference.nullable_if(column.nullable || scope.null_extended)),
                        length + 1,
                    )));
                }
                Some(_) => return Err(ambiguous(scope, name, span)),
                None if open && length > 0 && !self.is_virtual(name) => {
                    return Ok(Some((self.unknown_column(qualifier, name, span), length + 1)));
                }
                None => {}
            }
        }
        Ok(None)
    }

    /// Whether the columns of this name are all one column that a subquery selected more than once.
    fn copies_of_one(&self, scope: &Scope<'a>, qualifier: &[Name<'a>], name: Name<'a>) -> bool {
        let mut origins = Vec::new();
        for relation in scope.relations.iter().filter(|relation| relation.answers_to(qualifier)) {
            relation.for_each_named(name, |column| origins.push(self.origins.get(&column.id).unwrap_or(&column.id)));
        }
        origins.iter().all(|&origin| origin == origins[0])
    }

    fn reference(&self, column: &Column<'a>, reference: ColumnRef<'a>, span: Span) -> Expr<'a> {
        Expr::new(ExprKind::Column(self.arena.alloc(reference)), &[], column.ty).at(span)
    }

    pub(super) fn unknown_column(&self, qualifier: &'a [Name<'a>], name: Name<'a>, span: Span) -> ExprRef<'a> {
        let reference = self.arena.alloc(ColumnRef { id: None, name, qualifier });
        self.arena.alloc(Expr::new(ExprKind::Column(reference), &[], Type::Unknown).at(span))
    }

    fn via(&self, kind: ViaKind<'a>, span: Span) -> &'a Via<'a> {
        self.arena.alloc(Via { kind, span })
    }

    /// `value`, as referred to at `span`.
    pub(super) fn through(&self, value: ExprRef<'a>, kind: ViaKind<'a>, span: Span) -> ExprRef<'a> {
        self.arena.alloc(Expr { via: Some(self.via(kind, span)), ..*value })
    }

    /// The select item that the name means, if it outranks the input's `column`, which is `None` if ambiguous.
    fn alias(
        &mut self,
        parts: &[Name<'a>],
        column: Option<Option<&(ExprRef<'a>, usize)>>,
        span: Span,
    ) -> Result<Option<ExprRef<'a>>> {
        let is_sensitive = self.has(Feature::CaseSensitive);
        let scope = self.scope();
        let is_key = |value: ExprRef<'a>| scope.keys.iter().any(|key| key.same_as(value));
        let outranked = match (scope.aliases, column) {
            (_, Some(Some(&(_, used)))) if used > 1 => true,
            (Aliases::Last, column) => column.is_none_or(|column| column.is_some()),
            (Aliases::BeforeUngrouped, Some(Some(&(value, _)))) => is_key(value),
            _ => false,
        };
        if outranked {
            return Ok(None);
        }
        let (name, rank, is_open) = (parts[0], scope.aliases, scope.is_open());
        let mut items = scope.items_named(name);
        items.retain(|item| {
            (item.aliased || rank != Aliases::Last) && (!is_sensitive || item.column.name.text == name.text)
        });
        let Some(item) = items.first() else { return Ok(None) };
        if rank != Aliases::Last && items.iter().any(|other| !other.value.same_as(item.value)) {
            return Err(Code::Ambiguous.at(span, format!("several select items are called `{name}`")));
        }
        if rank == Aliases::Output {
            let reference = ColumnRef { id: Some(item.column.id), name, qualifier: &[] };
            return Ok(Some(
                self.arena.alloc(self.reference(&item.column, reference, span).nullable_if(item.column.nullable)),
            ));
        }
        // Without a schema, a name is certainly a column if the block reads it as one.
        let reads_it = |value: ExprRef<'a>| {
            value.any(|node| matches!(node.kind, ExprKind::Column(c) if c.id.is_none() && c.name == name))
        };
        let scope = self.scope();
        let is_column = is_open
            && match rank {
                Aliases::Last => reads_it(item.value),
                _ => scope.keys.iter().any(|key| key.size == 1 && reads_it(key)),
            };
        let uncertain = is_open && rank == Aliases::Last && !scope.binding_keys;
        let kind = if uncertain { ViaKind::PossibleAlias(name) } else { ViaKind::Alias(name) };
        Ok((!is_column).then(|| self.through(item.value, kind, span)))
    }

    fn not_a_column(&mut self, parts: &'a [Name<'a>], span: Span) -> Result<ExprRef<'a>> {
        if let [name] = *parts {
            if is_grouping_id(name) {
                self.scope().reads_grouping_id = true;
                let is_listed = !self.session.semantics.functions().named(name).is_empty();
                return self.apply(if is_listed { "grouping__id" } else { "grouping_id" }, &[], span);
            }
            if let Some(call) = self.bare_call(name) {
                return self.pending_call(Name::new(self.arena.str(&call.to_ascii_lowercase())), &[], span).resolve();
            }
        }
        if let Some(value) = self.variable(parts, span)? {
            return Ok(value);
        }
        if let Some(name) = parts.iter().find(|&&part| self.is_virtual(part)) {
            let error = Code::NotTranslated.at(span, format!("the column `{name}` is not translated"));
            return Err(error.because("it says where this engine found a row").help("remove it"));
        }
        let written = parts.iter().map(|part| part.text).collect::<Vec<_>>().join(".");
        let error = Code::UnknownColumn.at(span, format!("there is no column `{written}`"));
        let visible = || self.scopes.iter().filter(|scope| !scope.closed);
        let relations = || visible().flat_map(|scope| &scope.relations);
        let qualifier = &parts[..usize::from(parts.len() > 1)];
        if !relations().any(|relation| relation.answers_to(qualifier)) && !qualifier.is_empty() {
            let aliases = relations().filter_map(|relation| relation.qualifier.last()).map(|alias| alias.text);
            let columns = relations().flat_map(|relation| relation.columns).map(|column| column.name.text);
            let reason = format!("no table or column here is called `{}`", parts[0]);
            return Err(error.because(reason).suggest(ir::nearest(parts[0].text, aliases.chain(columns))));
        }
        let columns =
            relations().filter(|relation| relation.answers_to(qualifier)).flat_map(|relation| relation.columns);
        let items = visible().filter(|scope| scope.aliases != Aliases::Unseen).flat_map(|scope| &scope.items);
        let names: Vec<_> = columns.chain(items.map(|item| &item.column)).map(|column| column.name.text).collect();
        Err(with_choices(error, parts[qualifier.len()], &names))
    }

    pub(super) fn field(&self, base: ExprRef<'a>, name: Name<'a>, span: Span) -> Result<ExprRef<'a>> {
        let find = |fields: &'a [ir::Field<'a>]| match fields
            .iter()
            .filter(|field| field.name == name && self.same_case(field.name, name))
            .collect::<Vec<_>>()[..]
        {
            [field] => Ok(field),
            [] => {
                let error = Code::UnknownColumn.at(span, format!("the struct has no field `{name}`"));
                Err(with_choices(error, name, &fields.iter().map(|field| field.name.text).collect::<Vec<_>>()))
            }
            _ => Err(Code::Ambiguous.at(span, format!("the struct has several fields called `{name}`"))),
        };
        let ty = match base.ty {
            Type::Struct(fields) => find(fields)?.ty,
            Type::Array(Type::Struct(fields)) => Type::Array(&find(fields)?.ty),
            Type::Map(..) => return self.apply("[]", &[base, self.arena.string(name.text)], span),
            Type::Unknown | Type::Array(Type::Unknown) => base.ty,
            other => return Err(Code::WrongType.at(span, format!("a value of type {other} has no field `{name}`"))),
        };
        Ok(self.arena.alloc(Expr::new(ExprKind::Field(name), self.arena.slice(&[base]), ty).at(span)))
    }
}

fn is_grouping_id(name: Name<'_>) -> bool {
    name.text.eq_ignore_ascii_case("grouping__id")
}

/// Adds the nearest of `names`, or else the first few.
fn with_choices(error: Box<Diagnostic>, wanted: Name<'_>, names: &[&str]) -> Box<Diagnostic> {
    const SHOWN: usize = 12;
    match ir::nearest(wanted.text, names.iter().copied()) {
        None if !names.is_empty() => {
            let more = if names.len() > SHOWN { ", ..." } else { "" };
            error.help(format!("the choices are {}{more}", names[..names.len().min(SHOWN)].join(", ")))
        }
        near => error.suggest(near),
    }
}

fn ambiguous<'a>(scope: &Scope<'a>, name: Name<'a>, span: Span) -> Box<Diagnostic> {
    let holders = scope.relations.iter().filter(|relation| relation.columns.iter().any(|column| column.name == name));
    let choices: Vec<_> =
        holders.filter_map(|relation| Some(format!("`{}.{name}`", relation.qualifier.last()?))).collect();
    let error = Code::Ambiguous.at(span, format!("several columns are called `{name}`"));
    error.help(if choices.len() > 1 {
        format!("write {}", choices.join(" or "))
    } else {
        "give them different aliases".to_owned()
    })
}
