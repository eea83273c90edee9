//! DER elements, and how Go's JSON encoder writes what they hold.

use base64::{Engine, prelude::BASE64_STANDARD};
use der::{Decode, Reader, SliceReader, asn1::AnyRef, oid::ObjectIdentifier};
use serde_json::Value;

use crate::time::Time;

pub const BOOLEAN: u8 = 1;
pub const INTEGER: u8 = 2;
pub const OCTETS: u8 = 4;
const UTC_TIME: u8 = 23;
const UTF16_TEXT: u8 = 30;
/// The first of the context-specific tags.
pub const CONTEXT: u8 = 0x80;

#[derive(Clone, Copy)]
pub struct Element<'d> {
    /// The tag, without the bit that says whether the element holds other elements.
    pub tag: u8,
    pub raw: &'d [u8],
    pub body: &'d [u8],
}

impl<'d> Element<'d> {
    pub fn first(bytes: &'d [u8]) -> Option<Self> {
        let raw = SliceReader::new(bytes).ok()?.tlv_bytes().ok()?;
        Some(Self { tag: raw.first()? & !0x20, raw, body: AnyRef::from_der(raw).ok()?.value() })
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        let mut rest = self.body;
        std::iter::from_fn(move || {
            let child = Self::first(rest)?;
            rest = rest.get(child.raw.len()..)?;
            Some(child)
        })
    }

    pub fn child(self, index: usize) -> Option<Self> {
        self.children().nth(index)
    }

    pub fn tagged(self, tag: u8) -> Option<Self> {
        self.children().find(|child| child.tag == tag)
    }

    /// The content of a bit string.
    pub fn bits(self) -> &'d [u8] {
        self.body.get(1..).unwrap_or_default()
    }

    /// An object identifier's numbers.
    pub fn arcs(self) -> Vec<u32> {
        ObjectIdentifier::from_bytes(self.body).map(|oid| oid.arcs().collect()).unwrap_or_default()
    }

    pub fn text(self) -> Value {
        if self.tag == UTF16_TEXT {
            let units: Vec<u16> = self.body.as_chunks().0.iter().map(|pair| u16::from_be_bytes(*pair)).collect();
            return String::from_utf16_lossy(&units).into();
        }
        String::from_utf8_lossy(self.body).into()
    }

    /// The low 64 bits of an integer.
    pub fn integer(self) -> i64 {
        self.body.iter().fold(0, |number, byte| number << 8 | i64::from(*byte))
    }

    /// The digits of an integer of any size.
    pub fn decimal(self) -> String {
        let mut digits = vec![0];
        for byte in self.body {
            let mut carry = u32::from(*byte);
            for digit in &mut digits {
                carry += *digit << 8;
                (*digit, carry) = (carry % 10, carry / 10);
            }
            while carry > 0 {
                digits.push(carry % 10);
                carry /= 10;
            }
        }
        digits.iter().rev().filter_map(|digit| char::from_digit(*digit, 10)).collect()
    }

    pub fn time(self) -> Option<String> {
        let text = str::from_utf8(self.body).ok()?;
        let century = match self.tag {
            UTC_TIME if text < "50" => "20",
            UTC_TIME => "19",
            _ => "",
        };
        Time::parse("20060102150405Z0700", &format!("{century}{text}")).ok().map(Time::rfc3339)
    }
}

pub fn bytes(bytes: &[u8]) -> Value {
    BASE64_STANDARD.encode(bytes).into()
}

/// Go writes a list that nothing was added to as null.
pub fn list(items: &mut dyn Iterator<Item = Value>) -> Value {
    Some(items.collect::<Vec<_>>()).filter(|items| !items.is_empty()).into()
}
