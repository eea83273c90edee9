//! Follows `encoding/base64/base64.go` of Go 1.26.
//!
//! Go's standard decoder needs padding, skips line breaks, and takes any spare bits.

use base64::{
    Engine, alphabet,
    engine::{GeneralPurpose, general_purpose::PAD},
};

const DECODER: GeneralPurpose = GeneralPurpose::new(&alphabet::STANDARD, PAD.with_decode_allow_trailing_bits(true));

pub fn decode(text: &str) -> Option<Vec<u8>> {
    DECODER.decode(text.replace(['\r', '\n'], "")).ok()
}
