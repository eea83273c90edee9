//! Digests of text, in hexadecimal.

use sha2::Digest;

pub fn md5(text: &str) -> String {
    hex(&md5::Md5::digest(text))
}

pub fn sha1(text: &str) -> String {
    hex(&sha1::Sha1::digest(text))
}

pub fn sha256(text: &str) -> String {
    hex(&sha2::Sha256::digest(text))
}

pub fn hex(bytes: &[u8]) -> String {
    let digits = bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]);
    digits.filter_map(|digit| char::from_digit(digit.into(), 16)).collect()
}
