//! The names of tables, views and databases. They stay, but for the parts that an engine makes up itself.

use ir::{Name, Result};

use super::{Lowering, Output};
use crate::sql::Sql;

/// What engines call the catalog that holds the user's databases, and the targets that know each name.
const MAIN_CATALOGS: [(&str, &str); 3] = [("spark_catalog", "spark"), ("default_catalog", "flink"), ("hive", "trino")];

const DEFAULT: &str = "default";
/// Flink's first database, unless it reads a Hive catalog.
const FLINK_DEFAULT: &str = "default_database";

fn is(name: Name<'_>, word: &str) -> bool {
    name.text.eq_ignore_ascii_case(word)
}

pub fn is_default_database(name: &[Name<'_>]) -> bool {
    name.last().is_some_and(|&database| is(database, DEFAULT) || is(database, FLINK_DEFAULT))
}

impl<'a> Lowering<'a> {
    /// `[catalog.]database` on the target.
    fn database_parts(&self, mut parts: &[Name<'a>]) -> Result<Vec<Name<'a>>> {
        let target = self.target.name();
        if let &[catalog, _] = parts {
            if MAIN_CATALOGS.iter().any(|&(name, engine)| is(catalog, name) && engine != target) {
                parts = &parts[1..];
            } else if target == "hive" {
                let refusal =
                    self.refuse_at(self.place_of(catalog), "this catalog", "Hive reads only its own databases");
                return Err(refusal.help("name the table by its database alone"));
            }
        }
        let own =
            |&part: &Name<'a>| if is(part, FLINK_DEFAULT) && target != "flink" { Name::new(DEFAULT) } else { part };
        Ok(parts.iter().map(own).collect())
    }

    /// Whether this is the current database under a name that the target may not have for it.
    fn is_implied(&self, database: &[Name<'a>]) -> bool {
        self.target.name() == "flink" && self.in_default_database && matches!(database, &[name] if is(name, DEFAULT))
    }

    /// The name of a table or a view.
    pub fn object(&self, name: &[Name<'a>]) -> Result<Sql<'a>> {
        let Some((&own, database)) = name.split_last().filter(|(_, database)| !database.is_empty()) else {
            return self.path(name);
        };
        let mut parts = self.database_parts(database)?;
        let is_hidden = || self.views.named(&[own]).is_some() || self.ctes.known.values().any(|(cte, _)| *cte == own);
        if self.is_implied(&parts) && !is_hidden() {
            parts.clear();
        }
        parts.push(own);
        self.path(&parts)
    }

    pub(super) fn use_database(&mut self, name: &[Name<'a>]) -> Result<Output<'a>> {
        let parts = self.database_parts(name)?;
        if self.is_implied(&parts) {
            self.note_dropped(self.span, "the choice of the current database");
            return Ok(Output::Omitted);
        }
        Ok(Output::Sql(sql!(self, "USE $0", self.path(&parts)?)?))
    }
}
