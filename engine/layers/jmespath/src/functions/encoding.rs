//! Encodings, digests, and text that holds a value.

use std::fmt::Display;

use base64::{Engine, prelude::BASE64_STANDARD};
use mutalab_go::{self as go, hash, x509};
use mutalab_model::report::Finding;
use mutalab_yaml as yaml;
use serde_json::Value;

use super::{Arguments, Data, Found, Function, Type::*, function};

pub(super) const FUNCTIONS: &[Function] = &[
    function("base64_encode", &[Text], |call| Ok(BASE64_STANDARD.encode(call.text(0)).into())),
    function("base64_decode", &[Text], base64_decode),
    function("md5", &[Text], |call| Ok(hash::md5(call.text(0)).into())),
    function("sha1", &[Text], |call| Ok(hash::sha1(call.text(0)).into())),
    function("sha256", &[Text], |call| Ok(hash::sha256(call.text(0)).into())),
    function("parse_json", &[Text], |call| decoded(call, |text| serde_json::from_str(text))),
    function("parse_yaml", &[Text], |call| decoded(call, yaml::load_value)),
    function("x509_decode", &[Text], |call| decoded(call, x509::decode)),
];

fn base64_decode<'a>(call: &Arguments<'_, 'a>) -> Found<'a> {
    let bytes =
        go::base64::decode(call.text(0)).ok_or_else(|| call.error("is given text that is not padded base64"))?;
    if str::from_utf8(&bytes).is_err() {
        let message = "`base64_decode` gives bytes that are not text; Mutalab replaces them, and Kyverno may keep them";
        call.search.outside.report(Finding::incomplete(message));
    }
    Ok(String::from_utf8_lossy(&bytes).as_ref().into())
}

fn decoded<'a, E: Display>(call: &Arguments<'_, 'a>, decode: fn(&str) -> Result<Value, E>) -> Found<'a> {
    // Decoding a byte takes about as long as a step.
    call.search.charge(call.text(0).len())?;
    let value = decode(call.text(0)).map_err(|problem| call.error(&format!("cannot read its text: {problem}")))?;
    let data = Data::owning(value);
    call.search.charge_whole(&data)?;
    Ok(data)
}
