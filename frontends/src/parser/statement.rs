//! Statements.

use ir::{Code, Diagnostic, Name, OnConflict, Result};

use super::Parser;
use crate::ast::*;
use crate::lexer::Kind as Token;

/// The first words of the statements that are recognised but not read further.
const OTHER_STATEMENTS: &[&str] = &[
    "ADD", "ALTER", "CACHE", "CALL", "GRANT", "REVOKE", "OPTIMIZE", "VACUUM", "DFS", "EXPORT", "IMPORT", "COMMENT",
    "CREATE", "DESC", "DESCRIBE", "DROP", "EXPLAIN", "LIST", "LOAD", "MSCK", "REPAIR", "REPLACE", "RESET", "SET",
    "SHOW", "TRUNCATE",
];

impl<'a> Parser<'a> {
    pub fn statement(&mut self) -> Result<Statement<'a>> {
        let whole = &self.tokens.text[self.tokens.span().range()];
        if let Some(bad) = self.tokens.kinds.iter().position(|&kind| kind == Token::Unclosed) {
            self.skip(bad);
            return Err(self.unexpected(""));
        }
        let statement = match self.word {
            "SELECT" | "WITH" | "FROM" | "VALUES" | "TABLE" | "(" | "INSERT" | "MERGE" | "UPDATE" | "DELETE" => {
                Statement::Query(self.query()?)
            }
            "SET" | "RESET" => return self.set(whole),
            "CREATE" => return self.create(),
            "USE" => {
                self.skip(1);
                if self.kind_ahead(1) != Token::End {
                    ["DATABASE", "SCHEMA", "NAMESPACE"].iter().any(|word| self.eat(word));
                }
                Statement::Use(self.qualified_name()?)
            }
            "DROP" if matches!(self.word_ahead(1), "VIEW" | "TABLE") => {
                let view = self.word_ahead(1) == "VIEW";
                self.skip(2);
                let if_exists = self.eat_all(&["IF", "EXISTS"]);
                let name = self.qualified_name()?;
                self.eat("PURGE");
                Statement::Drop { view, name, if_exists }
            }
            "ALTER" if matches!(self.word_ahead(1), "TABLE" | "VIEW") => return self.alter(),
            "CACHE" if !(3..self.tokens.kinds.len()).any(|ahead| self.at_query(ahead)) => {
                return Ok(Statement::Tuning(whole));
            }
            "UNCACHE" | "CLEAR" | "REFRESH" | "ANALYZE" => return Ok(Statement::Tuning(whole)),
            word if OTHER_STATEMENTS.contains(&word) => return Ok(self.other()),
            word => {
                let starts = OTHER_STATEMENTS.iter().chain(&["SELECT", "WITH", "INSERT"]).copied();
                return Err(self.unexpected("a statement").suggest(ir::nearest(word, starts)));
            }
        };
        self.end(statement)
    }

    pub(super) fn end(&self, statement: Statement<'a>) -> Result<Statement<'a>> {
        match self.word {
            "" => Ok(statement),
            "INSERT" => Err(self.write_statement()),
            "SELECT" => Err(self.unexpected("the end of the statement").help("is a semicolon missing before it?")),
            _ => Err(self.unexpected("the end of the statement")),
        }
    }

    pub(super) fn other(&self) -> Statement<'a> {
        Statement::Other(&self.upper[self.tokens.spans[0].range()])
    }

    pub(super) fn write_statement(&self) -> Box<Diagnostic> {
        Code::NotTranslated
            .at(self.span(), format!("`{}` is not translated", self.word))
            .because("which rows and partitions a write changes depends on the target's connector")
            .help("translate the query alone, and write the statement round it by hand")
    }

    fn set(&mut self, whole: &'a str) -> Result<Statement<'a>> {
        let reset = self.word == "RESET";
        let rest = whole[self.word.len()..].trim();
        self.skip(1);
        if !reset && self.eat_all(&["TIME", "ZONE"]) {
            let value = match self.kind() {
                Token::String => Some(self.string()?),
                _ if self.eat("LOCAL") => None,
                _ => return Ok(self.other()),
            };
            return self.end(Statement::Set { key: self.syntax.time_zone_key, value });
        }
        let bare = |text: &'a str| text.trim().trim_matches('`');
        Ok(match rest.split_once('=') {
            Some((key, value)) if !reset && !bare(key).is_empty() => {
                Statement::Set { key: bare(key), value: Some(bare(value)) }
            }
            None if reset && !rest.is_empty() => Statement::Set { key: bare(rest), value: None },
            _ => self.other(),
        })
    }

    fn alter(&mut self) -> Result<Statement<'a>> {
        self.skip(2);
        let name = self.qualified_name()?;
        let keeps_columns =
            matches!(self.word, "SET" | "UNSET" | "RECOVER") || matches!(self.word_ahead(1), "PARTITION" | "IF");
        Ok(if keeps_columns { self.other() } else { Statement::AlterColumns(name) })
    }

    fn create(&mut self) -> Result<Statement<'a>> {
        self.skip(1);
        let replace = self.eat_all(&["OR", "REPLACE"]);
        if self.word == "GLOBAL" {
            return Err(
                self.untranslated("a global temporary view", "only Spark shares temporary views between sessions")
            );
        }
        let temporary = self.eat("TEMPORARY") || self.eat("TEMP");
        self.eat("EXTERNAL");
        let object = self.word;
        if !matches!(object, "VIEW" | "TABLE" | "FUNCTION") {
            return Ok(self.other());
        }
        self.skip(1);
        let on_conflict = match self.eat_all(&["IF", "NOT", "EXISTS"]) {
            true => OnConflict::Keep,
            false if replace => OnConflict::Replace,
            false => OnConflict::Fail,
        };
        let name = self.qualified_name()?;
        let reads_files = self.word == "USING" || self.word_ahead(self.past_parentheses(0)) == "USING";
        match object {
            "FUNCTION" => Ok(Statement::CreateFunction(name[name.len() - 1])),
            "VIEW" if !reads_files => self.view(name, temporary, on_conflict),
            _ => self.table(name, temporary, on_conflict),
        }
    }

    pub(super) fn comment(&mut self) -> Result<Option<&'a str>> {
        if self.eat("COMMENT") { self.string().map(Some) } else { Ok(None) }
    }

    fn view(&mut self, name: &'a [Name<'a>], temporary: bool, on_conflict: OnConflict) -> Result<Statement<'a>> {
        let column = |parser: &mut Self| parser.name().and_then(|name| parser.comment().map(|_| name));
        let columns = if self.word == "(" { self.parenthesized(|parser| parser.list(column))? } else { &[] };
        let comment = self.comment()?;
        if self.eat("TBLPROPERTIES") {
            self.skip(self.past_parentheses(0));
        }
        self.expect("AS")?;
        let query = self.query()?;
        self.end(Statement::CreateView(self.arena.alloc(View {
            name,
            temporary,
            on_conflict,
            columns,
            comment,
            query,
        })))
    }
}
