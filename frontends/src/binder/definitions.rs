//! Writes out macros, functions in SQL and typed variables where they are used.

use dialects::without_lengths;
use ir::op::TimeOp;
use ir::{Code, Expr, ExprRef, Name, Result, Span, Traits};

use super::Binder;
use super::scope::Scope;
use crate::ast::{self, Definition, DefinitionKind};
use crate::parser::Parser;

#[derive(Default)]
pub(super) struct Definitions<'a> {
    /// Those that the statement itself makes, which are numbered after the session's.
    pub own: &'a [Definition<'a>],
    /// While a definition is written out: its number, since it sees only those before it.
    before: Option<usize>,
    function: Option<Name<'a>>,
    arguments: Vec<(Name<'a>, ExprRef<'a>)>,
}

impl<'a> Binder<'a> {
    /// The number of the definition that the name means.
    #[inline]
    fn number_of(&self, name: Name<'a>, is_variable: bool) -> Option<usize> {
        let (stored, before) = (self.session.definitions.len(), self.definitions.before.unwrap_or(usize::MAX));
        let own = &self.definitions.own[..self.definitions.own.len().min(before.saturating_sub(stored))];
        let position = own.iter().rposition(|definition| definition.name == name && !is_variable);
        position.map(|position| stored + position).or_else(|| self.session.definition(name, is_variable, before))
    }

    /// The argument that the name's first parts mean, and how many those are.
    #[inline]
    pub(super) fn argument(&self, parts: &[Name<'a>]) -> Option<(ExprRef<'a>, usize)> {
        let named =
            |name: Name<'a>| self.definitions.arguments.iter().find(|(known, _)| *known == name).map(|found| found.1);
        let qualified = || named(*parts.get(1).filter(|_| self.definitions.function == Some(parts[0]))?);
        named(parts[0]).map(|value| (value, 1)).or_else(|| Some((qualified()?, 2)))
    }

    fn variable_number(&self, parts: &[Name<'a>]) -> Option<usize> {
        let (&name, qualifier) = parts.split_last()?;
        let is_session = qualifier.last().is_none_or(|last| last.text.eq_ignore_ascii_case("session"));
        self.number_of(name, true).filter(|_| is_session)
    }

    pub(super) fn is_variable(&self, parts: &[Name<'a>]) -> bool {
        self.variable_number(parts).is_some()
    }

    pub(super) fn variable(&mut self, parts: &[Name<'a>], span: Span) -> Result<Option<ExprRef<'a>>> {
        self.variable_number(parts).map(|number| self.written_out(number, &[], span)).transpose()
    }

    #[inline]
    pub(super) fn defined_call(&mut self, call: &ast::Call<'a>, span: Span) -> Result<Option<ExprRef<'a>>> {
        let Some(number) = self.number_of(call.name, false) else { return Ok(None) };
        let args = self.exprs(call.args)?;
        self.written_out(number, args, span).map(Some)
    }

    fn written_out(&mut self, number: usize, args: &[ExprRef<'a>], span: Span) -> Result<ExprRef<'a>> {
        let (arena, session) = (self.arena, self.session);
        let definition = match session.definitions.get(number) {
            None => &self.definitions.own[number - session.definitions.len()],
            Some(text) => {
                let mut parser =
                    Parser::new(arena, session.semantics, &session.dialect, crate::lex(arena, &self.syntax, text));
                parser.elsewhere = true;
                let Ok(ast::Statement::Define(definition)) = parser.statement() else {
                    return Err(Code::NotTranslated.at(span, "a setting has changed how the definition of this reads"));
                };
                definition
            }
        };
        self.repeat(session.definitions.get(number).map_or(definition.value.span.range().len(), String::len), span)?;
        let value = self.applied(definition, number, args).map_err(|mut error| {
            error.span = span;
            error
        })?;
        Ok(arena.alloc(Expr { via: None, parens: 0, ..value.at(span) }))
    }

    /// The definition's value for these arguments. It sees no columns.
    pub(super) fn applied(
        &mut self,
        definition: &Definition<'a>,
        number: usize,
        args: &[ExprRef<'a>],
    ) -> Result<ExprRef<'a>> {
        let inside = Definitions {
            own: self.definitions.own,
            before: Some(number),
            function: Some(definition.name),
            arguments: Vec::new(),
        };
        let outside = std::mem::replace(&mut self.definitions, inside);
        let scopes = std::mem::replace(&mut self.scopes, vec![Scope::default()]);
        let parameters = std::mem::take(&mut self.parameters);
        let value = ir::deeper(|| self.definition_value(definition, args));
        (self.definitions, self.scopes, self.parameters) = (outside, scopes, parameters);
        value
    }

    fn definition_value(&mut self, definition: &Definition<'a>, args: &[ExprRef<'a>]) -> Result<ExprRef<'a>> {
        let (name, span) = (definition.name, definition.value.span);
        let miscounted =
            || Code::WrongType.at(span, format!("`{name}` takes {} arguments", definition.parameters.len()));
        if args.len() > definition.parameters.len() {
            return Err(miscounted());
        }
        if args.iter().any(|arg| arg.traits.has(Traits::VOLATILE)) {
            return Err(Code::Volatile.at(span, format!("writing `{name}` out may evaluate a random value twice")));
        }
        for (position, parameter) in definition.parameters.iter().enumerate() {
            let value = args
                .get(position)
                .map_or_else(|| self.expr(parameter.default.ok_or_else(miscounted)?), |&arg| Ok(arg))?;
            let value = self.coerce(value, without_lengths(self.arena, parameter.ty));
            self.definitions.arguments.push((parameter.name, value));
        }
        let mut has_subquery = false;
        let value = self.expr(&definition.value)?;
        value.walk(&mut |node| {
            let is_argument = args.iter().any(|arg| arg.same_as(node));
            has_subquery |= !is_argument && node.subquery().is_some();
            !is_argument && node.traits.has(Traits::SUBQUERY)
        });
        let reads_clock = |node: ExprRef<'a>| node.is(TimeOp::CurrentDate) || node.is(TimeOp::CurrentTimestamp);
        if has_subquery || (definition.kind.is_variable() && (!value.is_constant() || value.any(reads_clock))) {
            let error = Code::NotTranslated.at(span, format!("the value of `{name}` is not translated"));
            return Err(error
                .because("it is written out wherever it is used, and may not be the same there")
                .help("use a CTE"));
        }
        let ty = match definition.kind {
            DefinitionKind::Assignment => {
                let before = self.variable(&[name], span)?;
                Some(before.ok_or_else(|| Code::Invalid.at(span, format!("there is no variable `{name}`")))?.ty)
            }
            _ => definition.ty,
        };
        Ok(ty.map_or(value, |ty| self.coerce(value, without_lengths(self.arena, ty))))
    }
}
