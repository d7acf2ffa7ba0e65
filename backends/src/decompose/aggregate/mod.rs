//! Aggregates and window functions.
