//! Arrays, maps and structs.
//!
//! The entries of a map have no order. An operation that builds a map fails on a NULL key. A repeated key keeps its
//! last value, unless the call [raises](crate::OnError::Raise).
//!
//! The fields of a struct that has no names for them are called `0`, `1` and so on.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CollectionOp {
    /// An array of the arguments. Never NULL.
    Array,
    /// `(key, value, ...)`. Never NULL.
    Map,
    /// A struct of the arguments, with the field names of the result's type. Never NULL.
    Struct,

    /// `(array, index)`: NULL outside the array.
    Element(Indexing),
    /// `(map, key)`: NULL if the key is missing.
    Lookup,
    /// `(value)`: an `Element` or a `Lookup` that the engine takes never to be NULL. Within an expression it still is
    /// NULL, but `IS NULL` denies it, and a column holds `''`, -1 or false in its place.
    NeverMissing,
    /// Of an array or a map. With the flag, NULL has the size -1.
    Size {
        null_is_minus_one: bool,
    },

    /// `(array, value)`: like `IN`, it is NULL if the value is not found and an element is NULL.
    Contains,
    /// `Contains`, with false in place of NULL.
    Has,
    /// `(array, value)`: whether an element is not distinct from the value, which may be NULL.
    HasAlike,
    /// `(array, array)`: whether the second's elements stand together in the first, where NULL equals NULL.
    HasRun,
    /// `(value, candidates...)`: like `IN`, but values are equal as the `AND` of their parts' equalities is, so a NULL
    /// part leaves it open.
    EqualParts,
    /// `(array, value)`: where the value first is, from 1, or else 0.
    Position,
    /// `(array, array)`: whether they share a value. If not, it is NULL if one holds a NULL and neither is empty.
    Overlap,
    /// The least element that is not NULL.
    Min,
    /// The greatest element that is not NULL.
    Max,
    /// The least element, or NULL if any is. NaN counts only if there is nothing else.
    MinOfAll,
    /// Like `MinOfAll`.
    MaxOfAll,

    /// `(array, ascending)`, with NULL as the least value or as the greatest.
    Sort {
        nulls_are_smallest: bool,
    },
    /// `(array, (a, b) -> order)`: a stable sort, where a negative order puts `a` first.
    SortBy,
    /// `(a, b)` of one type: -1 if `a` comes first, 1 if `b` does, and else 0. NULL comes first, also as a part.
    Order,
    Reverse,
    /// The elements in a random order.
    Shuffle,
    /// `(array, start, length)`. A start counts from 1, or from the end if negative; outside the array it gives no
    /// elements. It fails on a start of 0 or a negative length.
    Slice,
    /// The elements of one array after another's.
    Concat,
    /// `Concat` of an array's elements.
    Flatten,
    /// `(array, value)`. The value may be NULL.
    Append,
    /// `(array, value)`. The value may be NULL.
    Prepend,
    /// `(array, position, value)`: the value, which may be NULL, gets that position as [`Indexing::FromOne`] counts
    /// it. NULLs fill any gap.
    Insert,
    /// `(array, value)`: without the elements that equal the value.
    Remove,
    /// Without the NULL elements.
    Compact,
    /// The first of each set of equal elements. Here and in the three set operations, NULL equals NULL.
    Distinct,
    /// `Distinct` of both arrays' elements.
    Union,
    /// `Distinct` of the first array's elements that the second has.
    Intersect,
    /// `Intersect`, with the second array first if it is the longer.
    IntersectLongerFirst,
    /// `Distinct` of the first array's elements that the second lacks.
    Except,
    /// `Except`, but the first array as it is if the second is empty.
    ExceptIfAny,
    /// `(value, count)`. The value may be NULL; a negative count gives no elements.
    Repeat,
    /// `(first, last[, step])`, with `last` included. The step is 1 or one day towards `last` unless given.
    Sequence,
    /// Structs of the arrays' elements at each position. NULLs pad the shorter arrays.
    Zip,
    /// `(strings, separator[, replacement])`. NULL elements are left out unless there is a replacement.
    Join,
    /// `(array, n)`: each run of `n` elements, or the whole array if it is shorter. It fails unless `n` is positive.
    Runs,
    /// A map from each element that is not NULL to how often it occurs.
    Frequencies,
    /// A collection as a string, with each value in it spelled as a cast spells it.
    Text(TextStyle),

    Keys,
    /// In the order of `Keys`.
    Values,
    /// `Keys`, and none for NULL.
    KeysOrNone,
    /// `Values`, and none for NULL.
    ValuesOrNone,
    /// Structs of `key` and `value`, in the order of `Keys`.
    Entries,
    /// `(map, key)`.
    ContainsKey,
    /// `(keys, values)`. It fails if their sizes differ.
    MapFromArrays,
    /// From an array of structs of two fields. NULL if one of them is.
    MapFromEntries,
    /// From an array of structs of two fields, with an array of each key's values in their order.
    MultimapFromEntries,
    /// The entries of all the maps.
    MapConcat,
    /// `(text[, between pairs[, within a pair]])`, split by two Java regexes, `,` and `:` unless given. Empty pairs
    /// count, and a pair that does not split has the value NULL.
    TextToMap,
    /// `TextToMap` with all three arguments, without the empty pairs at the end.
    PairsToMap(Pairs),
    /// `(map)`, which an operation has just built: it keeps every entry of a repeated key, and a `Lookup` finds the first.
    WithRepeatedKeys,

    /// `(array, (element[, index from 0]) -> value)`.
    Transform,
    /// `(array, (element[, index from 0]) -> condition)`.
    Filter,
    /// `(array, element -> condition)`: the `OR` of the conditions.
    Exists,
    /// `(array, element -> condition)`: the `AND` of the conditions.
    ForAll,
    /// `(array, start, (state, element) -> state[, state -> result])`. The start may be NULL.
    Reduce,
    /// `(array, array, (a, b) -> value)`. NULLs pad the shorter array.
    ZipWith,
    /// `(map, (key, value) -> condition)`.
    MapFilter,
    /// `(map, (key, value) -> key)`.
    TransformKeys,
    /// `(map, (key, value) -> value)`.
    TransformValues,
    /// `(map, map, (key, a, b) -> value)`, for each key of either map.
    MapZipWith,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Indexing {
    /// A negative index is outside the array.
    FromZero,
    /// A negative index counts from the end, and 0 fails.
    FromOne,
    /// From 1. A lower index is outside the array.
    Ordinal,
}

/// What text a [`CollectionOp::PairsToMap`] takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pairs {
    /// Empty text has no pairs.
    Any,
    /// Like `Any`, but the separators are plain text, and it fails unless each pair splits exactly once.
    Complete,
    /// NULL has no pairs, and empty text has an empty one.
    AnyOrNull,
}

/// How a collection is spelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TextStyle {
    /// `[1, null]`, `{1, null}` and `{1 -> null}`, as a cast gives.
    Braces,
    /// `[1,]`, `[1,]` and `[1 ->]`.
    Brackets,
    /// `[1, NULL]`, `(1, NULL)` and `{1=NULL}`.
    Parentheses,
}
