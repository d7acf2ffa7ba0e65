//! JSON text and URLs.
//!
//! The JSON of a value is compact, with the keys in their order. A number with a fraction or an exponent is spelled as
//! Java spells a double. The text of a value is a string's own characters, or else its JSON. Text that is not JSON
//! gives NULL. Which of two members with one key counts is left open, as the standard leaves it.
//!
//! A document is text or of the type `JSON`. Where an operation is marked "lenient", strings may be in single quotes.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum JsonOp {
    /// `(json, key)`, lenient: the text of a member of the top-level object.
    Member,
    /// `(json, path)`, lenient: the text of the value at a [path](crate::pattern::JsonPath). A member that is `null`
    /// counts as missing. A wildcard gives an array of its matches, or the JSON of its only one.
    Extract,
    /// `(json, path)`: like `Extract`, but a key of an array gives the array of its elements' members, a wildcard with
    /// one element is that element, and any `null` counts as missing. The document must be an object or an array.
    Gather,
    /// `(json, path)`: a string's characters, or a number or boolean as it is written. With the flag, the text after
    /// the value must be JSON too.
    Scalar { whole: bool },
    /// `(json, path)`: the JSON of the value, as text or as the type `JSON`. A wildcard is as in `Extract`.
    Value,
    /// `(json, path)`: `Value` of an object or an array, with the keys of each object sorted.
    SortedTree,
    /// `(text)`: the document as the type `JSON`, whose objects have their keys sorted. Other text is invalid input.
    Document,
    /// `(json)`: a value of the type `JSON` as text.
    Format,
    /// `(text)`: text that a lenient operation reads only if it is standard JSON.
    Standard,
    /// Lenient: the size of the top-level array.
    ArrayLength,
    /// Lenient: the keys of the top-level object, in their order.
    ObjectKeys,
    /// The `Value` of each element of the top-level array.
    Elements,
    /// A map from each key of the top-level object to its `Value`.
    Members,
    /// Lenient: the document as a value of the result's type, where a part of another type is NULL. A struct is NULL
    /// only for blank text.
    Parse,
    /// Like `Parse`, but NULL if the text is broken or any part has another type.
    ParseWhole,
    /// A value of the type `JSON` as the result's type. Numbers, booleans and strings convert into each other, and any
    /// other mismatch is invalid input.
    Convert,
    /// The JSON of any value, as text or as the type `JSON`, with the fields of a struct in their order.
    Write { null_fields: bool },
    /// Like `Write` with NULL fields, and with the entries of a map, and if asked the fields of a struct, sorted by name.
    WriteSorted { fields: bool },
    /// `(values...)`: the text of an array of their JSON, with or without those that are NULL. Never NULL.
    ArrayOf { nulls: bool },
    /// `(url, part[, key])`: a raw part of a `java.net.URI`, named as in Hive, or the first value of a query's key.
    UrlPart,
    /// Like `UrlPart`, of a `java.net.URL`: it must have a scheme that Java knows, and may hold any character.
    WebUrlPart,
    /// `(url)`: a part of a `java.net.URI` without its escapes, or empty text if it has none.
    UrlField(UrlField),
    /// `(url)`: the port of a `java.net.URI`.
    UrlPort,
    /// `(url, key)`: `UrlDecode` of the first value of a query's key, or empty text if the key has no value.
    UrlParameter,
    /// As `application/x-www-form-urlencoded`, in UTF-8.
    UrlEncode,
    /// The reverse of `UrlEncode`.
    UrlDecode,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UrlField {
    Protocol,
    Host,
    Path,
    Query,
    Fragment,
}
