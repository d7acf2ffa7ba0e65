//! The memory of one statement.

use std::cell::Cell;
use std::fmt::{self, Write};

use bumpalo::Bump;

use crate::{Column, ColumnId, Name, Result, Type};

/// A growing list in the arena. Finish it with `into_bump_slice`.
pub type List<'a, T> = bumpalo::collections::Vec<'a, T>;

/// Owns every node of one statement, and numbers its columns. Nothing in it is dropped, so values are `Copy`.
#[derive(Default)]
pub struct Arena {
    bump: Bump,
    columns: Cell<u32>,
}

impl Arena {
    pub fn with_capacity(bytes: usize) -> Arena {
        Arena { bump: Bump::with_capacity(bytes), columns: Cell::new(0) }
    }

    /// Frees the nodes and keeps the memory for the next statement.
    pub fn reset(&mut self) {
        self.bump.reset();
        self.columns.set(0);
    }

    #[inline]
    pub fn alloc<T: Copy>(&self, value: T) -> &T {
        self.bump.alloc(value)
    }

    #[inline]
    pub fn slice<T: Copy>(&self, values: &[T]) -> &[T] {
        self.bump.alloc_slice_copy(values)
    }

    #[inline]
    pub fn list<T: Copy>(&self, capacity: usize) -> List<'_, T> {
        List::with_capacity_in(capacity, &self.bump)
    }

    pub fn collect<T: Copy>(&self, values: impl IntoIterator<Item = T>) -> &[T] {
        List::from_iter_in(values, &self.bump).into_bump_slice()
    }

    /// Collects values up to the first error.
    pub fn try_collect<T: Copy>(&self, values: impl IntoIterator<Item = Result<T>>) -> Result<&[T]> {
        let values = values.into_iter();
        let mut list = self.list(values.size_hint().0);
        for value in values {
            list.push(value?);
        }
        Ok(list.into_bump_slice())
    }

    pub fn str(&self, text: &str) -> &str {
        self.bump.alloc_str(text)
    }

    pub fn upper_case(&self, text: &str) -> &str {
        let copy = self.bump.alloc_str(text);
        copy.make_ascii_uppercase();
        copy
    }

    /// Formats into the arena: `arena.format(format_args!("{x}"))`.
    pub fn format(&self, arguments: fmt::Arguments<'_>) -> &str {
        let mut text = bumpalo::collections::String::with_capacity_in(32, &self.bump);
        let _infallible = text.write_fmt(arguments);
        text.into_bump_str()
    }

    pub fn concat(&self, parts: &[&str]) -> &str {
        let length = parts.iter().map(|part| part.len()).sum();
        let mut text = bumpalo::collections::String::with_capacity_in(length, &self.bump);
        parts.iter().for_each(|part| text.push_str(part));
        text.into_bump_str()
    }

    /// A column with an id that no other column of the statement has.
    #[inline]
    pub fn column<'a>(&self, name: Name<'a>, ty: Type<'a>, nullable: bool) -> Column<'a> {
        let id = ColumnId(self.columns.get());
        self.columns.set(id.0 + 1);
        Column { id, name, ty, nullable, named: true }
    }

    /// How many column ids have been given out.
    pub fn column_count(&self) -> usize {
        self.columns.get() as usize
    }
}
