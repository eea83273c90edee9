//! Follows `crypto/x509/parser.go` and `crypto/x509/x509.go` of Go 1.26.
//!
//! Certificates and signing requests, as the JSON of Go's `x509.Certificate` and `x509.CertificateRequest`.

mod element;
mod extensions;

use serde_json::{Map, Value, json};

use self::{
    element::{CONTEXT, Element, bytes, list},
    extensions::{Extensions, id},
};

/// The most bytes in an RSA modulus. Printing a modulus in decimal takes quadratic time.
const MODULUS_BYTES: usize = 2049;
const RSA: [u32; 7] = [1, 2, 840, 113549, 1, 1, 1];
const EXTENSION_REQUEST: [u32; 7] = [1, 2, 840, 113549, 1, 9, 14];
/// The fields of a certificate that Kyverno's CEL library leaves out.
const NOT_IN_SUMMARY: &str = "SignatureAlgorithm Version Subject UnhandledCriticalExtensions UnknownExtKeyUsage \
    SubjectKeyId URIs Policies InhibitAnyPolicy InhibitAnyPolicyZero InhibitPolicyMapping InhibitPolicyMappingZero \
    RequireExplicitPolicy RequireExplicitPolicyZero PolicyMappings";

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CertificateError {
    #[error("it holds no PEM block")]
    NoPemBlock,
    #[error("a `{label}` is neither a certificate nor a request for one")]
    OtherBlock { label: String },
    #[error("it is damaged, or its key is not RSA")]
    Unreadable,
}

/// Decodes a PEM block as JMESPath's `x509_decode` does. The key must be RSA.
pub fn decode(pem: &str) -> Result<Value, CertificateError> {
    read(pem, false)
}

/// Decodes a PEM block as CEL's `x509.decode` does, which gives fewer fields of a certificate.
pub fn decode_summary(pem: &str) -> Result<Value, CertificateError> {
    read(pem, true)
}

fn read(pem: &str, summary: bool) -> Result<Value, CertificateError> {
    let (label, der) = pem_block(pem).ok_or(CertificateError::NoPemBlock)?;
    let fields = match label {
        "CERTIFICATE" => certificate(&der, summary),
        "CERTIFICATE REQUEST" => request(&der),
        _ => return Err(CertificateError::OtherBlock { label: label.to_owned() }),
    };
    fields.map(|fields| fields.0.into()).ok_or(CertificateError::Unreadable)
}

fn pem_block(text: &str) -> Option<(&str, Vec<u8>)> {
    let (_, rest) = text.split_once("-----BEGIN ").filter(|(before, _)| before.is_empty() || before.ends_with('\n'))?;
    let (header, rest) = rest.split_once('\n')?;
    let label = header.trim_end().strip_suffix("-----")?;
    let (body, _) = rest.split_once(&format!("\n-----END {label}-----"))?;
    Some((label, super::base64::decode(&body.replace([' ', '\t'], ""))?))
}

#[derive(Default)]
struct Fields(Map<String, Value>);

impl Fields {
    fn set(&mut self, name: &str, value: Value) {
        self.0.insert(name.to_owned(), value);
    }

    /// The fields that both a certificate and a signing request have.
    fn signed(whole: Element, subject: Element, key: Element) -> Option<Self> {
        let rsa = Element::first(key.child(1)?.bits()).filter(|_| key.child(0).is_some_and(|it| id(it) == RSA))?;
        let modulus = rsa.child(0).filter(|modulus| modulus.body.len() <= MODULUS_BYTES)?;
        let mut fields = Self::default();
        fields.set("Raw", bytes(whole.raw));
        fields.set("RawSubjectPublicKeyInfo", bytes(key.raw));
        fields.set("RawSubject", bytes(subject.raw));
        fields.set("Signature", bytes(whole.child(2)?.bits()));
        fields.set("SignatureAlgorithm", signature_algorithm(whole.child(1)?).into());
        fields.set("PublicKeyAlgorithm", 1.into());
        fields.set("PublicKey", json!({"N": modulus.decimal(), "E": rsa.child(1)?.integer()}));
        fields.set("Subject", name(subject));
        Some(fields)
    }
}

fn certificate(der: &[u8], summary: bool) -> Option<Fields> {
    let whole = Element::first(der)?;
    let signed = whole.child(0)?;
    let version = signed.tagged(CONTEXT).and_then(|version| version.child(0));
    let parts: Vec<Element> = signed.children().filter(|part| part.tag < CONTEXT).collect();
    let &[serial, _, issuer, validity, subject, key] = parts.as_slice() else { return None };
    let mut fields = Fields::signed(whole, subject, key)?;
    fields.set("RawTBSCertificate", bytes(signed.raw));
    fields.set("RawIssuer", bytes(issuer.raw));
    fields.set("Version", version.map_or(0, Element::integer).checked_add(1)?.into());
    fields.set("SerialNumber", Some(serial).filter(|it| it.body.len() <= MODULUS_BYTES)?.decimal().parse().ok()?);
    fields.set("Issuer", name(issuer));
    fields.set("NotBefore", validity.child(0)?.time()?.into());
    fields.set("NotAfter", validity.child(1)?.time()?.into());
    let extensions = signed.tagged(CONTEXT + 3).and_then(|it| it.child(0)).into_iter().flat_map(Element::children);
    let extensions = Extensions(extensions.collect());
    extensions.shared(&mut fields);
    extensions.of_certificate(&mut fields);
    if summary {
        fields.set("SerialNumber", serial.integer().into());
        fields.0.retain(|name, _| !NOT_IN_SUMMARY.split(' ').any(|left_out| left_out == name));
    }
    Some(fields)
}

fn request(der: &[u8]) -> Option<Fields> {
    let whole = Element::first(der)?;
    let signed = whole.child(0)?;
    let mut fields = Fields::signed(whole, signed.child(1)?, signed.child(2)?)?;
    fields.set("RawTBSCertificateRequest", bytes(signed.raw));
    fields.set("Version", signed.child(0)?.integer().into());
    let attribute = signed.child(3)?.children().find(|attribute| id(*attribute) == EXTENSION_REQUEST);
    let wanted = attribute.and_then(|it| it.child(1)?.child(0)).into_iter().flat_map(Element::children);
    let extensions = Extensions(wanted.collect());
    // Go reads each extension as a type and a value, and so takes the critical flag for the value.
    let pair = |extension: &Element| {
        let value = extension.child(1).map(|it| if it.tag == element::BOOLEAN { true.into() } else { bytes(it.body) });
        json!({"Type": id(*extension), "Value": value})
    };
    let pairs: Value = extensions.0.iter().map(pair).collect();
    fields.set("Attributes", attribute.map(|_| json!([{"Type": EXTENSION_REQUEST, "Value": [pairs]}])).into());
    extensions.shared(&mut fields);
    Some(fields)
}

fn name(name: Element) -> Value {
    let attributes = name.children().flat_map(Element::children);
    let attributes: Vec<(Vec<u32>, Value)> =
        attributes.map(|it| (id(it), it.child(1).map(Element::text).into())).collect();
    let texts =
        |number: u32| attributes.iter().filter(move |(id, _)| *id == [2, 5, 4, number]).map(|(_, it)| it.clone());
    let mut fields = Fields::default();
    for (field, number) in [
        ("Country", 6),
        ("Organization", 10),
        ("OrganizationalUnit", 11),
        ("Locality", 7),
        ("Province", 8),
        ("StreetAddress", 9),
        ("PostalCode", 17),
    ] {
        fields.set(field, list(&mut texts(number)));
    }
    for (field, number) in [("SerialNumber", 5), ("CommonName", 3)] {
        fields.set(field, texts(number).next_back().unwrap_or_else(|| "".into()));
    }
    fields.set("Names", list(&mut attributes.iter().map(|(id, text)| json!({"Type": id, "Value": text}))));
    fields.set("ExtraNames", Value::Null);
    fields.0.into()
}

/// Go's number for a signature algorithm, or 0 for an unknown algorithm.
fn signature_algorithm(algorithm: Element) -> u32 {
    let pss_digest = || algorithm.child(1)?.tagged(CONTEXT)?.child(0).map(id)?.pop().filter(|it| (1..=3).contains(it));
    match id(algorithm)[..] {
        [1, 2, 840, 113549, 1, 1, 4] => 2,
        [1, 2, 840, 113549, 1, 1, 5] | [1, 3, 14, 3, 2, 29] => 3,
        [1, 2, 840, 113549, 1, 1, digest @ 11..=13] => digest - 7,
        [1, 2, 840, 10040, 4, 3] => 7,
        [2, 16, 840, 1, 101, 3, 4, 3, 2] => 8,
        [1, 2, 840, 10045, 4, 1] => 9,
        [1, 2, 840, 10045, 4, 3, digest @ 2..=4] => digest + 8,
        [1, 2, 840, 113549, 1, 1, 10] => pss_digest().map_or(0, |digest| digest + 12),
        [1, 3, 101, 112] => 16,
        _ => 0,
    }
}
