//! Go's standard library and a few common Go libraries, where upstream's answers depend on their details.

pub mod base64;
pub mod case;
pub mod duration;
pub mod float;
pub mod hash;
pub mod json;
mod layout;
pub mod mail;
pub mod path;
pub mod regex;
pub mod semver;
pub mod time;
pub mod url;
pub mod wildcard;
pub mod x509;
