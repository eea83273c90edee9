//! Base64 as Go's standard decoder takes it: padded, across lines, and with any spare bits.

use base64::{
    Engine, alphabet,
    engine::{GeneralPurpose, general_purpose::PAD},
};

const DECODER: GeneralPurpose = GeneralPurpose::new(&alphabet::STANDARD, PAD.with_decode_allow_trailing_bits(true));

pub fn decode(text: &str) -> Option<Vec<u8>> {
    DECODER.decode(text.replace(['\r', '\n'], "")).ok()
}
