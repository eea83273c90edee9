//! Follows `Parse` in `time/format.go` of Go 1.26.
//!
//! A layout describes a format by showing how the time `Mon Jan 2 15:04:05 MST 2006` would be written in it.

use jiff_core::civil::{Date, DateTime, Time};

const MONTHS: &str = "January February March April May June July August September October November December";
const WEEKDAYS: &str = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday";
/// The elements of a layout. The first match wins, so a longer element comes before any that it starts with.
const ELEMENTS: &str = "January Jan Monday Mon MST 2006 002 01 02 03 04 05 06 15 1 2 __2 _2 3 4 5 PM pm \
    -070000 -07:00:00 -0700 -07:00 -07 Z070000 Z07:00:00 Z0700 Z07:00 Z07";

/// The date and time as written, and their offset in seconds.
pub fn read(mut layout: &str, text: &str) -> Option<(DateTime, i32)> {
    let mut reader = Reader { rest: text, ..Reader::default() };
    while let Some(first) = layout.chars().next() {
        if let Some(element) = element_at(layout) {
            layout = layout.strip_prefix(element)?;
            reader.element(element, layout)?;
        } else if first == ' ' {
            layout = layout.trim_start_matches(' ');
            reader.spaces()?;
        } else {
            layout = layout.strip_prefix(first)?;
            reader.rest = reader.rest.strip_prefix(first)?;
        }
    }
    reader.finish()
}

fn element_at(layout: &str) -> Option<&str> {
    if let Some(rest) = layout.strip_prefix(['.', ',']) {
        let digit = rest.chars().next().filter(|digit| matches!(digit, '0' | '9'))?;
        let after = rest.trim_start_matches(digit);
        return layout.strip_suffix(after).filter(|_| !after.starts_with(|c: char| c.is_ascii_digit()));
    }
    ELEMENTS.split(' ').find(|element| match (*element, layout.strip_prefix(element)) {
        (_, None) => false,
        ("Jan" | "Mon", Some(after)) => !after.starts_with(|c: char| c.is_ascii_lowercase()),
        ("_2", Some(after)) => !after.starts_with("006"),
        _ => true,
    })
}

#[derive(Default)]
struct Reader<'t> {
    rest: &'t str,
    year: i32,
    month: Option<i32>,
    day: Option<i32>,
    day_of_year: Option<i32>,
    hour: i32,
    minute: i32,
    second: i32,
    nanos: i32,
    afternoon: Option<bool>,
    offset: Option<i32>,
    /// Go reads a time in `GMT+3` as UTC, and only shows it at that offset.
    shown_at: i32,
    in_utc: bool,
}

impl Reader<'_> {
    fn element(&mut self, element: &str, layout_after: &str) -> Option<()> {
        let fewest = if element.starts_with('0') { element.len() } else { 1 };
        match element {
            "2006" => self.year = self.number(4, 4)?,
            "06" => self.year = self.number(2, 2).map(|year| year + if year >= 69 { 1900 } else { 2000 })?,
            "January" | "Jan" => self.month = Some(self.name(MONTHS, element == "Jan")?),
            "Monday" | "Mon" => drop(self.name(WEEKDAYS, element == "Mon")?),
            "01" | "1" => self.month = Some(self.number(fewest, 2).filter(|month| (1..=12).contains(month))?),
            "02" | "2" => self.day = Some(self.number(fewest, 2)?),
            "_2" => self.day = Some(self.padded(2)?),
            "002" => self.day_of_year = Some(self.number(3, 3)?),
            "__2" => self.day_of_year = Some(self.padded(3)?),
            "15" => self.hour = self.number(1, 2)?,
            "03" | "3" => self.hour = self.number(fewest, 2).filter(|hour| *hour <= 12)?,
            "04" | "4" => self.minute = self.number(fewest, 2)?,
            "05" | "5" => {
                self.second = self.number(fewest, 2)?;
                // A fraction may follow the seconds even when the layout shows none.
                if !(layout_after.starts_with(['.', ',']) && element_at(layout_after).is_some()) {
                    self.fraction();
                }
            }
            "PM" | "pm" => {
                let morning = if element == "PM" { "AM" } else { "am" };
                self.afternoon = Some(self.rest.starts_with(element));
                self.rest = self.rest.strip_prefix(element).or_else(|| self.rest.strip_prefix(morning))?;
            }
            "MST" => self.zone_name()?,
            _ if element.starts_with(['-', 'Z']) => self.zone_offset(element)?,
            _ => {
                let digits = self.fraction();
                return (element.ends_with('9') || digits == element.len() - 1).then_some(());
            }
        }
        Some(())
    }

    fn spaces(&mut self) -> Option<()> {
        let fits = self.rest.is_empty() || self.rest.starts_with(' ');
        self.rest = self.rest.trim_start_matches(' ');
        fits.then_some(())
    }

    fn number(&mut self, fewest: usize, most: usize) -> Option<i32> {
        let count = self.rest.bytes().take(most).take_while(u8::is_ascii_digit).count();
        let (digits, rest) = self.rest.split_at_checked(count).filter(|_| count >= fewest)?;
        self.rest = rest;
        digits.parse().ok()
    }

    fn padded(&mut self, width: usize) -> Option<i32> {
        for _ in 1..width {
            self.rest = self.rest.strip_prefix(' ').unwrap_or(self.rest);
        }
        self.number(1, width)
    }

    /// Reads one of the names, and returns its position among them, counting from 1.
    fn name(&mut self, names: &str, short: bool) -> Option<i32> {
        names.split(' ').zip(1..).find_map(|(name, position)| {
            let name = if short { name.get(..3)? } else { name };
            self.rest = self.rest.split_at_checked(name.len()).filter(|(word, _)| word.eq_ignore_ascii_case(name))?.1;
            Some(position)
        })
    }

    /// Reads a fraction of a second, if there is one, and counts its digits.
    fn fraction(&mut self) -> usize {
        let text = self.rest.strip_prefix(['.', ',']).unwrap_or_default();
        let after = text.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = text.strip_suffix(after).unwrap_or_default();
        if !digits.is_empty() {
            self.nanos = format!("{digits:0<9.9}").parse().unwrap_or_default();
            self.rest = after;
        }
        digits.len()
    }

    fn zone_offset(&mut self, element: &str) -> Option<()> {
        if let Some(rest) = self.rest.strip_prefix('Z').filter(|_| element.starts_with('Z')) {
            (self.rest, self.in_utc) = (rest, true);
            return Some(());
        }
        let sign = if self.rest.starts_with('-') { -1 } else { 1 };
        self.rest = self.rest.strip_prefix(['+', '-'])?;
        let mut seconds = self.number(2, 2).filter(|hours| *hours <= 24)? * 3600;
        for unit in [60, 1].into_iter().take(element.matches("00").count()) {
            if element.contains(':') {
                self.rest = self.rest.strip_prefix(':')?;
            }
            seconds += self.number(2, 2).filter(|count| *count <= 60)? * unit;
        }
        self.offset = Some(sign * seconds);
        Some(())
    }

    /// A server that runs in UTC knows no other zone's abbreviation, so Go takes any name that looks like one.
    fn zone_name(&mut self) -> Option<()> {
        let capitals = self.rest.bytes().take(6).take_while(u8::is_ascii_uppercase).count();
        let (name, rest) = match ["UTC", "GMT", "ChST", "MeST", "WITA"].iter().find(|it| self.rest.starts_with(*it)) {
            Some(name) => self.rest.split_at_checked(name.len())?,
            None => self.rest.split_at_checked(capitals)?,
        };
        self.rest = rest;
        self.in_utc |= name == "UTC";
        if let ("GMT" | "", Some(hours)) = (name, rest.strip_prefix(['+', '-'])) {
            self.rest = hours;
            let seconds =
                self.number(1, 9).filter(|hours| *hours <= 23)? * if rest.starts_with('-') { -3600 } else { 3600 };
            self.shown_at = if name == "GMT" { seconds } else { 0 };
            return Some(());
        }
        (name.len() == 3 || name == "WITA" || (matches!(name.len(), 4 | 5) && name.ends_with('T'))).then_some(())
    }

    fn finish(self) -> Option<(DateTime, i32)> {
        let small = |number: i32| i8::try_from(number).ok();
        let year = i16::try_from(self.year).ok()?;
        let date = match self.day_of_year {
            Some(day) => Date::from_day_of_year(year, i16::try_from(day).ok()?).ok()?,
            None => Date::new(year, small(self.month.unwrap_or(1))?, small(self.day.unwrap_or(1))?).ok()?,
        };
        let agrees = self.month.is_none_or(|month| month == i32::from(date.month()))
            && self.day.is_none_or(|day| day == i32::from(date.day()));
        let hour = match (self.afternoon, self.hour) {
            (Some(true), hour @ ..12) => hour + 12,
            (Some(false), 12) => 0,
            (_, hour) => hour,
        };
        let time = Time::new(small(hour)?, small(self.minute)?, small(self.second)?, self.nanos).ok()?;
        let (shift, offset) =
            if self.in_utc { (0, 0) } else { self.offset.map_or((self.shown_at, self.shown_at), |offset| (0, offset)) };
        let shown = DateTime::from_parts(date, time).saturating_add_seconds(shift);
        (agrees && self.rest.is_empty()).then_some((shown, offset))
    }
}
