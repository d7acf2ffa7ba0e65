//! Where a server is, and how to keep its passwords out of every message.

use std::path::PathBuf;
use std::sync::LazyLock;

use regex::Regex;

/// A JDBC URL, with what else its driver needs.
#[derive(Clone)]
pub struct Address {
    pub url: String,
    pub user: Option<String>,
    pub password: Option<String>,
    /// A folder of jars, in place of the pinned driver.
    pub driver: Option<PathBuf>,
}

/// The password before `@` in a URL's authority, and the value of a parameter that may be a secret.
static SECRETS: LazyLock<[Regex; 4]> = LazyLock::new(|| {
    const KEY: &str = "(?i)(?:pass|pwd|secret|token|credential|key|authorization|jwt|cookie|header)[^=;&?#]*=";
    // Hive's parameters end at `;`, `?` or `#`, and the other drivers' at `&`.
    ["//[^/:@]*:([^;?]*)@".to_owned(), format!("{KEY}([^;]*)"), format!("{KEY}([^;?#]*)"), format!("{KEY}([^&]*)")]
        .map(|pattern| Regex::new(&pattern).expect("a valid pattern"))
});

impl Address {
    /// The URL up to its port.
    pub(super) fn server(&self) -> String {
        let url = self.redact(&self.url);
        let (scheme, rest) = url.split_once("//").unwrap_or(("jdbc:", ""));
        let authority = rest.split(['/', ';', '?', '#']).next().unwrap_or_default();
        format!("{scheme}//{}", authority.rsplit('@').next().unwrap_or_default())
    }

    pub(super) fn redact(&self, message: &str) -> String {
        let in_url =
            SECRETS.iter().flat_map(|pattern| pattern.captures_iter(&self.url)).map(|found| found[1].to_owned());
        let mut secrets: Vec<_> = in_url.chain(self.password.clone()).collect();
        let decoded = |secret: &String| percent_encoding::percent_decode_str(secret).decode_utf8_lossy().into_owned();
        secrets.extend(secrets.iter().map(decoded).collect::<Vec<_>>());
        // A secret may be a part of another.
        secrets.sort_by_key(|secret| std::cmp::Reverse(secret.len()));
        secrets
            .iter()
            .filter(|secret| !secret.is_empty())
            .fold(message.to_owned(), |message, secret| message.replace(secret, "***"))
    }
}

impl std::fmt::Debug for Address {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.server())
    }
}

#[cfg(test)]
mod tests {
    use super::Address;

    #[test]
    fn no_secret_stays_in_a_message() {
        for (url, secret) in [
            ("jdbc:hive2://host:1/db;user=me;PASSWORD=a&b;ssl=true", "a&b"),
            ("jdbc:hive2://host:1/;trustStorePassword=s3cret?x=y", "s3cret"),
            ("jdbc:trino://host:1/hive?accessToken=a%2Fb;c&user=me", "a/b;c"),
            ("jdbc:trino://me:p@ss/word@host:1/hive", "p@ss/word"),
            ("jdbc:trino://host:1", "from-the-environment"),
        ] {
            let address =
                Address { url: url.into(), user: None, password: Some("from-the-environment".into()), driver: None };
            let message = address.redact(&format!("cannot open {url} with {secret}"));
            assert!(message.ends_with(" with ***") && !message.contains(secret), "{message}");
            assert!(address.server().ends_with("//host:1"), "{address:?}");
        }
    }
}
