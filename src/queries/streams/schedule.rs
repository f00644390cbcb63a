//! When each row enters the window and leaves it.

use kernel::query::frame::Frame;

use super::request::Request;
use super::sql::*;
use crate::queries::arguments::clause;

pub struct Schedule {
    /// The source's rows, with the columns from [`TIME`] to [`EXIT_EDGE`].
    pub rows: String,
    /// How far before its edge the window starts: a number of places, or `UNBOUNDED`.
    pub depth: String,
    /// Whether a row's [`ENTRY_EDGE`] is always its own [`PLACE`].
    pub enters_in_place: bool,
    /// Whether the rows of a group leave in the order in which they came.
    pub is_queue: bool,
}

impl Schedule {
    pub fn new(request: &Request<'_>) -> Self {
        let clock = &request.clock;
        let numbered = [(TIME, clock.time()), (NUMBER, "pg_catalog.row_number() OVER ()".into())];
        let arrivals = layer(&request.source, "true", &numbered, "");
        let arrivals = layer(&arrivals, &clock.has_come(TIME), &[], "");
        match &request.frame {
            Frame::Unbounded => {
                let never = format!("CASE WHEN false THEN {TIME} END");
                Self::by_time(&arrivals, TIME, &never, "UNBOUNDED".into())
            }
            Frame::Range { width, slide } => {
                let (width, slide) = (clock.span(width), slide.as_ref().map(|it| clock.span(it)));
                let next_look = |time: &str| match &slide {
                    Some(slide) => round_up(time, slide, clock.origin()),
                    None => time.to_owned(),
                };
                let leaves = next_look(&format!("({TIME} {PLUS} {width})"));
                Self::by_time(&arrivals, &next_look(TIME), &leaves, clock.just_under(&width))
            }
            Frame::Rows { partition_by, count, slide } => Self {
                rows: by_rank(&arrivals, partition_by, *count, *slide),
                depth: (count - 1).to_string(),
                enters_in_place: false,
                is_queue: partition_by.iter().all(|column| request.groups.contains(column)),
            },
        }
    }

    fn by_time(arrivals: &str, enters: &str, leaves: &str, depth: String) -> Self {
        let columns = [
            (PLACE, TIME),
            (ENTERS, enters),
            (ENTRY_EDGE, enters),
            (LEAVES, leaves),
            (EXIT_EDGE, leaves),
        ];
        let rows = layer(arrivals, "true", &columns.map(|(name, sql)| (name, sql.to_owned())), "");
        Self { rows, depth, enters_in_place: enters == TIME, is_queue: true }
    }
}

/// A row enters and leaves when certain later rows arrive, which `lead` finds.
fn by_rank(arrivals: &str, partition_by: &[String], count: u32, slide: u32) -> String {
    let by_time = format!("{} ORDER BY {TIME}", clause("PARTITION BY", partition_by));
    let by_arrival = format!("{by_time}, {NUMBER}");
    let arrived = format!("pg_catalog.count(*) OVER ({by_time})");
    let ranks = [
        (PLACE, format!("pg_catalog.row_number() OVER ({by_arrival})")),
        (REACHED, format!("{arrived} {MINUS} pg_catalog.mod({arrived}, {slide})")),
    ];
    let at_next_look = |column: &str, later: u32| {
        let distance = match slide {
            1 => later.to_string(),
            _ => {
                let look = round_up(&format!("{PLACE} {PLUS} {later}"), &slide.to_string(), 0);
                format!("({look} {MINUS} {PLACE})::pg_catalog.int4")
            }
        };
        format!("pg_catalog.lead({column}, {distance}) OVER ({by_arrival})")
    };
    let times = [
        (ENTERS, at_next_look(TIME, 0)),
        (ENTRY_EDGE, at_next_look(REACHED, 0)),
        (LEAVES, at_next_look(TIME, count)),
        (EXIT_EDGE, at_next_look(REACHED, count)),
    ];
    layer(&layer(arrivals, "true", &ranks, ""), "true", &times, "")
}
