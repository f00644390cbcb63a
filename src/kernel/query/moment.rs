//! Dates, times and timestamps in ISO 8601's extended form, and no other.

use std::num::NonZeroU64;

use chrono::{DateTime, NaiveDate};

const SECOND: i128 = 1_000_000_000;
const DAY: i128 = 86_400 * SECOND;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Date,
    Time,
    Timestamp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment {
    pub form: Form,
    /// From 1970-01-01, or from midnight for a time. Without a zone, it is taken as UTC.
    pub nanoseconds: i128,
    pub has_zone: bool,
}

impl Moment {
    /// Reads `2024-03-04`, `05:06[:07[.089]][zone]`, or both with `T` or a space between them.
    /// A zone is `Z`, `+01`, `+0100` or `+01:00`.
    pub fn parse(text: &str) -> Option<Self> {
        let mut text = Cursor(text.trim_ascii().as_bytes());
        let (form, midnight) = if text.0.get(4) == Some(&b'-') {
            let midnight = text.date()?;
            if text.0.is_empty() {
                return Some(Self { form: Form::Date, nanoseconds: midnight, has_zone: false });
            }
            text.take(b"Tt ")?;
            (Form::Timestamp, midnight)
        } else {
            (Form::Time, 0)
        };
        let time = text.time()?;
        let has_zone = !text.0.is_empty();
        let offset = if has_zone { text.zone()? } else { 0 };
        text.0.is_empty().then_some(Self { form, nanoseconds: midnight + time - offset, has_zone })
    }

    /// The average of `count` moments whose sum this is, to the nearest microsecond, with halves
    /// going to the later one. An average of dates that is not a midnight is a timestamp.
    pub fn average(self, count: NonZeroU64) -> Option<String> {
        let divisor = i128::from(count.get()) * 1000;
        let microseconds = self.nanoseconds.checked_add(divisor / 2)?.div_euclid(divisor);
        let layout = match self.form {
            Form::Date if microseconds % (DAY / 1000) == 0 => "%Y-%m-%d",
            Form::Date | Form::Timestamp => "%Y-%m-%dT%H:%M:%S%.f",
            Form::Time => "%H:%M:%S%.f",
        };
        let moment = DateTime::from_timestamp_micros(microseconds.try_into().ok()?)?;
        Some(format!("{}{}", moment.format(layout), if self.has_zone { "Z" } else { "" }))
    }
}

/// The text that is still to be read. Amounts of time are in nanoseconds.
struct Cursor<'a>(&'a [u8]);

impl Cursor<'_> {
    fn date(&mut self) -> Option<i128> {
        let year = self.digits(4)?;
        let month = self.take(b"-").and_then(|_| self.digits(2))?;
        let day = self.take(b"-").and_then(|_| self.digits(2))?;
        let date = NaiveDate::from_ymd_opt(year as i32, month, day)?;
        Some(i128::from(date.to_epoch_days()) * DAY)
    }

    fn time(&mut self) -> Option<i128> {
        let hours = self.digits(2)?;
        let minutes = self.take(b":").and_then(|_| self.digits(2))?;
        let (seconds, fraction) = match self.take(b":") {
            Some(_) => (self.digits(2)?, self.fraction()?),
            None => (0, 0),
        };
        let time = i128::from((hours * 60 + minutes) * 60 + seconds) * SECOND + fraction;
        // As in PostgreSQL, 24:00 and a leap second are allowed.
        (minutes < 60 && seconds <= 60 && time <= DAY).then_some(time)
    }

    /// Digits past the ninth are dropped.
    fn fraction(&mut self) -> Option<i128> {
        if self.take(b".,").is_none() {
            return Some(0);
        }
        let (mut fraction, mut unit) = (0, SECOND);
        while let Some(digit) = self.digits(1) {
            unit /= 10;
            fraction += i128::from(digit) * unit;
        }
        (unit < SECOND).then_some(fraction)
    }

    fn zone(&mut self) -> Option<i128> {
        let sign = match self.take(b"Zz+-")? {
            b'+' => 1,
            b'-' => -1,
            _ => return Some(0),
        };
        let hours = self.digits(2)?;
        let has_minutes = self.take(b":").is_some() || !self.0.is_empty();
        let minutes = if has_minutes { self.digits(2)? } else { 0 };
        (hours < 24 && minutes < 60).then(|| sign * i128::from(hours * 60 + minutes) * 60 * SECOND)
    }

    fn take(&mut self, any_of: &[u8]) -> Option<u8> {
        let (&first, rest) = self.0.split_first().filter(|(first, _)| any_of.contains(first))?;
        self.0 = rest;
        Some(first)
    }

    fn digits(&mut self, count: usize) -> Option<u32> {
        (0..count).try_fold(0, |n, _| Some(n * 10 + u32::from(self.take(b"0123456789")? - b'0')))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_instant_agree() {
        for text in ["1970-01-02T01:00Z", "1970-01-02 02:00:00+01", " 1970-01-01t23:30:00,0-0130"] {
            assert_eq!(Moment::parse(text).unwrap().nanoseconds, DAY + 3600 * SECOND, "{text}");
        }
    }

    #[test]
    fn nothing_else_is_a_moment() {
        for text in [
            "today",
            "03/04/2024",
            "20240304",
            "2023-02-29",
            "2024-3-4",
            "2024-03-04T",
            "2024-03-04Z",
            "24:01",
            "1:30",
            "10:00:00.",
            "10:00+1",
            "10:00+01:",
            "10:00 pm",
        ] {
            assert_eq!(Moment::parse(text), None, "{text}");
        }
    }
}
