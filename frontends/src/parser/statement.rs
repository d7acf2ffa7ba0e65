//! Statements.

use dialects::Feature;
use ir::{Code, Diagnostic, Name, OnConflict, Result};

use super::Parser;
use crate::ast::*;
use crate::lexer::Kind as Token;

/// The first words of the statements that are recognised but not read further.
const OTHER_STATEMENTS: &str = "ABORT ADD ALTER BEGIN CACHE CALL COMMENT COMMIT COMPILE CREATE DEALLOCATE DECLARE DENY \
    DESC DESCRIBE DFS DROP END EXECUTE EXPLAIN EXPORT GRANT IMPORT KILL LIST LOAD LOCK MSCK OPTIMIZE PREPARE RELOAD \
    REMOVE REPAIR REPL REPLACE RESET REVOKE ROLLBACK SET SHOW SOURCE START STOP TRUNCATE UNLOAD UNLOCK VACUUM !";

/// The first words of the statements inside a `BEGIN` block.
const CONTROL_STATEMENTS: &str = "CASE ELSE ELSEIF FOR IF ITERATE LEAVE LOOP REPEAT SIGNAL UNTIL WHEN WHILE";

impl<'a> Parser<'a> {
    pub fn statement(&mut self) -> Result<Statement<'a>> {
        let whole = &self.tokens.text[self.tokens.span().range()];
        if let Some(bad) = self.tokens.kinds.iter().position(|&kind| kind == Token::Unclosed) {
            self.skip(bad);
            return Err(self.unexpected(""));
        }
        let statement = match self.word {
            "WITH" if self.word_ahead(1) == "FUNCTION" && self.word_ahead(3) == "(" => {
                self.skip(1);
                Statement::Query(self.list(Self::inline_function)?, self.query()?)
            }
            "WITH" if self.word_ahead(1) == "SESSION" && !matches!(self.word_ahead(2), "AS" | "(") => {
                return Ok(self.other());
            }
            "SELECT" | "WITH" | "FROM" | "VALUES" | "TABLE" | "(" | "INSERT" | "MERGE" | "UPDATE" | "DELETE"
            | "UPSERT" | "MAP" | "REDUCE" => Statement::Query(&[], self.query()?),
            "DECLARE" if self.has(Feature::TypedVariables) => self.declare()?,
            "USE" if matches!(self.word_ahead(1), "CATALOG" | "MODULES") && self.kind_ahead(2) != Token::End => {
                return Ok(self.other());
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
            "DROP" => return self.drop(),
            "ALTER" if matches!(self.word_ahead(1), "TABLE" | "VIEW") => return self.alter(),
            "CACHE" if !(3..self.tokens.kinds.len()).any(|ahead| self.at_query(ahead)) => {
                return Ok(Statement::Tuning(whole));
            }
            "CACHE" if self.word_ahead(1) == "TABLE" || self.word_ahead(2) == "TABLE" => {
                self.skip(if self.word_ahead(1) == "TABLE" { 2 } else { 3 });
                let name = self.qualified_name()?;
                if self.eat("OPTIONS") {
                    self.skip(self.past_parentheses(0));
                }
                Statement::Cache(self.view(name, true, OnConflict::Fail)?)
            }
            "REFRESH" if self.word_ahead(1) == "MATERIALIZED" => return Ok(self.other()),
            "UNCACHE" | "CLEAR" | "REFRESH" | "ANALYZE" => return Ok(Statement::Tuning(whole)),
            word if OTHER_STATEMENTS.split(' ').any(|known| known == word) => return Ok(self.other()),
            word if self.has(Feature::TypedVariables)
                && (CONTROL_STATEMENTS.split(' ').any(|known| known == word) || self.word_ahead(1) == ":") =>
            {
                return Ok(self.other());
            }
            word => {
                let starts = OTHER_STATEMENTS.split(' ').chain(["SELECT", "WITH", "INSERT"]);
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

    fn drop(&mut self) -> Result<Statement<'a>> {
        self.skip(1);
        let temporary = self.eat("TEMPORARY");
        self.eat("SYSTEM");
        let object = self.word;
        if !matches!(object, "VIEW" | "TABLE" | "MACRO" | "FUNCTION" | "VARIABLE" | "VAR")
            || (object == "FUNCTION" && !temporary)
        {
            return Ok(self.other());
        }
        self.skip(1);
        let if_exists = self.eat_all(&["IF", "EXISTS"]);
        let name = self.qualified_name()?;
        self.eat("PURGE");
        self.end(match object {
            "VIEW" | "TABLE" => Statement::Drop { view: object == "VIEW", name, if_exists },
            _ => Statement::Undefine { name: name[name.len() - 1], is_variable: object.starts_with("VAR") },
        })
    }

    fn alter(&mut self) -> Result<Statement<'a>> {
        self.skip(2);
        let name = self.qualified_name()?;
        let keeps_columns =
            matches!(self.word, "SET" | "UNSET" | "RECOVER" | "CONCATENATE" | "COMPACT" | "TOUCH" | "EXECUTE")
                || matches!(self.word_ahead(1), "PARTITION" | "IF");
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
        while matches!(self.word, "EXTERNAL" | "TRANSACTIONAL" | "MANAGED" | "SYSTEM") {
            self.skip(1);
        }
        let object = self.word;
        if !matches!(object, "VIEW" | "TABLE" | "FUNCTION" | "MACRO") {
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
            "FUNCTION" | "MACRO" => self.create_function(name[name.len() - 1], temporary, object == "MACRO"),
            "VIEW" if !reads_files => {
                self.view(name, temporary, on_conflict).and_then(|view| self.end(Statement::CreateView(view)))
            }
            _ => self.table(name, temporary, on_conflict),
        }
    }

    pub(super) fn comment(&mut self) -> Result<Option<&'a str>> {
        if self.eat("COMMENT") { self.string().map(Some) } else { Ok(None) }
    }

    fn view(&mut self, name: &'a [Name<'a>], temporary: bool, on_conflict: OnConflict) -> Result<&'a View<'a>> {
        let column = |parser: &mut Self| parser.name().and_then(|name| parser.comment().map(|_| name));
        let mut columns = if self.word == "(" { self.parenthesized(|parser| parser.list(column))? } else { &[] };
        let comment = self.comment()?;
        if self.eat("TBLPROPERTIES") {
            self.skip(self.past_parentheses(0));
        }
        if self.eat_all(&["PARTITIONED", "ON"]) {
            let keys = self.names_in_parentheses()?.iter().filter(|_| !columns.is_empty());
            columns = self.arena.collect(columns.iter().chain(keys).copied());
        }
        // Who may read a view, and what it does when its tables change, leave its rows as they are.
        if self.eat("SECURITY") || self.eat_all(&["WITH", "SCHEMA"]) {
            self.eat("TYPE");
            self.skip(1);
        }
        self.eat("AS");
        let query = self.query()?;
        Ok(self.arena.alloc(View { name, temporary, on_conflict, columns, comment, query }))
    }
}
