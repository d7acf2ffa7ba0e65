//! Which of Trino's settings change rows.
