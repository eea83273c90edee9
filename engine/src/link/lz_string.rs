//! Reads the format of lz-string's `compressToBase64`. The output can grow with the square of the input, and the
//! `lz-str` crate cannot be stopped at a limit, so that crate is only the reference in tests.

use std::ops::Range;

use mutalab_model::limits;

use super::LinkError;

const ALPHABET: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const NARROW_UNIT: usize = 0;
const WIDE_UNIT: usize = 1;
const END: usize = 2;
const FIRST_PHRASE: usize = 3;

pub fn decompress(data: &str) -> Result<String, LinkError> {
    let digits = data.bytes().map_while(|byte| ALPHABET.iter().position(|letter| *letter == byte));
    let mut bits = digits.flat_map(|digit| (0..6).rev().map(move |bit| (digit >> bit) & 1));
    let mut read =
        |width: u32| (0..width).try_fold(0, |sum, bit| Some(sum | (bits.next()? << bit))).ok_or(LinkError::Damaged);

    let mut units: Vec<u16> = Vec::new();
    // Each phrase has been written before, so it is kept as a stretch of the output.
    let mut phrases: Vec<Range<usize>> = Vec::new();
    let mut previous: Option<Range<usize>> = None;
    loop {
        let start = units.len();
        let pending = previous.map(|phrase| phrase.start..phrase.end + 1);
        match read((FIRST_PHRASE + phrases.len()).ilog2() + 1)? {
            END => return Ok(String::from_utf16_lossy(&units)),
            code @ (NARROW_UNIT | WIDE_UNIT) => {
                units.push(read(if code == WIDE_UNIT { 16 } else { 8 })? as u16);
                phrases.push(start..start + 1);
                phrases.extend(pending);
            }
            code => {
                phrases.extend(pending);
                // The newest phrase ends in the unit that is only now written, so copy one at a time.
                for index in phrases.get(code - FIRST_PHRASE).ok_or(LinkError::Damaged)?.clone() {
                    units.push(*units.get(index).ok_or(LinkError::Damaged)?);
                }
            }
        }
        if units.len() > limits::LINK_BYTES {
            return Err(LinkError::TooLarge);
        }
        previous = Some(start..units.len());
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn it_reads_what_the_reference_writes(text in "[ab]{0,300}|.{0,300}") {
            prop_assert_eq!(super::decompress(&lz_str::compress_to_base64(text.as_str())), Ok(text));
        }
    }

    #[test]
    fn a_short_text_that_grows_without_end_is_stopped() {
        // The data is an `a`, and then always the newest phrase, which is one unit longer each time.
        let mut fields = vec![(0, 2), (usize::from(b'a'), 8)];
        fields.extend((4..9000_usize).map(|code| (code, code.ilog2() + 1)));
        let bits: Vec<usize> =
            fields.into_iter().flat_map(|(value, width)| (0..width).map(move |bit| (value >> bit) & 1)).collect();
        let letter = |six: &[usize]| char::from(super::ALPHABET[six.iter().fold(0, |sum, bit| sum * 2 + bit)]);
        assert_eq!(super::decompress(&bits.chunks(6).map(letter).collect::<String>()), Err(super::LinkError::TooLarge));
    }
}
