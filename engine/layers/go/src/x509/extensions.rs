//! Follows `processExtensions` in `crypto/x509/parser.go` of Go 1.26.
//!
//! The fields that Go fills from a certificate's extensions.

use std::net::IpAddr;

use serde_json::{Value, json};

use super::{
    Fields,
    element::{BOOLEAN, CONTEXT, Element, INTEGER, OCTETS, bytes, list},
};

/// The kinds of general name.
const EMAIL: u8 = CONTEXT + 1;
const DNS: u8 = CONTEXT + 2;
const URI: u8 = CONTEXT + 6;
const IP: u8 = CONTEXT + 7;
/// The extensions under 2.5.29 that Go reads.
const HANDLED: [u32; 11] = [14, 15, 17, 19, 30, 31, 32, 33, 35, 36, 37];

pub struct Extensions<'d>(pub Vec<Element<'d>>);

impl<'d> Extensions<'d> {
    /// Sets the fields that both a certificate and a signing request have.
    pub fn shared(&self, fields: &mut Fields) {
        let described = |extension: &Element| json!({"Id": id(*extension), "Critical": is_flagged(*extension), "Value": extension.tagged(OCTETS).map(|it| bytes(it.body))});
        fields.set("Extensions", list(&mut self.0.iter().map(described)));
        fields.set("ExtraExtensions", Value::Null);
        let names = self.parts(17);
        fields.set("DNSNames", names_of(&names, DNS, Element::text));
        fields.set("EmailAddresses", names_of(&names, EMAIL, Element::text));
        fields.set("IPAddresses", names_of(&names, IP, |name| address(name.body)));
        fields.set("URIs", names_of(&names, URI, |name| url(&String::from_utf8_lossy(name.body))));
    }

    pub fn of_certificate(&self, fields: &mut Fields) {
        let is_handled = |id: &Vec<u32>| matches!(id[..], [2, 5, 29, last] if last == 54 || HANDLED.contains(&last));
        let critical = self.0.iter().filter(|extension| is_flagged(**extension)).map(|extension| id(*extension));
        fields.set("UnhandledCriticalExtensions", list(&mut critical.filter(|id| !is_handled(id)).map(Value::from)));
        fields.set("SubjectKeyId", self.standard(14).map(|id| bytes(id.body)).into());
        fields
            .set("AuthorityKeyId", self.standard(35).and_then(|it| it.tagged(CONTEXT)).map(|id| bytes(id.body)).into());
        self.usages(fields);
        self.limits(fields);
        self.locations(fields);
        self.name_constraints(fields);
        let policies: Vec<Element> = self.parts(32).iter().filter_map(|policy| policy.child(0)).collect();
        fields.set("PolicyIdentifiers", list(&mut policies.iter().map(|id| id.arcs().into())));
        fields.set("Policies", list(&mut policies.iter().copied().map(dotted)));
        let mapping = |pair: Element| json!({"IssuerDomainPolicy": pair.child(0).map(dotted), "SubjectDomainPolicy": pair.child(1).map(dotted)});
        fields.set("PolicyMappings", list(&mut self.parts(33).into_iter().map(mapping)));
    }

    fn usages(&self, fields: &mut Fields) {
        let bits = self.standard(15).map(Element::bits).unwrap_or_default().iter().zip([0, 8]);
        fields.set("KeyUsage", bits.map(|(byte, shift)| u32::from(byte.reverse_bits()) << shift).sum::<u32>().into());
        let usages: Vec<Vec<u32>> = self.parts(37).into_iter().map(Element::arcs).collect();
        fields.set("ExtKeyUsage", list(&mut usages.iter().filter_map(|id| usage(id)).map(Value::from)));
        fields
            .set("UnknownExtKeyUsage", list(&mut usages.into_iter().filter(|id| usage(id).is_none()).map(Value::from)));
    }

    fn limits(&self, fields: &mut Fields) {
        let basic = self.standard(19);
        fields.set("BasicConstraintsValid", basic.is_some().into());
        fields.set("IsCA", basic.is_some_and(is_flagged).into());
        let policy = |tag| self.standard(36)?.tagged(tag).map(Element::integer);
        for (name, limit) in [
            ("MaxPathLen", basic.map(|basic| basic.tagged(INTEGER).map_or(-1, Element::integer))),
            ("InhibitAnyPolicy", self.standard(54).map(Element::integer)),
            ("RequireExplicitPolicy", policy(CONTEXT)),
            ("InhibitPolicyMapping", policy(CONTEXT + 1)),
        ] {
            fields.set(name, limit.unwrap_or(0).into());
            fields.set(&format!("{name}Zero"), (limit == Some(0)).into());
        }
    }

    fn locations(&self, fields: &mut Fields) {
        for (name, method) in [("OCSPServer", 1), ("IssuingCertificateURL", 2)] {
            let accesses = self.value(&[1, 3, 6, 1, 5, 5, 7, 1, 1]).into_iter().flat_map(Element::children);
            let accesses = accesses.filter(|access| id(*access) == [1, 3, 6, 1, 5, 5, 7, 48, method]);
            fields.set(name, list(&mut accesses.filter_map(|access| access.tagged(URI)).map(Element::text)));
        }
        let points = self.parts(31).into_iter().filter_map(|point| point.tagged(CONTEXT)?.tagged(CONTEXT));
        let names: Vec<Element> = points.flat_map(Element::children).collect();
        fields.set("CRLDistributionPoints", names_of(&names, URI, Element::text));
    }

    fn name_constraints(&self, fields: &mut Fields) {
        fields.set("PermittedDNSDomainsCritical", self.find(&[2, 5, 29, 30]).is_some_and(is_flagged).into());
        for (side, tag) in [("Permitted", CONTEXT), ("Excluded", CONTEXT + 1)] {
            let subtrees = self.standard(30).and_then(|it| it.tagged(tag)).into_iter().flat_map(Element::children);
            let names: Vec<Element> = subtrees.filter_map(|subtree| subtree.child(0)).collect();
            for (kind, tag) in [("DNSDomains", DNS), ("EmailAddresses", EMAIL), ("URIDomains", URI)] {
                fields.set(&format!("{side}{kind}"), names_of(&names, tag, Element::text));
            }
            let range = |name: Element| {
                let (network, mask) = name.body.split_at(name.body.len() / 2);
                json!({"IP": address(network), "Mask": bytes(mask)})
            };
            fields.set(&format!("{side}IPRanges"), names_of(&names, IP, range));
        }
    }

    fn find(&self, wanted: &[u32]) -> Option<Element<'d>> {
        self.0.iter().copied().find(|extension| id(*extension) == wanted)
    }

    fn value(&self, wanted: &[u32]) -> Option<Element<'d>> {
        Element::first(self.find(wanted)?.tagged(OCTETS)?.body)
    }

    fn standard(&self, number: u32) -> Option<Element<'d>> {
        self.value(&[2, 5, 29, number])
    }

    fn parts(&self, number: u32) -> Vec<Element<'d>> {
        self.standard(number).into_iter().flat_map(Element::children).collect()
    }
}

/// The identifier that a sequence starts with.
pub fn id(sequence: Element) -> Vec<u32> {
    sequence.child(0).map(Element::arcs).unwrap_or_default()
}

/// Whether the boolean in a sequence, such as an extension's `critical`, is present and true.
fn is_flagged(sequence: Element) -> bool {
    sequence.tagged(BOOLEAN).is_some_and(|flag| flag.integer() != 0)
}

fn dotted(id: Element) -> Value {
    id.arcs().iter().map(u32::to_string).collect::<Vec<_>>().join(".").into()
}

fn names_of<'d>(names: &[Element<'d>], tag: u8, write: fn(Element<'d>) -> Value) -> Value {
    list(&mut names.iter().copied().filter(|name| name.tag == tag).map(write))
}

/// Go's number for an extended key usage.
fn usage(id: &[u32]) -> Option<u32> {
    match id {
        [2, 5, 29, 37, 0] => Some(0),
        [1, 3, 6, 1, 5, 5, 7, 3, number @ 1..=9] => Some(*number),
        [1, 3, 6, 1, 4, 1, 311, 10, 3, 3] => Some(10),
        [2, 16, 840, 1, 113730, 4, 1] => Some(11),
        [1, 3, 6, 1, 4, 1, 311, 2, 1, 22] => Some(12),
        [1, 3, 6, 1, 4, 1, 311, 61, 1, 1] => Some(13),
        _ => None,
    }
}

fn address(octets: &[u8]) -> Value {
    let address =
        <[u8; 4]>::try_from(octets).map(IpAddr::from).or_else(|_| <[u8; 16]>::try_from(octets).map(IpAddr::from));
    address.ok().map(|address| address.to_canonical().to_string()).into()
}

fn url(text: &str) -> Value {
    let cut = |text: &'_ str, mark: char| text.find(mark).unwrap_or(text.len());
    let (rest, fragment) = text.split_once('#').unwrap_or((text, ""));
    let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
    let (scheme, rest) = rest.split_once(':').unwrap_or(("", rest));
    let (opaque, (host, path)) = match rest.strip_prefix("//") {
        Some(rest) => ("", rest.split_at_checked(cut(rest, '/')).unwrap_or_default()),
        None => (rest, ("", "")),
    };
    json!({
        "Scheme": scheme, "Opaque": opaque, "User": null, "Host": host, "Path": path, "Fragment": fragment,
        "RawQuery": query, "RawPath": "", "RawFragment": "", "ForceQuery": false, "OmitHost": false,
    })
}
