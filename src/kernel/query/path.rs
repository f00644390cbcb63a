//! The spellings of SQL/JSON paths that aggx treats specially.

/// A path as SQL/JSON spells it: `$Total` means `$.Total`.
pub fn standard(path: &str) -> String {
    let starts_key = |first: char| first.is_alphanumeric() || matches!(first, '_' | '"');
    match path.trim().strip_prefix('$') {
        Some(rest) if rest.starts_with(starts_key) => format!("$.{rest}"),
        _ => path.to_owned(),
    }
}

/// The keys of a path that PostgreSQL prints as `$."a"."b"`, unless one needs an escape.
pub fn member_chain(canonical: &str) -> Option<Vec<&str>> {
    let inner = canonical.strip_prefix("$.\"")?.strip_suffix('"')?;
    inner.split("\".\"").map(|key| (!key.contains(['"', '\\'])).then_some(key)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_dot_is_optional() {
        assert_eq!(standard(" $Größe.x"), "$.Größe.x");
        assert_eq!(standard("$[0]"), "$[0]");
    }

    #[test]
    fn only_plain_members_make_a_chain() {
        assert_eq!(member_chain(r#"$."a b"."c.d""#), Some(vec!["a b", "c.d"]));
        for other in ["$", r#"$."a"[0]."b""#, r#"$."a\".\"b""#, r#"strict $."a""#, r#"$."a".*"#] {
            assert_eq!(member_chain(other), None, "{other}");
        }
    }
}
