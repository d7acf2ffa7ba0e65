//! JSON text and URLs on Flink.

use crate::spelling::*;

pub const SPELLINGS: &[Spelling] = &[];
