//! The words that the layers of the generated query share.

pub const PLUS: &str = "OPERATOR(pg_catalog.+)";
pub const MINUS: &str = "OPERATOR(pg_catalog.-)";
pub const EQUALS: &str = "OPERATOR(pg_catalog.=)";
pub const AT_MOST: &str = "OPERATOR(pg_catalog.<=)";

/// Declares columns that travel beside the source's own, under names that no one would give those.
macro_rules! columns {
    ($($(#[$comment:meta])* $name:ident,)*) => {
        $($(#[$comment])* pub const $name: &str = concat!("\"aggx ", stringify!($name), "\"");)*
    };
}

columns! {
    /// A row's time, on the clock.
    TIME,
    /// Its number in the source.
    NUMBER,
    /// Its place in the units of the frame: its time, or its rank among the arrivals.
    PLACE,
    /// The last place that the window has reached at the row's time.
    REACHED,
    /// When it enters the window, and the last place in the window then.
    ENTERS,
    ENTRY_EDGE,
    /// When it leaves, and the last place in the window then. NULL if it never does.
    LEAVES,
    EXIT_EDGE,
    /// Which of a row's events this is.
    ROLE,
    /// An event's time, and what orders it in its group.
    AT,
    EDGE,
    NEXT_EDGE,
    /// How many rows the group has in the window, and those rows.
    SIZE,
    ROWS,
    /// The group's tuple after the event and before it. NULL if it has none.
    NEW,
    OLD,
}

/// The rows of `from` that meet `condition`, with more columns, in parentheses.
pub fn layer(from: &str, condition: &str, columns: &[(&str, String)], rest: &str) -> String {
    let columns: String = columns.iter().map(|(name, sql)| format!(", {sql} AS {name}")).collect();
    format!("(SELECT *{columns} FROM {from} AS stream WHERE {condition} {rest})")
}

/// The first multiple of `step` at or after `value`, counting from `origin`.
pub fn round_up(value: &str, step: &str, origin: i64) -> String {
    let behind = format!("pg_catalog.mod({origin} {MINUS} ({value}), {step})");
    format!("(({value}) {PLUS} pg_catalog.mod({behind} {PLUS} {step}, {step}))")
}
