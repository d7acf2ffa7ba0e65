//! Which of Hive's settings change rows.
