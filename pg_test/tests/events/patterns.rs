//! `match_pattern`, against plain backtracking over the pattern's tree.

use std::fmt::{self, Display};

use pg_test::{Db, check};
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;

#[derive(Clone, Debug)]
enum Pattern {
    Empty,
    Start,
    End,
    Variable(char),
    Sequence(Vec<Pattern>),
    Choice(Vec<Pattern>),
    Permute(Vec<Pattern>),
    Repeat { body: Box<Pattern>, min: usize, max: Option<usize>, greedy: bool },
}

impl Display for Pattern {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let join =
            |parts: &[Self], by| parts.iter().map(Self::to_string).collect::<Vec<_>>().join(by);
        match self {
            Self::Empty => write!(out, "()"),
            Self::Start => write!(out, "^"),
            Self::End => write!(out, "$"),
            Self::Variable(name) => write!(out, "{name}"),
            Self::Sequence(parts) => write!(out, "{}", join(parts, " ")),
            Self::Choice(parts) => write!(out, "({})", join(parts, " | ")),
            Self::Permute(parts) => write!(out, "PERMUTE({})", join(parts, ", ")),
            Self::Repeat { body, min, max, greedy } => {
                let quantifier = match (min, max) {
                    (0, None) => "*".into(),
                    (1, None) => "+".into(),
                    (0, Some(1)) => "?".into(),
                    (_, None) => format!("{{{min},}}"),
                    (0, Some(max)) => format!("{{,{max}}}"),
                    (_, Some(max)) if max == min => format!("{{{min}}}"),
                    (_, Some(max)) => format!("{{{min},{max}}}"),
                };
                write!(out, "({body}){quantifier}{}", if *greedy { "" } else { "?" })
            }
        }
    }
}

fn patterns() -> impl Strategy<Value = Pattern> {
    let leaf = prop_oneof![
        16 => prop::char::range('A', 'D').prop_map(Pattern::Variable),
        1 => Just(Pattern::Empty),
        1 => Just(Pattern::Start),
        1 => Just(Pattern::End),
    ];
    leaf.prop_recursive(4, 24, 2, |inner| {
        let repeat = (inner.clone(), prop_oneof![2 => Just(0), 2 => 1..3usize], option::of(0..3usize), any::<bool>());
        prop_oneof![
            3 => vec(inner.clone(), 2..4).prop_map(Pattern::Sequence),
            2 => vec(inner.clone(), 2..4).prop_map(Pattern::Choice),
            1 => vec(inner, 1..4).prop_map(Pattern::Permute),
            6 => repeat.prop_map(|(body, min, more, greedy)| {
                Pattern::Repeat { body: Box::new(body), min, max: more.map(|more| min + more), greedy }
            }),
        ]
    })
}

/// The variables of a match so far.
type Bound = Vec<char>;

/// The rest of the pattern, which completes a match or fails.
type Rest<'a> = &'a dyn Fn(Bound) -> Option<Bound>;

/// A row's bits are the conditions of A, B and C. D has none.
struct Attempt<'a> {
    rows: &'a [u8],
    first: usize,
}

impl Attempt<'_> {
    fn run(&self, pattern: &Pattern, bound: Bound, rest: Rest<'_>) -> Option<Bound> {
        let row = self.first + bound.len();
        match pattern {
            Pattern::Empty => rest(bound),
            Pattern::Start => (row == 0).then(|| rest(bound))?,
            Pattern::End => (row == self.rows.len()).then(|| rest(bound))?,
            Pattern::Variable(name) => {
                let holds = (self.rows.get(row)? | 8) >> (*name as u8 - b'A') & 1 == 1;
                holds.then(|| rest([bound, vec![*name]].concat()))?
            }
            Pattern::Sequence(parts) => match parts.split_first() {
                None => rest(bound),
                Some((head, tail)) => self.run(head, bound, &|bound| {
                    self.run(&Pattern::Sequence(tail.to_vec()), bound, rest)
                }),
            },
            Pattern::Choice(parts) => parts.iter().find_map(|it| self.run(it, bound.clone(), rest)),
            Pattern::Permute(parts) => {
                let choice = orders(parts).into_iter().map(Pattern::Sequence).collect();
                self.run(&Pattern::Choice(choice), bound, rest)
            }
            Pattern::Repeat { max: Some(0), .. } => rest(bound),
            Pattern::Repeat { body, min, max, greedy } => {
                let (body, greedy) = (body.clone(), *greedy);
                let (fewer, at_most) = (min.saturating_sub(1), max.map(|max| max - 1));
                let others =
                    Pattern::Repeat { body: body.clone(), min: fewer, max: at_most, greedy };
                let leave = || (*min == 0).then(|| rest(bound.clone()))?;
                // Once the lower bound is met, an iteration that takes no row is the last.
                let enter = || {
                    self.run(&body, bound.clone(), &|after| match after == bound && fewer == 0 {
                        true => rest(after),
                        false => self.run(&others, after, rest),
                    })
                };
                if greedy { enter().or_else(leave) } else { leave().or_else(enter) }
            }
        }
    }
}

fn orders(parts: &[Pattern]) -> Vec<Vec<Pattern>> {
    let led_by = |first: usize| {
        let others = orders(&[&parts[..first], &parts[first + 1..]].concat());
        others.into_iter().map(move |others| [vec![parts[first].clone()], others].concat())
    };
    if parts.is_empty() { vec![vec![]] } else { (0..parts.len()).flat_map(led_by).collect() }
}

fn model(pattern: &Pattern, rows: &[u8]) -> Vec<String> {
    let (mut results, mut matches) = (Vec::new(), 0);
    while results.len() < rows.len() {
        let attempt = Attempt { rows, first: results.len() };
        match attempt.run(pattern, Vec::new(), &Some).filter(|bound| !bound.is_empty()) {
            Some(bound) => {
                matches += 1;
                results.extend(bound.iter().map(|name| format!("({matches},{name})")));
            }
            None => results.push("NULL".into()),
        }
    }
    results
}

fn agrees(db: &Db, pattern: &Pattern, partitions: &[Vec<u8>]) {
    let text = pattern.to_string();
    let conditions = [('A', "v & 1 > 0"), ('B', "nullif(v & 2 > 0, false)"), ('C', "v & 4 > 0")];
    let conditions: String = (conditions.iter())
        .filter(|(name, _)| text.contains(*name))
        .map(|(name, condition)| format!(", '{name}', {condition}"))
        .collect();
    let arrays = partitions.iter().enumerate().map(|(p, rows)| format!("({p}, ARRAY{rows:?})"));
    let got = db.text(&format!(
        "SELECT match_pattern('{text}'{conditions}) OVER (PARTITION BY p ORDER BY i)
         FROM (VALUES {}) t(p, rows), unnest(rows) WITH ORDINALITY u(v, i) ORDER BY p, i",
        arrays.collect::<Vec<_>>().join(", ")
    ));
    let wanted: Vec<_> = partitions.iter().flat_map(|rows| model(pattern, rows)).collect();
    assert_eq!(got, wanted.join("\n"), "{text}");
}

#[test]
fn random_patterns_match_as_plain_backtracking_does() {
    let db = Db::new();
    check(1500, (patterns(), vec(vec(0..8u8, 1..8), 4)), |(pattern, partitions)| {
        agrees(&db, &pattern, &partitions);
    });
}

/// Long enough for the matcher to drop rows while it still holds failures further on.
#[test]
fn long_partitions_match_too_in_memory_and_on_disk() {
    let db = Db::new();
    db.run("SET work_mem = '64kB'");
    let [a, b, c] = ['A', 'B', 'C'].map(Pattern::Variable);
    let repeat = |body: &Pattern, max| Pattern::Repeat {
        body: Box::new(body.clone()),
        min: 1,
        max,
        greedy: true,
    };
    let long_way = Pattern::Sequence(vec![repeat(&a, None), repeat(&b, Some(3)), c]);
    let pattern = Pattern::Choice(vec![long_way, Pattern::Sequence(vec![a.clone(), a])]);
    // Runs of A, short enough for the model's recursion.
    let run = (0..100usize, vec(0..8u8, 1..4))
        .prop_map(|(length, end)| [vec![1; length], end, vec![2]].concat());
    let partition = vec(run, 40).prop_map(|runs| runs.concat());
    check(4, vec(partition, 2), |partitions| agrees(&db, &pattern, &partitions));
    // An attempt that outgrows work_mem sends the rest of the partition to disk.
    let spilled = db.text(
        "SELECT count(*) FILTER (WHERE (m).number = (i + 1) / 2), count(*) FROM (
             SELECT i, match_pattern('D* C | A B', 'A', i % 2 = 1, 'B', i % 2 = 0, 'C', i < 0)
                 OVER (ORDER BY i) AS m
             FROM generate_series(1, 20000) i) t",
    );
    assert_eq!(spilled, "20000|20000");
}

#[test]
fn names_ignore_case_and_spaces_in_any_encoding() {
    let db = Db::empty("ENCODING 'LATIN1' LOCALE 'C'");
    let found = db.text(
        "CREATE SCHEMA elsewhere; CREATE EXTENSION aggx SCHEMA elsewhere;
         SELECT elsewhere.match_pattern(' été{ 2 }b ', ' ÉTÉ ', i > 1, 'B'::varchar, true) OVER w,
                elsewhere.changed_cols('é', true, t, '{À}') OVER w
         FROM (SELECT i, 'ü' AS à FROM generate_series(1, 4) i) t WINDOW w AS (ORDER BY i)",
    );
    assert_eq!(found, "NULL|{\"éà\": \"ü\"}\n(1,ÉTÉ)|NULL\n(1,ÉTÉ)|NULL\n(1,B)|NULL");
}

#[test]
fn each_partition_may_have_its_own_pattern() {
    let found = Db::new().text(
        "SELECT match_pattern(pattern, name, NULL) OVER (PARTITION BY p ORDER BY i)
         FROM (VALUES (1, 'A | B', 'A'), (2, 'A | B', 'B'), (3, 'B? C+', 'B')) t(p, pattern, name),
              generate_series(1, 2) i
         ORDER BY p, i",
    );
    assert_eq!(found, "(1,B)\n(2,B)\n(1,A)\n(2,A)\n(1,C)\n(1,C)");
}

#[test]
fn takes_as_many_conditions_as_a_function_has_room_for() {
    let pattern: Vec<_> = (1..=49).map(|n| format!("V{n}")).collect();
    let conditions: String = (1..=49).map(|n| format!(", 'V{n}', i = {n}")).collect();
    let bound = Db::new().text(&format!(
        "SELECT (match_pattern('({})+'{conditions}) OVER (ORDER BY i)).variable
         FROM generate_series(1, 49) i",
        pattern.join("|")
    ));
    assert_eq!(bound, pattern.join("\n"));
}
