//! Functions that several engines have alike, though the IR gives them no meaning.

use ir::{Op, Type};

use crate::function::{Function, Returns, STRING, function};
use crate::own::reasons::XPATH;

/// Tables keep their names on the target, so their database does too.
pub const CURRENT_DATABASE: Op = Op::Own("current_database");

/// One of the XPath functions that Spark took over from Hive.
pub const fn xpath(names: &'static str, returns: Type<'static>) -> Function {
    function(names, Op::Own(names), &[STRING, STRING], Returns::Is(returns)).because(XPATH)
}
