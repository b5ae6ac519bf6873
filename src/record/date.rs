//! When a game was played, as precisely as its record says.

use jiff::civil::{self, DateTime};
use jiff::{Timestamp, tz::Offset};

use super::text;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Date {
    Year(i16),
    Month(i16, i8),
    Day(civil::Date),
    /// With the name of its time zone, which may be empty.
    Moment(DateTime, String),
    /// Not understood, or open to two readings like `01/02/2024`: passed on as it was written.
    Verbatim(String),
}

impl Date {
    #[cfg(feature = "tools")]
    pub(crate) fn now() -> Date {
        Date::from_timestamp(crate::platform::clock::now())
    }

    fn from_timestamp(timestamp: Timestamp) -> Date {
        Date::Moment(Offset::UTC.to_datetime(timestamp), "UTC".into())
    }

    /// Reads Unix seconds, or a date that has only one reading.
    /// `None` for a placeholder.
    pub(crate) fn parse(written: &str) -> Option<Date> {
        let written = text::field(written)?;
        if written.chars().all(|c| "0?.-/: ".contains(c)) {
            return None;
        }
        let understood = Date::understand(&written)
            .or_else(|| Date::with_month_name(&written))
            .or_else(|| Date::with_year_last(&written))
            .or_else(|| Date::from_spreadsheet(&written))
            .or_else(|| Date::with_offset(&written));
        Some(understood.unwrap_or(Date::Verbatim(written)))
    }

    /// JavaScript's `2025-03-01T10:00:00.000Z`, or Java's `Sat Mar 01 10:00:00 GMT+01:00 2025`.
    fn with_offset(written: &str) -> Option<Date> {
        if let [_, month, day, time, zone, year] = written.split(' ').collect::<Vec<_>>()[..] {
            let local = format!("{year} {month} {day} {time}");
            let local = DateTime::strptime("%Y %b %d %H:%M:%S", local).ok()?;
            // A zone has a name of letters here, so with an offset only the day is kept.
            let is_named = zone.chars().all(|c| c.is_ascii_alphabetic());
            let date =
                if is_named { Date::Moment(local, zone.into()) } else { Date::Day(local.date()) };
            return (local.year() >= 1000).then_some(date);
        }
        let seconds = written.parse::<Timestamp>().ok()?.as_second();
        Timestamp::from_second(seconds).ok().map(Date::from_timestamp)
    }

    /// `13/05/2024` or `5/13/2024`, if only one order makes a date. With dots the day is first.
    fn with_year_last(written: &str) -> Option<Date> {
        let (first, second, year) = year_last(written)?;
        let [day_first, month_first] = [(second, first), (first, second)]
            .map(|(month, day)| civil::Date::new(year, month, day).ok());
        match (day_first, month_first) {
            (Some(one), Some(other)) if one != other && !written.contains('.') => None,
            _ => day_first.or(month_first).map(Date::Day),
        }
    }

    /// A date that has lost its cell's format is a count of days, of five digits since 1927.
    fn from_spreadsheet(written: &str) -> Option<Date> {
        let days = written.parse::<i32>().ok().filter(|days| (10_000..80_000).contains(days))?;
        civil::date(1899, 12, 30).checked_add(jiff::Span::new().days(days)).ok().map(Date::Day)
    }

    fn with_month_name(written: &str) -> Option<Date> {
        let words = written.replace([',', '-'], " ");
        let read = |format: &&str| civil::Date::strptime(format, &words).ok();
        let day = ["%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y"].iter().find_map(read)?;
        // A year of two digits leaves the century open.
        (day.year() >= 1000).then_some(Date::Day(day))
    }

    fn understand(written: &str) -> Option<Date> {
        if let (9.., Ok(seconds)) = (written.len(), written.parse()) {
            return Timestamp::from_second(seconds).ok().map(Date::from_timestamp);
        }
        let numbers = written.trim_end_matches(|c: char| c.is_ascii_alphabetic());
        let zone = &written[numbers.len()..];
        let mut parts = numbers.split(['.', '-', '/', '_', ' ', ':', 'T', '?']);
        let year = parts.next().filter(|year| year.len() == 4)?.parse().ok()?;
        let parts: Option<Vec<i8>> =
            parts.filter(|part| !part.is_empty()).map(|part| part.parse().ok()).collect();
        let moment = |month, day, hour, minute, second| {
            let time = DateTime::new(year, month, day, hour, minute, second, 0).ok()?;
            Some(Date::Moment(time, zone.into()))
        };
        match *parts? {
            [month, day, hour, minute] => moment(month, day, hour, minute, 0),
            [month, day, hour, minute, second] => moment(month, day, hour, minute, second),
            _ if !zone.is_empty() => None,
            [] => Some(Date::Year(year)),
            [month @ 1..=12] => Some(Date::Month(year, month)),
            [month, day] => civil::Date::new(year, month, day).ok().map(Date::Day),
            _ => None,
        }
    }

    pub(crate) fn year(&self) -> Option<i16> {
        match self {
            Date::Year(year) | Date::Month(year, _) => Some(*year),
            Date::Day(day) => Some(day.year()),
            Date::Moment(time, _) => Some(time.year()),
            Date::Verbatim(written) => year_last(written).map(|(.., year)| year),
        }
    }

    /// The year, even of a date that is not understood, if that has one number of four digits.
    pub(crate) fn named_year(&self) -> Option<i16> {
        let Date::Verbatim(written) = self else { return self.year() };
        let written = text::to_ascii(written);
        let mut years = written.split(|c: char| !c.is_ascii_digit()).filter(|it| it.len() == 4);
        years.next().filter(|_| years.next().is_none())?.parse().ok()
    }

    /// Year, month and day, as far as they are known, with `separator` between them.
    pub(crate) fn calendar(&self, separator: char) -> String {
        let full = |day: civil::Date| day.to_string().replace('-', &separator.to_string());
        match self {
            Date::Year(year) => format!("{year:04}"),
            Date::Month(year, month) => format!("{year:04}{separator}{month:02}"),
            Date::Day(day) => full(*day),
            Date::Moment(time, _) => full(time.date()),
            Date::Verbatim(written) => written.clone(),
        }
    }
}

/// The three numbers of a date such as `01/02/2024`, which may have a time after it.
fn year_last(written: &str) -> Option<(i8, i8, i16)> {
    match written.split(' ').next()?.split(['/', '.', '-']).collect::<Vec<_>>()[..] {
        [first, second, year] if year.len() == 4 => {
            Some((first.parse().ok()?, second.parse().ok()?, year.parse().ok()?))
        }
        _ => None,
    }
}
