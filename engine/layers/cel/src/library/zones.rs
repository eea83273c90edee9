//! Named time zones. The whole zone database would be a tenth of the page's download, so the table holds only today's
//! rule for each zone.

use jiff_core::{
    Timestamp,
    tz::{Offset, posix::TimeZone},
};

use crate::error::EvalError;

/// Each line holds a POSIX rule, the year from which the rule applies, and the zones that follow it.
const RULES: &str = include_str!("../../data/zones.tsv");

/// The zone's offset, in seconds east of UTC, at the Unix time `seconds`.
pub fn offset(zone: &str, seconds: i64) -> Result<i32, EvalError> {
    let unsupported = |why: &str| EvalError::unsupported(format!("the time zone `{zone}` is not simulated{why}"));
    match zone {
        "" | "UTC" => return Ok(0),
        "Local" => return Err(unsupported(": it is that of the server")),
        _ => {}
    }
    let rule = RULES.lines().find_map(|line| {
        let mut fields = line.split('\t');
        let (rule, since) = (fields.next()?, fields.next()?.parse::<i16>().ok()?);
        fields.any(|known| known == zone).then_some((rule, since))
    });
    let (rule, since) = rule.ok_or_else(|| format!("unknown time zone `{zone}`"))?;
    let instant = Timestamp::from_second(seconds).map_err(|_| unsupported(" at this time"))?;
    if instant.to_datetime(Offset::UTC).date().year() < since {
        return Err(unsupported(&format!(" before {since}")));
    }
    Ok(TimeZone::parse(rule).map_err(|_| unsupported(""))?.to_offset(instant).seconds())
}
