//! `window_changes` against a model that looks at the whole window at every instant.

use std::collections::{BTreeMap, BTreeSet};

use pg_test::{Db, check};
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;

#[derive(Clone, Copy, Debug)]
struct Tick {
    time: i64,
    group: Option<i64>,
    part: i64,
    value: Option<i64>,
}

#[derive(Clone, Copy, Debug)]
enum Frame {
    Range(i64, Option<i64>),
    Rows(usize, usize),
    ByGroup(usize),
    ByPart(usize),
    Unbounded,
}

/// How a model's whole times are spelled in SQL: an expression over `T`, and a span over `N`.
#[derive(Clone, Copy, Debug)]
struct Clock(&'static str, &'static str);

const CLOCKS: &[Clock] = &[
    Clock("(T)::int", "N"),
    Clock("timestamptz '1970-01-01 00:00Z' + (T) * interval '1 hour'", "'N hours'"),
    Clock("timestamp '1970-01-01' + (T) * interval '1 microsecond'", "'N microseconds'"),
    Clock("date '1970-01-01' + (T)::int", "N"),
    Clock("(T) / 10::float8", "Ne-1"),
];

#[derive(Clone, Debug)]
struct Case {
    ticks: Vec<Tick>,
    frame: Frame,
    grouped: bool,
    filtered: bool,
    /// Whether the list is in arrival order, or else is a call that cannot slide.
    slides: bool,
    until: Option<i64>,
}

impl Case {
    /// The positions of the rows in the window at `now`, in order of arrival.
    fn window(&self, now: i64) -> Vec<usize> {
        let mut arrived: Vec<_> = (0..self.ticks.len()).collect();
        arrived.sort_by_key(|&row| self.ticks[row].time);
        arrived.retain(|&row| self.ticks[row].time <= now);
        let stays = |index: usize| {
            let tick = self.ticks[arrived[index]];
            let later = arrived[index + 1..].iter().map(|&row| self.ticks[row]);
            match self.frame {
                Frame::Range(width, slide) => {
                    let look = now - now.rem_euclid(slide.unwrap_or(1));
                    tick.time <= look && look < tick.time + width
                }
                Frame::Rows(count, slide) => {
                    let seen = arrived.len() / slide * slide;
                    index < seen && index + count >= seen
                }
                Frame::ByGroup(count) => later.filter(|it| it.group == tick.group).count() < count,
                Frame::ByPart(count) => later.filter(|it| it.part == tick.part).count() < count,
                Frame::Unbounded => true,
            }
        };
        (0..arrived.len()).filter(|&index| stays(index)).map(|index| arrived[index]).collect()
    }

    /// The window's rows by group, with the NULL group last.
    fn groups(&self, now: i64) -> BTreeMap<i64, Vec<usize>> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for row in self.window(now) {
            let key = if self.grouped { self.ticks[row].group.unwrap_or(i64::MAX) } else { 0 };
            groups.entry(key).or_default().push(row);
        }
        groups
    }

    fn tuple(&self, group: i64, rows: Option<&Vec<usize>>) -> Option<String> {
        let rows = rows.map(Vec::as_slice).or((!self.grouped).then_some(&[]))?;
        let values: Vec<_> = rows.iter().filter_map(|&row| self.ticks[row].value).collect();
        let json = |value: Option<i64>| value.map_or("null".into(), |value| value.to_string());
        let sum = json(values.iter().copied().reduce(|a, b| a + b));
        let max = json(values.iter().copied().max());
        let mut listed: Vec<_> = values.iter().filter(|&&value| value != 1).collect();
        if !self.slides {
            listed.sort();
        }
        let list: String = listed.iter().map(|value| value.to_string()).collect();
        let list = if list.is_empty() { "null".into() } else { format!("\"{list}\"") };
        let key = format!("\"g\":{},", json((group != i64::MAX).then_some(group)));
        let (key, count) = (if self.grouped { &key } else { "" }, rows.len());
        (!self.filtered || count != 2).then(|| {
            format!(r#"{{{key}"count":{count},"sum":{sum},"max":{max},"listagg":{list}}}"#)
        })
    }

    fn expected(&self, emit: &str) -> String {
        let mut lines = Vec::new();
        if emit != "dstream" {
            lines.extend(self.tuple(0, None).map(|tuple| format!("NULL|+|{tuple}")));
        }
        for now in -20..=self.until.unwrap_or(60) {
            let (before, after) = (self.groups(now - 1), self.groups(now));
            for &group in before.keys().chain(after.keys()).collect::<BTreeSet<_>>() {
                let (old, new) = (before.get(&group), after.get(&group));
                let moved = old != new;
                let (old, new) = (self.tuple(group, old), self.tuple(group, new));
                let (minus, plus) = match emit {
                    "changes" => (moved, moved),
                    "istream" => (false, old != new),
                    "dstream" => (old != new, false),
                    _ => (false, before != after),
                };
                lines.extend(old.filter(|_| minus).map(|tuple| format!("{now}|-|{tuple}")));
                lines.extend(new.filter(|_| plus).map(|tuple| format!("{now}|+|{tuple}")));
            }
        }
        lines.join("\n")
    }

    fn sql(&self, Clock(time, span): Clock, emit: &str) -> String {
        let sql = |value: Option<i64>| value.map_or("NULL".into(), |value| value.to_string());
        let column = |of: fn(&Tick) -> Option<i64>| {
            let values: Vec<_> = self.ticks.iter().map(|tick| sql(of(tick))).collect();
            format!("'{{{}}}'::int[]", values.join(","))
        };
        let source = format!(
            "SELECT {} AS ts, g, p::varchar, v FROM unnest({}, {}, {}, {}) AS u(t, g, p, v)",
            time.replace('T', "t"),
            column(|tick| Some(tick.time)),
            column(|tick| tick.group),
            column(|tick| Some(tick.part)),
            column(|tick| tick.value),
        );
        let span = |length: i64| span.replace('N', &length.to_string());
        let frame = match self.frame {
            Frame::Range(width, None) => format!("range {}", span(width)),
            Frame::Range(width, Some(slide)) => {
                format!("range {} slide {}", span(width), span(slide))
            }
            Frame::Rows(count, slide) => format!("rows {count} slide {slide}"),
            Frame::ByGroup(count) => format!("partition by g rows {count}"),
            Frame::ByPart(count) => format!("partition by p rows {count}"),
            Frame::Unbounded => "unbounded".into(),
        };
        format!(
            "SELECT CASE WHEN at IS NOT NULL THEN
                        (SELECT t FROM generate_series(-20, 60) t WHERE {} = at) END, kind, tuple
             FROM window_changes($${source}$$, 'ts', $${frame}$$,
                 ARRAY['count(*)', 'sum(v)', 'aggx.max(v)',
                       'listagg(v {}) FILTER (WHERE (v < 1) OR v > 1)'],
                 {}, NULL, {}, {}, '{emit}')",
            time.replace('T', "t"),
            if self.slides { "" } else { "ORDER BY v" },
            time.replace('T', &format!("{}::int", sql(self.until))),
            if self.grouped { "'{g}'" } else { "NULL" },
            if self.filtered { "'count <> 2'" } else { "NULL" },
        )
    }
}

fn matches_the_model(frames: impl Strategy<Value = Frame>) {
    let db = Db::new();
    db.run("SET TimeZone = 'Asia/Kolkata'; SET jit = off");
    let tick = (-8..14i64, option::weighted(0.8, 0..2i64), 0..3i64, option::weighted(0.8, 0..4i64))
        .prop_map(|(time, group, part, value)| Tick { time, group, part, value });
    let ticks = prop::collection::vec(tick, 0..24);
    let cases = (ticks, frames, any::<[bool; 3]>(), option::of(-9..30i64)).prop_map(
        |(ticks, frame, [grouped, filtered, slides], until)| Case {
            ticks,
            frame,
            grouped,
            filtered,
            slides,
            until,
        },
    );
    check(60, (cases, select(CLOCKS)), |(case, clock)| {
        for emit in ["changes", "istream", "dstream", "rstream"] {
            let sql = case.sql(clock, emit);
            assert_eq!(db.text(&sql), case.expected(emit), "{sql}");
        }
    });
}

#[test]
fn ranges() {
    matches_the_model((1..9i64).prop_map(|width| Frame::Range(width, None)));
}

#[test]
fn ranges_with_a_slide() {
    matches_the_model(
        (1..9i64, 1..7i64).prop_map(|(width, slide)| Frame::Range(width, Some(slide))),
    );
}

#[test]
fn rows() {
    matches_the_model((1..7usize, 1..5usize).prop_map(|(count, slide)| Frame::Rows(count, slide)));
}

#[test]
fn partitions() {
    let counts = || 1..4usize;
    matches_the_model(prop_oneof![
        counts().prop_map(Frame::ByGroup),
        counts().prop_map(Frame::ByPart)
    ]);
}

#[test]
fn unbounded() {
    matches_the_model(Just(Frame::Unbounded));
}
