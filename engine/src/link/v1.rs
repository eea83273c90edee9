//! The data of a `#v1=` link: the Scenario as JSON, raw DEFLATE, base64url without padding.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use miniz_oxide::{
    deflate::compress_to_vec,
    inflate::{TINFLStatus, decompress_to_vec_with_limit},
};
use mutalab_model::{limits, scenario::Scenario};

use super::LinkError;

pub fn encode_v1(scenario: &Scenario) -> String {
    let json = serde_json::to_vec(scenario).unwrap_or_default();
    BASE64_URL_SAFE_NO_PAD.encode(compress_to_vec(&json, 6))
}

pub fn decode_v1(data: &str) -> Result<Scenario, LinkError> {
    let deflated = BASE64_URL_SAFE_NO_PAD.decode(data.trim_end_matches('=')).map_err(|_| LinkError::Damaged)?;
    let json = decompress_to_vec_with_limit(&deflated, limits::LINK_BYTES).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => LinkError::TooLarge,
        _ => LinkError::Damaged,
    })?;
    serde_json::from_slice(&json).map_err(|error| {
        if error.is_data() { LinkError::NoScenario { mismatch: error.to_string() } } else { LinkError::Damaged }
    })
}
