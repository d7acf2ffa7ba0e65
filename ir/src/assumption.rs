//! Facts that users may state about their data.

use std::fmt;
use std::str::FromStr;

macro_rules! assumptions {
    ($($variant:ident $name:literal $meaning:literal,)*) => {
        /// A fact about the data that removes guards or lifts refusals. None holds by default.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Assumption {
            $(#[doc = $meaning] $variant,)*
        }

        impl Assumption {
            /// Every assumption.
            pub const ALL: &[Assumption] = &[$(Assumption::$variant),*];

            /// The name that `--assume` takes.
            pub fn name(self) -> &'static str {
                match self { $(Assumption::$variant => $name,)* }
            }

            /// What the user vouches for.
            pub fn meaning(self) -> &'static str {
                match self { $(Assumption::$variant => $meaning,)* }
            }
        }
    };
}

assumptions! {
    IsoDateStrings "iso-date-strings" "text read as a date or timestamp is NULL or a valid `yyyy-MM-dd[ HH:mm:ss[.fraction]]`",
    MatchingDateStrings "matching-date-strings" "text parsed by a date pattern is NULL or just what the pattern writes for some time",
    After1970 "after-1970" "no date or timestamp lies before 1970",
    MillisecondTimestamps "millisecond-timestamps" "no timestamp has digits beyond the millisecond",
    NoDaylightSaving "no-daylight-saving" "the clocks of the session time zone never change",
    CleanNumberStrings "clean-number-strings" "text read as a number is NULL or a plain number that fits the type",
    FiniteFloats "finite-floats" "no floating-point value is NaN, infinite or negative zero",
    NonzeroDivisors "nonzero-divisors" "no divisor is zero",
    BmpText "bmp-text" "no text holds a character beyond U+FFFF, such as an emoji",
    AsciiText "ascii-text" "all text is ASCII",
    SimpleCaseText "simple-case-text" "no text holds a letter whose other case is longer or depends on its place, such as `ß`, `İ`, `ﬁ` or `Σ`",
    SingleLineText "single-line-text" "no text holds a line break",
    WebUrls "web-urls" "text read as a URL is NULL or a valid absolute http or https URL",
    CanonicalJson "canonical-json" "JSON text is standard, with distinct keys in sorted order, fractions as Java prints doubles, and no emoji",
    NoNullElements "no-null-elements" "no array holds a NULL element",
    NonEmptyRollups "non-empty-rollups" "every ROLLUP, CUBE or GROUPING SETS reads at least one row",
}

impl FromStr for Assumption {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Self::ALL.iter().copied().find(|known| known.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|known| known.name()).collect();
            format!("unknown assumption `{name}`; the choices are {}", names.join(", "))
        })
    }
}

impl fmt::Display for Assumption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A set of assumptions.
#[derive(Clone, Copy, Debug, Default)]
pub struct Assumptions(u32);

impl Assumptions {
    pub fn insert(&mut self, assumption: Assumption) {
        self.0 |= 1 << assumption as u32;
    }

    pub fn contains(self, assumption: Assumption) -> bool {
        self.0 & (1 << assumption as u32) != 0
    }
}
