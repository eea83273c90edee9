//! Follows `pkg/engine/jmespath/time.go` of Kyverno 1.19.0.
//!
//! Times, which are RFC 3339 strings.

use mutalab_go::{
    duration,
    time::{Time, TimeError},
};

use super::{Arguments, Data, Error, Failure, Found, Function, Limit, Type::*, function};

pub(super) const FUNCTIONS: &[Function] = &[
    // Kyverno's container runs in UTC, so `time_now` and `time_now_utc` give the same text.
    function("time_now", &[], |call| Ok(now(call)?.rfc3339().into())),
    function("time_now_utc", &[], |call| Ok(now(call)?.rfc3339().into())),
    function("time_utc", &[Text], |call| Ok(time(call, 0)?.utc().rfc3339().into())),
    function("time_parse", &[Text, Text], parse),
    function("time_to_cron", &[Text], |call| Ok(time(call, 0)?.cron().into())),
    function("time_add", &[Text, Text], |call| written(time(call, 0)?.add_nanos(duration::parse(call.text(1))?))),
    function("time_truncate", &[Text, Text], |call| {
        Ok(time(call, 0)?.truncate(duration::parse(call.text(1))?).rfc3339().into())
    }),
    function("time_diff", &[Text, Text], |call| Ok(elapsed(time(call, 0)?, time(call, 1)?))),
    function("time_since", &[Text, Text, Text], since),
    function("time_before", &[Text, Text], |call| Ok((time(call, 0)? < time(call, 1)?).into())),
    function("time_after", &[Text, Text], |call| Ok((time(call, 0)? > time(call, 1)?).into())),
    function("time_between", &[Text, Text, Text], |call| {
        let (time, start, end) = (time(call, 0)?, time(call, 1)?, time(call, 2)?);
        Ok((start < time && time < end).into())
    }),
];

fn time(call: &Arguments, index: usize) -> Result<Time, TimeError> {
    Time::parse_rfc3339(call.text(index))
}

fn now(call: &Arguments) -> Result<Time, Error> {
    Ok(Time::parse_rfc3339(call.search.outside.now()?)?.utc())
}

fn written<'a>(time: Option<Time>) -> Found<'a> {
    time.map(|time| time.rfc3339().into()).ok_or(Error::Limit(Limit::Year))
}

fn elapsed<'a>(from: Time, to: Time) -> Data<'a> {
    duration::format(to.since(from)).into()
}

/// A layout that is an integer stands for seconds since 1970.
fn parse<'a>(call: &Arguments<'_, 'a>) -> Found<'a> {
    let (layout, text) = (call.text(0), call.text(1));
    if layout.parse::<i64>().is_err() {
        return Ok(Time::parse(layout, text)?.rfc3339().into());
    }
    let seconds: i64 = text.parse().map_err(|_| Failure::NotSeconds { text: text.to_owned() })?;
    written(Time::from_unix_nanos(i128::from(seconds) * i128::from(duration::SECOND)))
}

fn since<'a>(call: &Arguments<'_, 'a>) -> Found<'a> {
    let read =
        |index| if call.text(0).is_empty() { time(call, index) } else { Time::parse(call.text(0), call.text(index)) };
    Ok(elapsed(read(1)?, if call.text(2).is_empty() { now(call)? } else { read(2)? }))
}
