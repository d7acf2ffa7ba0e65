//! Errors, refusals, warnings and notes.

use std::fmt;

use crate::{Assumption, Span};

/// The result of a step that stops at a statement's first error.
pub type Result<T> = std::result::Result<T, Box<Diagnostic>>;

/// How much a diagnostic matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The statement has no translation.
    Error,
    /// The translation may differ from the source.
    Warning,
    /// Something that cannot change rows was left out.
    Note,
}

macro_rules! codes {
    ($($variant:ident $id:literal $meaning:literal,)*) => {
        /// The stable identity of a diagnostic. `S` is bad syntax, `B` is invalid on the source engine, `U` is a
        /// refusal of valid SQL, `W` is a warning and `N` is a note.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Code {
            $(#[doc = $meaning] $variant,)*
        }

        impl Code {
            /// Every code.
            pub const ALL: &[Code] = &[$(Code::$variant),*];

            /// The code as printed, such as `U001`.
            pub fn id(self) -> &'static str {
                match self { $(Code::$variant => $id,)* }
            }

            /// What the code stands for.
            pub fn meaning(self) -> &'static str {
                match self { $(Code::$variant => $meaning,)* }
            }
        }
    };
}

codes! {
    Syntax "S001" "The text is not SQL of the source dialect",
    Invalid "B001" "The source engine rejects the statement",
    UnknownColumn "B002" "No column or field has this name",
    UnknownFunction "B003" "No function has this name",
    Ambiguous "B004" "The name fits more than one column",
    WrongType "B005" "The arguments do not fit in number or type",
    Misplaced "B006" "An aggregate, window function, generator or ungrouped column is out of place",
    NoExactForm "U001" "The target has no form that returns the same rows",
    NeedsSchema "U002" "The rows depend on a type or column that no schema gives",
    NotTranslated "U003" "sqlx-translate does not translate this construct",
    Setting "U004" "The setting may change rows and cannot be honoured",
    Volatile "U005" "The exact form would evaluate a random value twice",
    Limit "U006" "The input or its translation is past a limit of size or nesting",
    Guess "W001" "`--best-effort` wrote something that may return other rows",
    Unchecked "W002" "The translation rests on something that the input does not say",
    Dropped "N001" "A hint, setting or clause that cannot change rows was left out",
    Lengthy "N002" "Guards make a translation long, and an assumption may remove some",
}

impl Code {
    /// How much a diagnostic with this code matters.
    pub fn severity(self) -> Severity {
        match self.id().as_bytes()[0] {
            b'W' => Severity::Warning,
            b'N' => Severity::Note,
            _ => Severity::Error,
        }
    }

    /// Whether the source is valid and the translator declines it.
    pub fn is_refusal(self) -> bool {
        self.id().starts_with('U')
    }

    /// Starts a diagnostic with this code.
    #[cold]
    pub fn at(self, span: Span, message: impl Into<String>) -> Box<Diagnostic> {
        Box::new(Diagnostic { code: self, message: message.into(), span, reason: None, help: Vec::new() })
    }
}

/// One finding, with its place in the source.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// What kind of finding this is.
    pub code: Code,
    /// What is wrong, in one line.
    pub message: String,
    /// Where.
    pub span: Span,
    /// Why.
    pub reason: Option<String>,
    /// What to do.
    pub help: Vec<String>,
}

impl Diagnostic {
    /// Adds why.
    pub fn because(mut self: Box<Self>, reason: impl Into<String>) -> Box<Self> {
        self.reason = Some(reason.into());
        self
    }

    /// Adds what to do.
    pub fn help(mut self: Box<Self>, help: impl Into<String>) -> Box<Self> {
        self.help.push(help.into());
        self
    }

    /// Offers a near name, if there is one.
    pub fn suggest(self: Box<Self>, name: Option<&str>) -> Box<Self> {
        match name {
            Some(name) => self.help(format!("did you mean `{name}`?")),
            None => self,
        }
    }

    /// Names the assumption that would lift this refusal.
    pub fn unless(self: Box<Self>, assumption: Assumption) -> Box<Self> {
        self.help(format!("pass `--assume {assumption}` if {}", assumption.meaning()))
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.code.id(), self.message)
    }
}

impl std::error::Error for Diagnostic {}
