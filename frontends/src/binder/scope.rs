//! The names that one query block can see.

use ir::{Arena, Column, ColumnId, ExprRef, Name, Projection, Window};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct Scope<'a> {
    pub relations: Vec<Visible<'a>>,
    /// The columns that `USING` made of two. They hide those two from unqualified names.
    pub merged: Vec<(Name<'a>, ExprRef<'a>)>,
    /// Whether any of them comes from a full join.
    pub merges_fully: bool,
    pub hidden: Vec<ColumnId>,
    /// What `*` stands for, once `USING` has made that differ from the relations' columns.
    pub star: Option<Vec<ExprRef<'a>>>,
    /// Set while binding a part of `FROM` that cannot see the relations beside it.
    pub closed: bool,
    /// An outer join or a grouping set can make any column NULL.
    pub null_extended: bool,
    pub has_grouping_sets: bool,
    pub reads_grouping_id: bool,
    /// The select items bound so far.
    pub items: Vec<Projection<'a>>,
    /// Where in `items` each name is.
    item_positions: FxHashMap<Name<'a>, Vec<usize>>,
    indexed_items: usize,
    pub aliases: Aliases,
    /// Set while binding `GROUP BY`.
    pub binding_keys: bool,
    pub keys: Vec<ExprRef<'a>>,
    pub windows: Vec<&'a Window<'a>>,
}

/// How the select items' names rank against the input's in the clause being bound.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Aliases {
    #[default]
    Unseen,
    /// After the input's, as in later select items and `GROUP BY`.
    Last,
    /// Before the input's, except for grouping keys, as in `HAVING`.
    BeforeUngrouped,
    /// First, and as the block's output, as in `ORDER BY`.
    Output,
}

#[derive(Clone, Copy)]
pub struct Visible<'a> {
    /// The alias, or the parts of the table's name.
    pub qualifier: &'a [Name<'a>],
    pub columns: &'a [Column<'a>],
    /// Whether it has columns that no schema names.
    pub open: bool,
    /// For a wide relation, the keys of its names and their positions, sorted.
    index: &'a [(u32, u32)],
}

impl<'a> Visible<'a> {
    pub fn new(arena: &'a Arena, qualifier: &'a [Name<'a>], columns: &'a [Column<'a>]) -> Self {
        const WIDE: usize = 128;
        let mut index = arena.list(0);
        if columns.len() > WIDE {
            index.extend(columns.iter().zip(0..).map(|(column, position)| (column.name.key(), position)));
            index.sort_unstable();
        }
        Visible { qualifier, columns, open: columns.iter().any(Column::is_rest), index: index.into_bump_slice() }
    }

    pub fn answers_to(&self, qualifier: &[Name<'a>]) -> bool {
        let (written, own) = (qualifier.iter().rev(), self.qualifier.iter().rev());
        qualifier.is_empty() || (!self.qualifier.is_empty() && written.zip(own).all(|(a, b)| a == b))
    }

    #[inline]
    pub fn for_each_named(&self, name: Name<'a>, visit: impl FnMut(&'a Column<'a>)) {
        if self.index.is_empty() {
            return self.columns.iter().filter(|column| column.name == name).for_each(visit);
        }
        let candidates = &self.index[self.index.partition_point(|&(key, _)| key < name.key())..];
        let candidates = candidates.iter().take_while(|&&(key, _)| key == name.key());
        candidates.map(|&(_, position)| &self.columns[position as usize]).filter(|c| c.name == name).for_each(visit);
    }
}

impl<'a> Scope<'a> {
    pub fn of(relation: Visible<'a>) -> Self {
        Scope { relations: vec![relation], ..Scope::default() }
    }

    pub fn is_open(&self) -> bool {
        self.relations.iter().any(|relation| relation.open)
    }

    /// The select items of this name.
    pub fn items_named(&mut self, name: Name<'a>) -> Vec<Projection<'a>> {
        const FEW: usize = 64;
        if self.items.len() <= FEW {
            return self.items.iter().filter(|item| item.column.name == name).copied().collect();
        }
        for (position, item) in self.items.iter().enumerate().skip(self.indexed_items) {
            self.item_positions.entry(item.column.name).or_default().push(position);
        }
        self.indexed_items = self.items.len();
        self.item_positions.get(&name).into_iter().flatten().map(|&position| self.items[position]).collect()
    }
}
