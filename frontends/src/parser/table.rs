//! `CREATE TABLE`.

use dialects::Feature;
use ir::{Code, ColumnDefinition, Name, OnConflict, Result, Span, TableDefinition, Type};

use super::Parser;
use crate::ast::{Expr, Statement};
use crate::lexer::Kind as Token;

/// A table while its clauses are read.
struct Draft<'a> {
    table: TableDefinition<'a>,
    columns: Vec<ColumnDefinition<'a>>,
    computed: Vec<(Name<'a>, Expr<'a>)>,
}

impl Draft<'_> {
    /// Notes a clause that says more than the IR holds.
    fn note(&mut self, clause: Span) {
        self.table.other_clause.get_or_insert(clause);
    }
}

impl<'a> Parser<'a> {
    pub(super) fn table(
        &mut self,
        name: &'a [Name<'a>],
        temporary: bool,
        on_conflict: OnConflict,
    ) -> Result<Statement<'a>> {
        let table = TableDefinition {
            engine: self.syntax.engine,
            name,
            temporary,
            on_conflict,
            columns: &[],
            partitioned_by: &[],
            comment: None,
            format: None,
            location: None,
            other_clause: None,
        };
        let mut draft = Draft { table, columns: Vec::new(), computed: Vec::new() };
        let (mut names, mut like) = (&[][..], None);
        if self.word == "(" && !self.at_parenthesized_query(0) {
            if matches!(self.word_ahead(2), "," | ")") {
                names = self.names_in_parentheses()?;
            } else {
                self.parenthesized(|parser| parser.list(|parser| parser.table_element(&mut draft, &mut like)))?;
            }
        }
        while self.kind() != Token::End {
            let start = usize::from(self.word == "AS");
            if (self.at_query(start) && self.word != "WITH") || self.at_parenthesized_query(start) {
                self.skip(start);
                let query = self.query()?;
                if !self.eat_all(&["WITH", "NO", "DATA"]) {
                    self.eat_all(&["WITH", "DATA"]);
                }
                return self.end(Statement::CreateTableAs { name, temporary, columns: names, query });
            } else if self.eat("LIKE") {
                like = Some((0, self.qualified_name()?));
            } else {
                self.table_clause(&mut draft)?;
            }
        }
        if draft.columns.is_empty() && like.is_none() {
            return Ok(self.other());
        }
        let Draft { mut table, mut columns, computed } = draft;
        let place = |column: &ColumnDefinition<'a>| table.partitioned_by.iter().position(|&key| key == column.name);
        if self.has(Feature::PartitionsLast) {
            columns.sort_by_key(place);
        } else if !columns.is_sorted_by_key(place) {
            table.other_clause = table.other_clause.or(columns.iter().find(|c| place(c).is_some()).map(|c| c.span));
        }
        let table = self.arena.alloc(TableDefinition { columns: self.arena.slice(&columns), ..table });
        Ok(Statement::CreateTable { table, computed: self.arena.slice(&computed), like })
    }

    fn table_clause(&mut self, draft: &mut Draft<'a>) -> Result<()> {
        let is_custom = self.word_ahead(2) == "INPUTFORMAT";
        if self.eat("USING") || (!is_custom && self.eat_all(&["STORED", "AS"])) {
            let format = self.qualified_name()?;
            draft.table.format = Some(self.arena.str(&format[format.len() - 1].text.to_lowercase()));
        } else if self.eat("LOCATION") {
            draft.table.location = Some(self.string()?);
        } else if self.word == "COMMENT" {
            draft.table.comment = self.comment()?;
        } else if self.at_all(&["PARTITIONED", "BY", "("]) {
            self.skip(2);
            let keys = self.parenthesized(|parser| parser.list(|parser| parser.partition_key(draft)))?;
            draft.table.partitioned_by = self.arena.collect(keys.iter().flatten().copied());
        } else if self.eat_all(&["OPTIONS", "("]) || self.eat_all(&["WITH", "("]) {
            self.list_until(")", |parser| parser.property(draft))?;
        } else {
            draft.note(self.span());
            self.skip(self.past_parentheses(0));
        }
        Ok(())
    }

    /// One of a table's options. Those that name its format, its place and its partitions are understood.
    fn property(&mut self, draft: &mut Draft<'a>) -> Result<()> {
        let (start, key) = (self.span(), self.word.trim_matches(['\'', '"']));
        self.skip(1);
        self.eat("=");
        let is_text = self.kind() == Token::String;
        match key {
            "PATH" | "LOCATION" | "EXTERNAL_LOCATION" if is_text => draft.table.location = Some(self.string()?),
            "FORMAT" if is_text => draft.table.format = Some(self.arena.str(&self.string()?.to_lowercase())),
            "CONNECTOR" if self.eat("'FILESYSTEM'") => {}
            "PARTITIONED_BY" if self.eat_all(&["ARRAY", "["]) => {
                draft.table.partitioned_by = self.list_until("]", |parser| parser.string().map(Name::new))?;
            }
            _ => {
                draft.note(start);
                self.skip_element();
            }
        }
        Ok(())
    }

    /// Goes on to the end of an item of a list in parentheses.
    fn skip_element(&mut self) {
        let mut open = 0;
        while !(matches!(self.word, ")" | "") || (self.word == "," && open <= 0)) {
            open += i32::from(matches!(self.word, "[" | "<")) - i32::from(matches!(self.word, "]" | ">"));
            self.skip(self.past_parentheses(0));
        }
    }

    fn table_element(&mut self, draft: &mut Draft<'a>, like: &mut Option<(usize, &'a [Name<'a>])>) -> Result<()> {
        let is_constraint = matches!(self.word_ahead(1), "KEY" | "FOR" | "(")
            || (self.word == "CONSTRAINT" && self.word_ahead(2) != ",");
        if self.word == "LIKE" && like.is_none() && self.eat("LIKE") {
            *like = Some((draft.columns.len(), self.qualified_name()?));
        } else if is_constraint {
            draft.note(self.span());
        } else {
            return self.column(draft).map(drop);
        }
        self.skip_clauses();
        Ok(())
    }

    /// Like [`Parser::skip_element`], where `<` and `>` compare.
    fn skip_clauses(&mut self) {
        while !matches!(self.word, "," | ")" | "") {
            self.skip(self.past_parentheses(0));
        }
    }

    fn column(&mut self, draft: &mut Draft<'a>) -> Result<Name<'a>> {
        let (span, name) = (self.span(), self.name()?);
        let mut column = ColumnDefinition { name, ty: Type::Unknown, nullable: true, comment: None, span };
        // A column whose type or value is not translated leaves the table's other columns usable.
        let (position, is_computed) = (self.position, self.eat("AS"));
        let read = match is_computed {
            true => self.expr().map(|value| draft.computed.push((name, value))),
            false => self.data_type().map(|ty| column.ty = ty),
        };
        if is_computed || read.is_err() {
            draft.note(span);
        }
        if let Err(error) = read {
            if error.code != Code::NotTranslated {
                return Err(error);
            }
            self.position = position;
            self.skip(0);
            self.skip_element();
        }
        let mut is_plain = true;
        while !matches!(self.word, "," | ")" | "") {
            match self.word {
                "NOT" if is_plain && self.word_ahead(1) == "NULL" => {
                    self.skip(2);
                    // A constraint that is not enforced says nothing of the data.
                    column.nullable = self.word == "DISABLE" || self.at_all(&["NOT", "ENFORCED"]);
                }
                "NULL" if is_plain => self.skip(1),
                "COMMENT" => column.comment = self.comment()?,
                "DEFAULT" | "GENERATED" | "PRIMARY" | "METADATA" | "CONSTRAINT" | "UNIQUE" | "CHECK" | "REFERENCES"
                | "WITH" | "ENABLE" | "DISABLE" | "NOT" => {
                    is_plain = false;
                    draft.note(self.span());
                    self.skip(1);
                }
                _ if is_plain => return Err(self.unexpected("`,` or `)`")),
                _ => self.skip(self.past_parentheses(0)),
            }
        }
        draft.columns.push(ColumnDefinition { span: self.since(span), ..column });
        Ok(name)
    }

    fn partition_key(&mut self, draft: &mut Draft<'a>) -> Result<Option<Name<'a>>> {
        match self.word_ahead(1) {
            "," | ")" => self.name().map(Some),
            // A transform, such as `days(ts)`.
            "(" => {
                draft.note(self.span());
                self.skip(self.past_parentheses(1));
                Ok(None)
            }
            _ => self.column(draft).map(Some),
        }
    }
}
