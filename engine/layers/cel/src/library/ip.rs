//! Follows `pkg/cel/library/ip.go` and `pkg/cel/library/cidr.go` of k8s.io/apiserver 0.34.
//!
//! IP addresses and CIDR ranges.

use std::{fmt, net::IpAddr};

use super::{Arguments, Offered, Topic};
use crate::{
    error::EvalError,
    value::{OpaqueType, Value},
};

impl OpaqueType for IpAddr {
    const NAME: &str = "IP";
    const FULL_NAME: &str = "net.IP";
}

pub const IP: Topic = Topic {
    title: "IP addresses",
    offered: Offered::Everywhere,
    functions: &[
        ("ip(string) -> IP", |call| Ok(Value::opaque(address(call, 0)?))),
        ("isIP(string) -> bool", |call| Ok(parse_address(call.scanned(0)?).is_some().into())),
        ("ip.isCanonical(string) -> bool", |call| Ok((address(call, 0)?.to_string() == call.str(0)).into())),
        ("<IP>.family() -> int", |call| Ok(Value::Int(if address(call, 0)?.is_ipv4() { 4 } else { 6 }))),
        ("<IP>.isUnspecified() -> bool", |call| Ok(address(call, 0)?.is_unspecified().into())),
        ("<IP>.isLoopback() -> bool", |call| Ok(address(call, 0)?.is_loopback().into())),
        ("<IP>.isLinkLocalMulticast() -> bool", |call| Ok(is_link_local_multicast(address(call, 0)?).into())),
        ("<IP>.isLinkLocalUnicast() -> bool", |call| Ok(is_link_local_unicast(address(call, 0)?).into())),
        ("<IP>.isGlobalUnicast() -> bool", |call| Ok(is_global_unicast(address(call, 0)?).into())),
    ],
};

pub const CIDR: Topic = Topic {
    title: "IP addresses",
    offered: Offered::Everywhere,
    functions: &[
        ("cidr(string) -> CIDR", |call| Ok(Value::opaque(range(call, 0)?))),
        ("isCIDR(string) -> bool", |call| Ok(Cidr::parse(call.scanned(0)?).is_some().into())),
        ("<CIDR>.containsIP(X) -> bool for X = IP, string", |call| Ok(range(call, 0)?.holds(address(call, 1)?).into())),
        ("<CIDR>.containsCIDR(X) -> bool for X = CIDR, string", |call| {
            let (outer, inner) = (range(call, 0)?, range(call, 1)?);
            Ok((outer.bits <= inner.bits && outer.holds(inner.address)).into())
        }),
        ("<CIDR>.ip() -> IP", |call| Ok(Value::opaque(range(call, 0)?.address))),
        ("<CIDR>.masked() -> CIDR", |call| Ok(Value::opaque(range(call, 0)?.masked()))),
        ("<CIDR>.prefixLength() -> int", |call| Ok(Value::Int(range(call, 0)?.bits.into()))),
    ],
};

/// Kubernetes refuses an address with a zone, and an IPv4-mapped address.
fn parse_address(text: &str) -> Option<IpAddr> {
    text.parse().ok().filter(|address: &IpAddr| address.to_canonical() == *address)
}

fn address(call: &Arguments<'_, '_>, index: usize) -> Result<IpAddr, EvalError> {
    let Value::String(_) = call.value(index) else { return call.opaque(index).copied() };
    parse_address(call.scanned(index)?)
        .ok_or_else(|| format!("`{}` is not an IP address", call.value(index).preview()).into())
}

fn range(call: &Arguments<'_, '_>, index: usize) -> Result<Cidr, EvalError> {
    let Value::String(_) = call.value(index) else { return call.opaque(index).copied() };
    Cidr::parse(call.scanned(index)?)
        .ok_or_else(|| format!("`{}` is not a CIDR range", call.value(index).preview()).into())
}

fn is_link_local_multicast(address: IpAddr) -> bool {
    match address {
        IpAddr::V4(address) => matches!(address.octets(), [224, 0, 0, _]),
        IpAddr::V6(address) => address.segments()[0] & 0xff0f == 0xff02,
    }
}

fn is_link_local_unicast(address: IpAddr) -> bool {
    match address {
        IpAddr::V4(address) => address.is_link_local(),
        IpAddr::V6(address) => address.is_unicast_link_local(),
    }
}

/// Go counts private addresses as global.
fn is_global_unicast(address: IpAddr) -> bool {
    let is_broadcast = matches!(address, IpAddr::V4(address) if address.is_broadcast());
    !(is_broadcast
        || address.is_unspecified()
        || address.is_loopback()
        || address.is_multicast()
        || is_link_local_unicast(address))
}

/// A CIDR range as it was written, so its address keeps the host bits.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Cidr {
    address: IpAddr,
    bits: u32,
}

impl Cidr {
    fn parse(text: &str) -> Option<Self> {
        let (address, written) = text.rsplit_once('/')?;
        let (address, bits) = (parse_address(address)?, written.parse::<u32>().ok()?);
        (bits.to_string() == written && bits <= if address.is_ipv4() { 32 } else { 128 })
            .then_some(Self { address, bits })
    }

    fn masked(self) -> Self {
        let address = match self.address {
            IpAddr::V4(it) => IpAddr::V4((it.to_bits() & !u32::MAX.unbounded_shr(self.bits)).into()),
            IpAddr::V6(it) => IpAddr::V6((it.to_bits() & !u128::MAX.unbounded_shr(self.bits)).into()),
        };
        Self { address, ..self }
    }

    fn holds(self, address: IpAddr) -> bool {
        Self { address, ..self }.masked() == self.masked()
    }
}

impl fmt::Display for Cidr {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}/{}", self.address, self.bits)
    }
}

impl OpaqueType for Cidr {
    const NAME: &str = "CIDR";
    const FULL_NAME: &str = "net.CIDR";
}
