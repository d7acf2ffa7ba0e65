//! JSON text and URLs.
//!
//! The text of a JSON value is a string's own characters, or else compact JSON with the keys in their order. A
//! number with a fraction or an exponent is spelled as Java spells a double. Text that is not JSON gives NULL.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum JsonOp {
    /// `(json, key)`: the text of a member of the top-level object.
    Member,
    /// `(json, path)`: the text of the value at a [path](crate::pattern::JsonPath). A member that is `null` counts as
    /// missing. A wildcard gives an array of its matches, or the JSON of its only one.
    Extract,
    /// The size of the top-level array.
    ArrayLength,
    /// The keys of the top-level object, in their order.
    ObjectKeys,
    /// The document as a value of the result's type, where a part of another type is NULL. A struct is NULL only for
    /// blank text.
    Parse,
    /// Compact JSON, with the fields of a struct in their order.
    Write { null_fields: bool },
    /// `(url, part[, key])`: a raw part of a `java.net.URI`, named as in Hive, or the first value of a query's key.
    UrlPart,
    /// As `application/x-www-form-urlencoded`, in UTF-8.
    UrlEncode,
    /// The reverse of `UrlEncode`.
    UrlDecode,
}
