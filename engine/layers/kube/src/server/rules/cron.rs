//! Follows the standard parser of robfig/cron 3, which Kubernetes 1.34 uses to check a CronJob's schedule.

use mutalab_go::duration;

use super::syntax::Syntax;

pub const SCHEDULE: Syntax = Syntax {
    accepts: is_schedule,
    description: "a cron schedule (minute 0-59, hour 0-23, day 1-31, month 1-12 and weekday 0-6), \
                  with any time zone in `timeZone`",
};

/// The least and the greatest number of a field, and the names of its numbers, beginning with the least.
type Field = (usize, usize, &'static str);

const FIELDS: [Field; 5] = [
    (0, 59, ""),
    (0, 23, ""),
    (1, 31, ""),
    (1, 12, "jan feb mar apr may jun jul aug sep oct nov dec"),
    (0, 6, "sun mon tue wed thu fri sat"),
];

fn is_schedule(text: &str) -> bool {
    if let Some(word) = text.strip_prefix('@') {
        return matches!(word, "yearly" | "annually" | "monthly" | "weekly" | "daily" | "midnight" | "hourly")
            || word.strip_prefix("every ").is_some_and(|period| duration::parse(period).is_ok());
    }
    let is_field = |(text, field): (&str, Field)| text.split(',').all(|it| it.is_empty() || is_range(it, field));
    text.split_whitespace().count() == FIELDS.len() && text.split_whitespace().zip(FIELDS).all(is_field)
}

fn is_range(text: &str, (least, most, names): Field) -> bool {
    let (range, step) = text.split_once('/').unwrap_or((text, "1"));
    let (first, last) = range.split_once('-').unwrap_or((range, range));
    let number = |word: &str| {
        let named = names.split_whitespace().position(|name| name.eq_ignore_ascii_case(word));
        named.map(|index| least + index).or(word.parse().ok()).filter(|it| (least..=most).contains(it))
    };
    let is_ordered = number(first).zip(number(last)).is_some_and(|(first, last)| first <= last);
    step.parse::<u64>().is_ok_and(|step| step > 0) && (is_ordered || matches!(first, "*" | "?"))
}
