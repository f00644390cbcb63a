//! Matching what people type against the names that exist.

/// The positions of the names that `typed` can mean: by its exact spelling if that finds any, else
/// as a quoted identifier, else without regard to surrounding spaces, and lastly to letter case.
pub fn matches(typed: &str, names: &[impl AsRef<str>]) -> Vec<usize> {
    let trimmed = typed.trim();
    let unquoted = trimmed.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let unquoted = unquoted.map(|inner| inner.replace("\"\"", "\""));
    let folded = trimmed.to_lowercase();
    let rules: [&dyn Fn(&str) -> bool; 4] = [
        &|name| name == typed,
        &|name| unquoted.as_deref() == Some(name),
        &|name| name == trimmed,
        &|name| name.to_lowercase() == folded,
    ];
    (rules.iter())
        .map(|rule| {
            (0..names.len()).filter(|&index| rule(names[index].as_ref())).collect::<Vec<_>>()
        })
        .find(|found| !found.is_empty())
        .unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::matches;

    #[test]
    fn the_closest_spelling_wins() {
        let names = ["id", "ID", "Größe", "a\"b"];
        assert_eq!(matches("ID", &names), [1]);
        assert_eq!(matches(" id ", &names), [0]);
        assert_eq!(matches("Id", &names), [0, 1]);
        assert_eq!(matches("grÖße", &names), [2]);
        assert_eq!(matches("\"a\"\"b\"", &names), [3]);
        assert_eq!(matches("\"größe\"", &names), []);
    }
}
