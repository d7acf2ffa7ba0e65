//! The operators that compare, as every target spells them.

use dialects::Engine;
use ir::Result;
use ir::op::Comparison::*;
use ir::op::LogicOp::{self, *};

use crate::lower::Lowering;
use crate::sql::Sql;

impl<'a> Lowering<'a> {
    /// The target's own operator for a comparing operation, with whatever the target makes it mean.
    pub fn comparison(&self, op: LogicOp, args: &[Sql<'a>]) -> Result<Sql<'a>> {
        let has_arrow = matches!(self.dialect.engine, Engine::Hive | Engine::Spark);
        match op {
            Compare(Equal) => sql!(self, "$0 = $1"; args),
            Compare(NotEqual) => sql!(self, "$0 <> $1"; args),
            Compare(Less) => sql!(self, "$0 < $1"; args),
            Compare(LessOrEqual) => sql!(self, "$0 <= $1"; args),
            Compare(Greater) => sql!(self, "$0 > $1"; args),
            Compare(GreaterOrEqual) => sql!(self, "$0 >= $1"; args),
            NotDistinct if has_arrow => sql!(self, "$0 <=> $1"; args),
            NotDistinct => sql!(self, "$0 IS NOT DISTINCT FROM $1"; args),
            Distinct if self.dialect.engine == Engine::Hive => sql!(self, "NOT ($0 <=> $1)"; args),
            Distinct => sql!(self, "$0 IS DISTINCT FROM $1"; args),
            Between => sql!(self, "$0 BETWEEN $1 AND $2"; args),
            In => sql!(self, "$0 IN ($1*)"; args),
            _ => Ok(sql!(self, "NULLIF($0, $1)"; args)?.typed(args[0].ty)),
        }
    }
}
