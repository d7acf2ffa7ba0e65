//! Stars, and the other forms that stand for several columns.

use dialects::Feature;
use ir::{Code, Column, ExprRef, Name, Result, Span, Type};

use super::expr::is_rest;
use super::scope::Scope;
use super::{Binder, needs_schema};
use crate::ast::{self, Kind};

impl<'a> Binder<'a> {
    /// An expression's value, or the values that a star stands for.
    pub(super) fn values_of(&mut self, expr: &ast::Expr<'a>) -> Result<Vec<ExprRef<'a>>> {
        match expr.kind {
            Kind::Star(qualifier) => self.known_star(qualifier, expr.span),
            Kind::Columns(columns) => self.chosen(columns, expr.span),
            Kind::Fields(value) => self.expr(value).and_then(|value| self.fields_of(value, expr.span)),
            _ => Ok(vec![self.expr(expr)?]),
        }
    }

    fn known_star(&mut self, qualifier: &'a [Name<'a>], span: Span) -> Result<Vec<ExprRef<'a>>> {
        let values = self.star(qualifier, span)?;
        if values.iter().any(|value| is_rest(value)) {
            return Err(needs_schema(span, "the columns that this star stands for are not known"));
        }
        Ok(values)
    }

    /// The columns that match a pattern, or are not left out.
    fn chosen(&mut self, columns: &ast::Columns<'a>, span: Span) -> Result<Vec<ExprRef<'a>>> {
        let mut values = self.known_star(columns.qualifier, span)?;
        if let Some(pattern) = columns.matching {
            let pattern = NamePattern::parse(pattern).ok_or_else(|| {
                let error = Code::NotTranslated.at(span, "this pattern for columns is not translated");
                error
                    .because("only `(a|b)?+.+`, and choices of names with `.`, `.*` and `.+`, are")
                    .help("list the columns")
            })?;
            values.retain(|value| pattern.matches(&self.column_name(value).0.text.to_lowercase()));
        }
        for name in columns.except {
            let before = values.len();
            match name.kind {
                Kind::Name(&[name]) => values.retain(|value| self.column_name(value).0 != name),
                _ => self.expr(name).map(|excluded| values.retain(|value| !value.same_as(excluded)))?,
            }
            if values.len() == before {
                self.expr(name)?;
                let error = Code::NotTranslated.at(name.span, "leaving out a field of a column is not translated");
                return Err(error.help("build the struct from the fields that stay"));
            }
        }
        Ok(values)
    }

    /// The values that a star stands for.
    pub(super) fn star(&mut self, qualifier: &'a [Name<'a>], span: Span) -> Result<Vec<ExprRef<'a>>> {
        let scope = &self.scopes[self.scopes.len() - 1];
        if qualifier.is_empty() && scope.relations.is_empty() {
            return Err(Code::Invalid.at(span, "`*` needs a `FROM` clause"));
        }
        if qualifier.is_empty() || scope.relations.iter().any(|relation| relation.answers_to(qualifier)) {
            if self.has(Feature::UsingKeepsLeftKeys)
                && !scope.merged.is_empty()
                && (scope.merges_fully || !qualifier.is_empty())
            {
                let error = Code::NotTranslated.at(span, "this star over a `USING` join is not translated");
                return Err(error
                    .because("this engine gives the keys to the left side alone")
                    .help("list the columns"));
            }
            let values = self.columns_of(scope, qualifier);
            let may_hide_keys = self.has(Feature::UsingHidesKeys) && !qualifier.is_empty() && !scope.merged.is_empty();
            if may_hide_keys && values.iter().any(|value| is_rest(value)) {
                return Err(needs_schema(span, "the columns that this star has beside the join's keys are not known"));
            }
            return Ok(values);
        }
        let value = self.name(qualifier, span)?;
        self.fields_of(value, span)
    }

    fn fields_of(&self, value: ExprRef<'a>, span: Span) -> Result<Vec<ExprRef<'a>>> {
        let value = self.arena.alloc(value.at(Span::NONE));
        match value.ty {
            Type::Struct(fields) => fields.iter().map(|field| self.field(value, field.name, Span::NONE)).collect(),
            Type::Unknown => Err(needs_schema(span, "the fields that this star stands for are not known")),
            other => Err(Code::WrongType.at(span, format!("a value of type {other} has no fields"))),
        }
    }

    pub(super) fn columns_of(&self, scope: &Scope<'a>, qualifier: &[Name<'a>]) -> Vec<ExprRef<'a>> {
        if let (Some(star), []) = (&scope.star, qualifier) {
            return star.iter().map(|value| self.arena.alloc(value.nullable_if(true))).collect();
        }
        let columns = scope.relations.iter().filter(|relation| relation.answers_to(qualifier)).flat_map(|r| r.columns);
        let read = |column: &Column<'a>| {
            self.read(column, self.arena.reference(column).nullable_if(column.nullable || scope.null_extended))
        };
        let hidden = if self.has(Feature::UsingHidesKeys) { &scope.hidden[..] } else { &[] };
        columns.filter(|column| !hidden.contains(&column.id)).map(read).collect()
    }
}

/// The regular expressions for columns that scripts use, in lower case.
enum NamePattern {
    /// `(a|b)?+.+`: something must follow the first of these that the name starts with.
    Except(Vec<String>),
    /// Choices made of letters, `.` and `*` for any letters.
    AnyOf(Vec<Vec<char>>),
}

impl NamePattern {
    fn parse(text: &str) -> Option<NamePattern> {
        let text = text.to_lowercase();
        let is_plain = |text: &str| text.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
        if let Some(names) = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(")?+.+")) {
            return names
                .split('|')
                .all(is_plain)
                .then(|| NamePattern::Except(names.split('|').map(str::to_owned).collect()));
        }
        let text = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(&text);
        let choice = |choice: &str| {
            let choice = choice.trim_start_matches('^').trim_end_matches('$').replace(".+", "..*");
            is_plain(&choice.replace(".*", "").replace('.', "")).then(|| choice.replace(".*", "*").chars().collect())
        };
        text.split('|').map(choice).collect::<Option<_>>().map(NamePattern::AnyOf)
    }

    fn matches(&self, name: &str) -> bool {
        match self {
            NamePattern::Except(names) => {
                names.iter().find(|known| name.starts_with(*known)).is_none_or(|known| known != name)
            }
            NamePattern::AnyOf(choices) => choices.iter().any(|choice| {
                // Which lengths of the name's start the pattern so far can match.
                let name: Vec<char> = name.chars().collect();
                let mut reached: Vec<bool> = (0..=name.len()).map(|length| length == 0).collect();
                for &part in choice {
                    let first = reached.iter().position(|&yes| yes).unwrap_or(usize::MAX);
                    let step = |length: usize| match part {
                        '*' => length >= first,
                        _ => length > 0 && reached[length - 1] && (part == '.' || part == name[length - 1]),
                    };
                    reached = (0..=name.len()).map(step).collect();
                }
                reached[name.len()]
            }),
        }
    }
}
