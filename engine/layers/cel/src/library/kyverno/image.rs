//! Follows `image` and `imagedata` in `extensions/cel/libs` of the kyverno/sdk that Kyverno 1.19.0 pins.
//!
//! Image references, and what a registry knows of an image.

use std::fmt;

use mutalab_kube::image::Image;
use mutalab_model::json::Lookup;
use serde_json::Map;

use super::decoded;
use crate::{
    error::EvalError,
    eval::Answer,
    library::{Arguments, Offered, Topic},
    value::{OpaqueType, Value},
};

pub const IMAGE: Topic = Topic {
    title: "Images",
    offered: Offered::Kyverno,
    functions: &[
        ("image|parseImageReference(string) -> Image", |call| {
            Ok(Value::opaque(ImageReference(
                call.str(0).to_owned(),
                Image::registry_client(call.str(0)).map_err(EvalError::failed)?,
            )))
        }),
        ("isImage(string) -> bool", |call| Ok(Image::registry_client(call.str(0)).is_ok().into())),
        ("<Image>.registry() -> string", |call| Ok(image(call)?.registry.as_str().into())),
        ("<Image>.repository() -> string", |call| Ok(image(call)?.path.as_str().into())),
        ("<Image>.identifier() -> string", |call| Ok(image(call)?.identifier().into())),
        ("<Image>.tag() -> string", |call| Ok(image(call)?.tag.as_str().into())),
        ("<Image>.digest() -> string", |call| Ok(image(call)?.digest.as_str().into())),
        ("<Image>.containsDigest() -> bool", |call| Ok((!image(call)?.digest.is_empty()).into())),
        ("<image>.GetMetadata|getMetadata(string) -> dyn", metadata),
    ],
};

/// An image reference as written, and its parts. Two references are equal only if they are written alike.
#[derive(Debug, PartialEq)]
struct ImageReference(String, Image);

fn image<'c>(call: &Arguments<'c, '_>) -> Result<&'c Image, EvalError> {
    Ok(&call.opaque::<ImageReference>(0)?.1)
}

/// An image's metadata: the parts of its reference, overlaid with the mock's fields. One mock serves both kinds of
/// Kyverno policy, so the mock's `configData` is read as `config`.
fn metadata<'a>(call: &Arguments<'_, 'a>) -> Answer<'a> {
    let (reference, image) = (call.str(1), Image::registry_client(call.str(1)).map_err(EvalError::failed)?);
    let mock = call.outside()?.image(reference).map_err(EvalError::failed)?;
    let resolved = mock.str_at(&["resolvedImage"]);
    let digest = resolved.split_once('@').map_or(image.digest.as_str(), |(_, digest)| digest);
    let known = [
        ("image", reference),
        ("registry", &image.registry),
        ("repository", &image.path),
        ("identifier", image.identifier()),
        ("tag", &image.tag),
        ("digest", digest),
    ];
    let known = known.into_iter().filter(|(_, value)| !value.is_empty());
    let mut data: Map<_, _> = known.map(|(name, value)| (name.to_owned(), value.into())).collect();
    for (name, value) in mock.as_object().into_iter().flatten() {
        data.insert(if name == "configData" { "config" } else { name }.to_owned(), value.clone());
    }
    decoded(call, &data.into())
}

impl fmt::Display for ImageReference {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl OpaqueType for ImageReference {
    const NAME: &str = "Image";
    const FULL_NAME: &str = "kyverno.image";
}
