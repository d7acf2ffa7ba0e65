//! Which of Flink's settings change rows.
