//! Follows `json`, `yaml`, `gzip`, `hash` and `x509` in `extensions/cel/libs` of the kyverno/sdk that Kyverno 1.19.0
//! pins, and `ext/encoders.go` of cel-go 0.30.
//!
//! Base64, JSON, YAML, gzip, hashes and certificates.

use std::io::{Read, Write};

use base64::{Engine, prelude::BASE64_STANDARD};
use flate2::{Compression, read::MultiGzDecoder, write::GzEncoder};

use mutalab_go as go;
use mutalab_model::{json, limits, report::Finding};
use mutalab_yaml as yaml;
use serde_json::Value as Json;

use super::{decoded, json_map, not_json};
use crate::{
    error::EvalError,
    eval::Answer,
    library::{Arguments, Offered, Topic},
    meter::scan_cost,
    value::{Origin, Value},
};

pub const ENCODINGS: Topic = Topic {
    title: "Encodings and hashes",
    offered: Offered::Kyverno,
    functions: &[
        ("base64.encode(bytes) -> string", |call| {
            call.charge(1 + scan_cost(call.size(0)))?;
            Ok(BASE64_STANDARD.encode(call.bytes(0)).into())
        }),
        ("base64.decode(string) -> bytes", decode_base64),
        ("json.encode(dyn) -> string", |_| {
            let message =
                "`json.encode` is priced above the cost limit, so Kyverno always cancels it; use `json.marshal`";
            Err(EvalError::aborting(message.to_owned()))
        }),
        ("<json>.marshal(dyn) -> string", marshal),
        ("<json>.unmarshal(dyn) -> dyn", |call| {
            let text = call.value(1).as_str().ok_or_else(|| call.mismatch())?;
            call.meter.steps(text.len())?;
            within_nesting(call, serde_json::from_str(text).map_err(|error| format!("the text is not JSON: {error}"))?)
        }),
        ("<yaml>.parse(string) -> dyn", |call| {
            call.meter.steps(2 * call.str(1).len())?;
            within_nesting(call, yaml::load_value(call.str(1)).map_err(EvalError::failed)?)
        }),
        ("gzip.compress(dyn) -> bytes", compress),
        ("gzip.decompress(bytes) -> string", decompress),
        ("md5|hash.md5(string) -> string", |call| hashed(call, go::hash::md5)),
        ("sha1|hash.sha1(string) -> string", |call| hashed(call, go::hash::sha1)),
        ("sha256|hash.sha256(string) -> string", |call| hashed(call, go::hash::sha256)),
        ("x509.decode(string) -> dyn", |call| {
            decoded(call, &go::x509::decode_summary(call.str(0)).map_err(EvalError::failed)?)
        }),
    ],
};

fn hashed<'a>(call: &Arguments<'_, 'a>, hash: fn(&str) -> String) -> Answer<'a> {
    call.meter.work(call.str(0).len())?;
    Ok(hash(call.str(0)).into())
}

fn within_nesting<'a>(call: &Arguments<'_, 'a>, data: Json) -> Answer<'a> {
    if json::depth(&data) > limits::NESTING {
        return Err(EvalError::limit(format!("the text nests more than {} levels deep", limits::NESTING)));
    }
    decoded(call, &data)
}

/// cel-go takes base64 with all of its padding or with none.
fn decode_base64<'a>(call: &Arguments<'_, 'a>) -> Answer<'a> {
    call.charge(1 + scan_cost(call.size(0)))?;
    let mut text = call.str(0).replace(['\r', '\n'], "");
    if !text.contains('=') {
        text += &"=".repeat(text.len().next_multiple_of(4) - text.len());
    }
    Ok(Value::Bytes(go::base64::decode(&text).ok_or("the text is not base64")?.into()))
}

fn marshal<'a>(call: &Arguments<'_, 'a>) -> Answer<'a> {
    call.value(1).weigh(call.meter)?;
    let value = as_go_value(&call.value(1).with_object_as_map(), true)?;
    call.outside_if_running().into_iter().for_each(|outside| outside.note_whole_value(&value));
    Ok(go::json::to_string(&value).into())
}

/// The value as Go's JSON encoder sees it, to which Kyverno hands CEL's native values. Data that came from JSON is
/// encoded whole. In a value that an expression built, null comes out as 0, and only the outermost value can be a map.
fn as_go_value(value: &Value<'_>, is_top: bool) -> Result<Json, EvalError> {
    Ok(match value {
        Value::List(list) if matches!(list.origin(), Origin::Data | Origin::Strings) => value.to_json(),
        Value::List(list) => {
            let is_data = |item: &Value<'_>| matches!(item, Value::Map(map) if map.origin() == Origin::Data);
            let convert = |item| as_go_value(&item, list.origin() == Origin::Concat && is_data(&item));
            Json::Array(list.iter().map(convert).collect::<Result<_, _>>()?)
        }
        Value::Map(map) if is_top && map.origin() == Origin::Data => value.to_json(),
        Value::Map(map) if is_top => json_map(map, &|item| as_go_value(item, false))?,
        Value::Map(_) | Value::Object(_) => {
            return Err("`json.marshal` cannot encode a map inside a list or map that the expression built".into());
        }
        Value::Null => 0.into(),
        Value::Duration(nanos) => (*nanos).into(),
        Value::Optional(Some(content)) => as_go_value(content, is_top)?,
        Value::Optional(None) if !is_top => return Err(not_json(value)),
        Value::Double(number) if !number.is_finite() => return Err(not_json(value)),
        Value::Opaque(opaque) if is_top && opaque.name() == "Quantity" => value.to_json(),
        Value::Opaque(_) | Value::Type(_) => {
            return Err(EvalError::unsupported(format!(
                "`json.marshal` of a `{}` is not simulated",
                value.type_name()
            )));
        }
        _ => value.to_json(),
    })
}

fn compress<'a>(call: &Arguments<'_, 'a>) -> Answer<'a> {
    let text = call.value(0).as_str().ok_or_else(|| call.mismatch())?;
    call.meter.work((256 << 10) + 4 * text.len())?;
    let message = "`gzip.compress` gives other bytes in Kyverno, though they decompress to the same text";
    call.outside()?.report(Finding::incomplete(message));
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    let bytes = encoder.write_all(text.as_bytes()).and_then(|()| encoder.finish());
    Ok(Value::Bytes(bytes.map_err(EvalError::failed)?.into()))
}

fn decompress<'a>(call: &Arguments<'_, 'a>) -> Answer<'a> {
    call.meter.work(64 << 10)?;
    let mut bytes = Vec::new();
    let read = MultiGzDecoder::new(call.bytes(0)).take(limits::GROWTH_BYTES as u64 + 1).read_to_end(&mut bytes);
    call.meter.work(bytes.len())?;
    if read.map_err(|error| format!("the bytes are not gzip: {error}"))? > limits::GROWTH_BYTES {
        return Err(EvalError::limit(format!("the bytes decompress to more than {} MiB", limits::GROWTH_BYTES >> 20)));
    }
    Ok(String::from_utf8(bytes)
        .map_err(|_| EvalError::unsupported("a string that is not UTF-8 is not simulated"))?
        .into())
}
