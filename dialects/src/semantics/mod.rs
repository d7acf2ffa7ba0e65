//! What the shared parser and binder ask of a source dialect.

mod conversions;
mod generators;
mod literals;
mod syntax;
mod time_literals;

use ir::pattern::Pattern;
use ir::{Arena, ExprRef, JoinStrategy, Name, SettingEffect};

use crate::function::{Call, Functions};
use crate::{Dialect, Settings, Version};

pub use conversions::*;
pub use generators::*;
pub use literals::*;
pub use syntax::*;
pub use time_literals::*;

/// Where to build nodes, and the version and settings that they are read under.
pub type Context<'a, 'd> = (&'a Arena, &'d Dialect);

pub trait Semantics: Conversions + Generators + Literals + TimeLiterals + Sync {
    /// The grammar under the dialect's version and settings.
    fn syntax(&self, dialect: &Dialect) -> Syntax;

    /// Every function and operator. Operators go by their symbol or keywords, as in `+` or `is null`.
    fn functions(&self) -> &'static Functions;

    /// The string that the engine's functions usually take for this pattern. A backend uses it only if the row
    /// reads it back as the same pattern.
    fn pattern_text(&self, pattern: &Pattern<'_>) -> String {
        crate::spark::pattern_text(pattern)
    }

    /// The name of the column at this position, from 0, if it has no alias and is not a plain column; and whether the
    /// name comes from one that the author wrote.
    fn column_name<'a>(&self, arena: &'a Arena, value: ExprRef<'a>, position: usize) -> (Name<'a>, bool);

    /// What an aggregate or window function means once it has its clauses.
    fn aggregate<'a>(&self, _call: Call<'a>, value: ExprRef<'a>) -> ir::Result<ExprRef<'a>> {
        Ok(value)
    }

    fn join_hint(&self, _name: &str) -> Option<JoinStrategy> {
        None
    }

    /// The settings that a session of this version starts with.
    fn default_settings(&self, _version: Version) -> Settings {
        Settings::default()
    }

    /// Applies a setting. `None` puts the default back. The error says why it cannot be honoured.
    fn set(&self, dialect: &mut Dialect, key: &str, value: Option<&str>) -> Result<SettingEffect, String>;
}
