//! Fills tables so that a script's filters and joins return rows, and its mistakes show.
//!
//! The first two thirds of a table's rows are witnesses: they pass the filters, and row `n` of each table has the same
//! join keys. The others lie around the filters' constants, or match nothing.

use std::collections::{BTreeMap, BTreeSet};

use ir::Assumptions;
use ir::op::Comparison;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use sqlx_translate::Assumption;

use super::assumptions;
use super::hints::{ColumnHints, Hints, Shape, Test};
use super::samples::{Random, Sampler, constant};
use crate::table::{Column, Dataset, Rows, Table};
use crate::types::DataType;
use crate::value::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Plain values that do not tie, and one NULL in each column.
    Distinct,
    /// Few values, among them zeros, and many NULLs and empty collections.
    Repeating,
    /// Extremes, dirty text, and the calendar's corners.
    Edges,
}

#[derive(Clone, Copy)]
pub struct Generator<'g> {
    pub hints: &'g Hints,
    pub style: Style,
    /// The share of the columns that have the style. The others are `Distinct` without NULLs, which few queries fail on.
    pub share: f64,
    pub rows: usize,
    pub seed: u64,
    pub assumptions: Assumptions,
    pub special_floats: bool,
}

/// How many values are drawn before one that is asked for is given up.
const DRAWS: usize = 24;
const PARTITIONS: usize = 3;

struct Filling<'f> {
    generator: Generator<'f>,
    random: Random,
    /// The keys of each class of columns, as text, which columns of any type can read.
    keys: BTreeMap<usize, Vec<String>>,
    patterns: BTreeMap<String, Option<regex::Regex>>,
}

/// A column, or a part of one.
#[derive(Clone, Copy)]
struct Slot<'s> {
    name: &'s str,
    ty: &'s DataType,
    style: Style,
    is_witness: bool,
}

impl Generator<'_> {
    pub fn fill(self, tables: &[&Table]) -> Dataset {
        let (random, keys, patterns) = (Random::seed_from_u64(self.seed), BTreeMap::new(), BTreeMap::new());
        let mut filling = Filling { generator: self, random, keys, patterns };
        // A key is drawn for the type that holds the fewest values, so that the class's other columns can hold it too.
        let mut columns: Vec<_> = tables.iter().flat_map(|table| &table.columns).collect();
        columns.sort_by_key(|column| match column.ty {
            DataType::Integer(bits) => bits,
            DataType::Char(length) | DataType::Varchar(length) => length.saturating_add(1000),
            DataType::Text => u32::MAX,
            DataType::Date => 99,
            _ => 100,
        });
        columns.iter().for_each(|column| filling.draw_keys(column));
        tables.iter().map(|table| (table.name.clone(), filling.table(table))).collect()
    }
}

impl<'f> Filling<'f> {
    fn hints(&self, name: &str) -> (usize, &'f ColumnHints) {
        self.generator.hints.of(name).expect("the hints know every table")
    }

    fn draw_keys(&mut self, column: &Column) {
        let (class, hints) = self.hints(&column.name);
        if self.keys.contains_key(&class)
            || !column.ty.parts().is_empty()
            || !(hints.joined || hints.grouped || hints.partitions)
        {
            return;
        }
        let style = if hints.partitions || self.generator.share < 1.0 { Style::Distinct } else { self.generator.style };
        let slot = Slot { name: &column.name, ty: &column.ty, style, is_witness: true };
        let count = match () {
            _ if hints.partitions => PARTITIONS,
            _ if hints.joined => self.generator.rows,
            _ => 4,
        };
        let slot =
            if hints.joined && style == Style::Repeating { Slot { style: Style::Distinct, ..slot } } else { slot };
        let mut seen = BTreeSet::new();
        let keys = (0..count).map(|_| self.fresh(slot, &mut seen).to_text()).collect();
        self.keys.insert(class, keys);
    }

    fn table(&mut self, table: &Table) -> Rows {
        let count = self.generator.rows;
        let mut rows = vec![Vec::new(); count];
        for (position, column) in table.columns.iter().enumerate() {
            self.column(column, position == 0).into_iter().zip(&mut rows).for_each(|(value, row)| row.push(value));
        }
        // An overwrite must leave these alone: each is the first row's partition, but for one key.
        let keys = table.columns.iter().enumerate().filter(|(_, column)| column.partitions);
        for ((position, key), spare) in keys.zip((1..count).rev()) {
            let used = self.keys.get(&self.hints(&key.name).0).into_iter().flatten();
            let mut used = used
                .filter_map(|text| Value::parse(text, &key.ty))
                .chain(rows.iter().map(|row| row[position].clone()))
                .collect();
            let slot = Slot { name: &key.name, ty: &key.ty, style: Style::Distinct, is_witness: false };
            for (at, _) in table.columns.iter().enumerate().filter(|(_, column)| column.partitions) {
                rows[spare][at] = if at == position { self.fresh(slot, &mut used) } else { rows[0][at].clone() };
            }
        }
        Rows { columns: table.columns.iter().map(|column| (column.name.clone(), column.ty.clone())).collect(), rows }
    }

    /// A table's first column is taken for its key, and gets no join key twice unless the style repeats.
    fn column(&mut self, column: &Column, is_first: bool) -> Vec<Value> {
        let ((class, hints), count) = (self.hints(&column.name), self.generator.rows);
        let style = if self.random.random_bool(self.generator.share) { self.generator.style } else { Style::Distinct };
        let (witnesses, keys) = (count.div_ceil(3) * 2, self.keys.get(&class).cloned().unwrap_or_default());
        let lone_null = self.random.random_range(count.min(2) - 1..witnesses.min(count));
        // Keys that only group rows must not go together, as join keys do.
        let mut order: Vec<_> = (0..count).collect();
        order[1..].shuffle(&mut self.random);
        let mut seen = BTreeSet::new();
        let value = |row: usize| {
            let slot = Slot { name: &column.name, ty: &column.ty, style, is_witness: row < witnesses };
            let is_null = match style {
                _ if !column.nullable || hints.partitions || row == 0 && !hints.wants_null => false,
                _ if hints.wants_null && !hints.joined && slot.is_witness => row % 4 != 3,
                Style::Distinct => row == lone_null && self.generator.share == 1.0,
                _ => self.random.random_bool(if hints.joined { 0.1 } else { 0.2 }),
            };
            let key = match () {
                _ if keys.is_empty() || (!slot.is_witness && self.random.random_bool(0.5)) => None,
                _ if !hints.joined => Some(order[row] % keys.len()),
                _ if is_first && style != Style::Repeating => Some(row % keys.len()),
                _ => Some(row % keys.len().min(witnesses.div_ceil(if style == Style::Distinct { 3 } else { 4 }) * 2)),
            };
            match key.and_then(|key| Value::parse(&keys[key], &column.ty)) {
                _ if is_null => Value::Null,
                Some(key) => key,
                None if style == Style::Distinct => self.fresh(slot, &mut seen),
                None => self.value(slot),
            }
        };
        (0..count).map(value).collect()
    }

    /// A value that has not been seen, if one can be had.
    fn fresh(&mut self, slot: Slot<'_>, seen: &mut BTreeSet<Value>) -> Value {
        let mut value = self.value(slot);
        for _ in 0..DRAWS / 2 {
            if seen.insert(value.clone()) {
                break;
            }
            value = self.value(slot);
        }
        value
    }

    fn value(&mut self, slot: Slot<'_>) -> Value {
        let size = match slot.style {
            Style::Distinct => self.random.random_range(2..=4),
            _ => self.random.random_range(0..=3),
        };
        let part = |filling: &mut Self, name, ty, may_be_null: bool| match may_be_null && slot.style != Style::Distinct
        {
            true if filling.random.random_bool(0.15) => Value::Null,
            _ => {
                let is_witness = slot.is_witness && filling.random.random_bool(0.7);
                filling.value(Slot { name, ty, is_witness, ..slot })
            }
        };
        match slot.ty {
            DataType::Array(element) => {
                let may_be_null = !self.generator.assumptions.contains(Assumption::NoNullElements);
                Value::Array((0..size).map(|_| part(self, slot.name, element, may_be_null)).collect())
            }
            DataType::Map(parts) => {
                let mentioned = self.hints(slot.name).1.mentions.iter().map(String::as_str);
                let texts = mentioned.chain(["a", "b", "1", "2", "3", "true", "2024-05-01"]);
                let mut keys: BTreeSet<_> =
                    texts.filter_map(|text| Value::parse(text, &parts[0])).take(size + 1).collect();
                keys.retain(|_| size > 0 && self.random.random_bool(0.8));
                Value::Map(keys.into_iter().map(|key| (key, part(self, slot.name, &parts[1], true))).collect())
            }
            DataType::Struct(fields) => {
                let known =
                    |filling: &Self, name| if filling.generator.hints.of(name).is_some() { name } else { slot.name };
                Value::Struct(fields.iter().map(|(name, ty)| part(self, known(self, name), ty, true)).collect())
            }
            _ => self.scalar(slot),
        }
    }

    /// For a witness, the best of several by the filters that it passes.
    fn scalar(&mut self, slot: Slot<'_>) -> Value {
        let hints = self.hints(slot.name).1;
        let is_picky = slot.is_witness && hints.conditions.iter().any(|condition| condition.filters);
        let candidates: Vec<_> =
            (0..DRAWS * 4).filter_map(|_| self.candidate(slot)).take(if is_picky { DRAWS } else { 1 }).collect();
        let best = candidates.into_iter().rev().max_by_key(|value| self.score(value, slot));
        best.or_else(|| ["1", "0", "2024-05-01"].iter().find_map(|text| Value::parse(text, slot.ty)))
            .unwrap_or(Value::Null)
    }

    fn candidate(&mut self, slot: Slot<'_>) -> Option<Value> {
        let (hints, assumed) = (self.hints(slot.name).1, self.generator.assumptions);
        let condition = hints.conditions.choose(&mut self.random).filter(|_| self.random.random_bool(0.65));
        let is_clean = |shape: &Shape| assumed.contains(assumptions::about(shape));
        let special_floats = self.generator.special_floats;
        let mut sampler = Sampler {
            random: &mut self.random,
            style: slot.style,
            hints,
            name: slot.name,
            is_clean: &is_clean,
            special_floats,
        };
        let value = match condition.filter(|_| !hints.shapes.contains(&Shape::Json)) {
            Some(condition) if condition.test == Test::Matches => {
                Value::parse(&sampler.matching(&condition.constant)?.to_text(), slot.ty)?
            }
            Some(condition) => sampler.near(&constant(&condition.constant, slot.ty)?, slot.ty)?,
            None => sampler.scalar(slot.ty)?,
        };
        let is_zero = matches!(value.to_text().as_str(), "0" | "0.0" | "-0.0");
        let is_unfit = (is_zero && assumed.contains(Assumption::NonzeroDivisors))
            // An empty key is a NULL one, and the engines store that in their own ways.
            || (hints.partitions && value.to_text().trim().is_empty())
            || Assumption::ALL.iter().any(|&assumption| assumed.contains(assumption) && assumptions::denies(assumption, &value));
        (!is_unfit).then_some(value)
    }

    fn score(&mut self, value: &Value, slot: Slot<'_>) -> usize {
        let mut passed = BTreeSet::new();
        for condition in self.hints(slot.name).1.conditions.iter().filter(|condition| condition.filters) {
            let passes = match condition.test {
                Test::Matches => {
                    let pattern = self.patterns.entry(condition.constant.clone());
                    let pattern = pattern.or_insert_with(|| regex::Regex::new(&condition.constant).ok());
                    pattern.as_ref().is_some_and(|pattern| pattern.is_match(&value.to_text()))
                }
                Test::Compare(comparison) => {
                    constant(&condition.constant, slot.ty).is_some_and(|constant| match comparison {
                        Comparison::Equal => *value == constant,
                        Comparison::NotEqual => *value != constant,
                        Comparison::Less => *value < constant,
                        Comparison::LessOrEqual => *value <= constant,
                        Comparison::Greater => *value > constant,
                        Comparison::GreaterOrEqual => *value >= constant,
                    })
                }
            };
            // A test that stands in the script twice counts once, or its value would crowd out the others.
            passed.extend(passes.then(|| format!("{condition:?}")));
        }
        passed.len()
    }
}
