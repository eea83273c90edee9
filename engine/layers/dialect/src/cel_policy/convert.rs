//! Follows `pkg/cel/mutation/dynamic/objects.go` of k8s.io/apiserver in Kubernetes 1.34 to 1.37.
//!
//! This module converts CEL values to JSON, as upstream's two patchers do.
//!
//! Upstream turns an `Object…{}` into Go values only one level deep, and hands the result to code that knows only plain
//! JSON types. So whether a value converts depends on how Go holds each list or map, and on where the value stands.

use mutalab_cel::{Environment, Object, Origin, Site, Value};
use mutalab_kube::profile::Feature;
use mutalab_model::{json, limits, span::Span};
use serde_json::{Map, Value as Json};

use super::{
    convert_error::{ConvertError, Problem},
    reflected::Reflected,
};

/// Protobuf's JSON writes a larger integer as a string.
const EXACT_INTEGERS: u64 = (1 << 53) - 1;

/// The upstream code that reads the fields of an `Object…{}`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reader {
    /// Protobuf's `Struct`, which has only floating-point numbers.
    Protobuf,
    Merge,
}

/// How far upstream has turned a part of a JSONPatch's `value` into Go's own types when it reaches that part.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// The part is the whole `value`.
    Top,
    /// The part is held by a list or map that the expression built.
    Held,
    /// The part is a field of an object that has become a plain map.
    Field,
    /// An object in this position has become a plain map.
    Plain,
}

/// Where a value stands inside an `Object…{}`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Field,
    /// The value lies within a field's data or joined lists, which later versions convert as they do a field.
    Deep,
    /// The value is an item of a list or map that the expression built, or lies within such an item.
    Item,
}

pub struct Converter<'a> {
    environment: Environment,
    reflected: Reflected<'a>,
    /// The initialisers on which upstream would crash, and those inside them.
    pub crashes: Vec<Site>,
    is_crashing: bool,
    depth: usize,
    weight: usize,
}

impl<'a> Converter<'a> {
    pub fn new(environment: Environment, reflected: Reflected<'a>) -> Self {
        Self { environment, reflected, crashes: Vec::new(), is_crashing: false, depth: 0, weight: 0 }
    }

    /// Converts the `value` of a JSONPatch.
    pub fn patch_value(&mut self, value: &Value<'_>) -> Result<Json, ConvertError> {
        let json = self.protobuf(value, Stage::Top)?;
        if let Value::Object(object) = value {
            check_names(value, &object.type_name)?;
        }
        Ok(json)
    }

    pub fn apply_configuration(&mut self, value: &Value<'_>) -> Result<Json, ConvertError> {
        let json = self.shallow(value, Reader::Merge, Place::Item)?;
        check_names(value, "Object")?;
        Ok(json)
    }

    fn protobuf(&mut self, value: &Value<'_>, stage: Stage) -> Result<Json, ConvertError> {
        let inner =
            |origin| if origin == Origin::Literal && stage != Stage::Field { Stage::Held } else { Stage::Plain };
        self.charged(value, &mut |this| match value {
            _ if this.reflected.holds(value) => Err(Problem::Reflected.into()),
            Value::Int(int) if int.unsigned_abs() > EXACT_INTEGERS => Ok(int.to_string().into()),
            Value::Uint(uint) if *uint > EXACT_INTEGERS => Ok(uint.to_string().into()),
            Value::List(list) => list.iter().map(|item| this.protobuf(&item, inner(list.origin()))).collect(),
            Value::Map(map) => {
                map.iter().map(|(key, item)| Ok((map_key(&key)?, this.protobuf(&item, inner(map.origin()))?))).collect()
            }
            Value::Object(object) if !object.is_json_patch() => match stage {
                Stage::Top => this.shallow(value, Reader::Protobuf, Place::Item),
                Stage::Held => {
                    let known = this.crashes.len();
                    this.is_crashing = true;
                    let intended = this.shallow(value, Reader::Protobuf, Place::Item);
                    this.is_crashing = false;
                    // Upstream reports an object that cannot be converted as an ordinary error, before it would crash.
                    intended.inspect_err(|_| this.crashes.truncate(known))
                }
                Stage::Field | Stage::Plain => fields(object, &mut |field| this.protobuf(field, Stage::Field)),
            },
            Value::Optional(Some(present)) => this.protobuf(present, stage),
            Value::Optional(None) if matches!(stage, Stage::Field | Stage::Plain) => Ok(Json::Null),
            Value::Optional(None) => Err(Problem::EmptyOptional.into()),
            Value::Timestamp(time) => Ok(time.rfc3339_nano().into()),
            Value::Null | Value::Int(_) | Value::Uint(_) | Value::Bytes(_) | Value::Duration(_) => Ok(value.to_json()),
            _ => scalar(value),
        })
    }

    /// Converts an `Object…{}` or a value inside one. A list or map that the expression built is allowed only directly
    /// as a field.
    fn shallow(&mut self, value: &Value<'_>, reader: Reader, place: Place) -> Result<Json, ConvertError> {
        let within = if place == Place::Item { Place::Item } else { Place::Deep };
        self.charged(value, &mut |this| match value {
            Value::Object(object) if !object.is_json_patch() => {
                if this.is_crashing {
                    this.crashes.push(object.site.clone());
                }
                fields(object, &mut |field| this.shallow(field, reader, Place::Field))
            }
            _ if place == Place::Item && this.reflected.holds(value) => Err(Problem::Reflected.into()),
            Value::List(list) => match list.origin() {
                Origin::Literal if place != Place::Field && !this.is_deep(place) => Err(Problem::NestedList.into()),
                Origin::Strings if !this.is_deep(place) => Err(Problem::StringList.into()),
                Origin::Data | Origin::Unordered => list.iter().map(|item| this.data(&item, reader, within)).collect(),
                // A list that was read from a struct is joined to another as if the expression had built the whole.
                Origin::Concat if !list.get(0).is_some_and(|first| this.reflected.holds(&first)) => {
                    list.iter().map(|item| this.shallow(&item, reader, within)).collect()
                }
                _ => list.iter().map(|item| this.shallow(&item, reader, Place::Item)).collect(),
            },
            Value::Map(map) => match map.origin() {
                Origin::Literal if place != Place::Field && !this.is_deep(place) => Err(Problem::NestedMap.into()),
                Origin::Literal => map
                    .iter()
                    .map(|(key, item)| Ok((map_key(&key)?, this.shallow(&item, reader, Place::Item)?)))
                    .collect(),
                _ => map.iter().map(|(key, item)| Ok((map_key(&key)?, this.data(&item, reader, within)?))).collect(),
            },
            Value::Optional(Some(present)) => this.shallow(present, reader, place),
            Value::Optional(None) => Ok(Json::Null),
            Value::Null if reader == Reader::Merge => Err(Problem::NullInApplyConfiguration.into()),
            Value::Null => Err(Problem::NullInPatchValue.into()),
            Value::Int(int) if reader == Reader::Protobuf => scalar(&Value::Double(*int as f64)),
            Value::Uint(uint) if reader == Reader::Protobuf => scalar(&Value::Double(*uint as f64)),
            Value::Bytes(_) if reader == Reader::Protobuf => Ok(value.to_json()),
            Value::Int(int) => Ok((*int).into()),
            Value::Uint(_) => Err(Problem::Uint.into()),
            Value::Bytes(_) => Err(Problem::Bytes.into()),
            Value::Duration(_) | Value::Timestamp(_) => Err(Problem::Time.into()),
            _ => scalar(value),
        })
    }

    /// Converts an item of a list or map that was read as data. Null is allowed there, as long as upstream leaves the
    /// data as it is.
    fn data(&mut self, value: &Value<'_>, reader: Reader, place: Place) -> Result<Json, ConvertError> {
        match value {
            Value::Null if self.is_deep(place) => Err(Problem::NullInData.into()),
            Value::Null => Ok(Json::Null),
            _ => self.shallow(value, reader, place),
        }
    }

    /// Whether upstream converts a list or map at this place item by item.
    fn is_deep(&self, place: Place) -> bool {
        place != Place::Item && self.environment.server_has(Feature::DeepConversion)
    }

    /// Counts one value with `bytes` of text against the limit of a patch's size.
    pub fn charge_text(&mut self, bytes: usize) -> Result<(), ConvertError> {
        self.weight += size_of::<Json>() + bytes;
        if self.weight > limits::GROWTH_BYTES {
            return Err(Problem::TooLarge.into());
        }
        Ok(())
    }

    /// Runs `convert` within the limits of size and depth. Values may share their parts, so a small expression can
    /// stand for a huge tree.
    fn charged(
        &mut self,
        value: &Value<'_>,
        convert: &mut dyn FnMut(&mut Self) -> Result<Json, ConvertError>,
    ) -> Result<Json, ConvertError> {
        self.charge_text(match value {
            Value::String(text) => text.len(),
            Value::Bytes(bytes) => bytes.len(),
            Value::Map(map) => map.iter().map(|it| if let Value::String(key) = it.0 { key.len() } else { 0 }).sum(),
            _ => 0,
        })?;
        if self.depth > limits::NESTING {
            return Err(Problem::TooDeep.into());
        }
        self.depth += 1;
        let json = convert(self);
        self.depth -= 1;
        json
    }
}

fn scalar(value: &Value<'_>) -> Result<Json, ConvertError> {
    match value {
        Value::Bool(_) | Value::String(_) => Ok(value.to_json()),
        Value::Double(float) => json::number(*float).ok_or_else(|| Problem::NotFinite(*float).into()),
        _ => Err(Problem::NoJsonForm { type_name: value.type_name().to_string() }.into()),
    }
}

fn map_key(key: &Value<'_>) -> Result<String, ConvertError> {
    match key {
        Value::String(text) => Ok(text.to_string()),
        _ => Err(Problem::KeyNotString { preview: key.preview() }.into()),
    }
}

fn fields(
    object: &Object<'_>,
    convert: &mut dyn FnMut(&Value<'_>) -> Result<Json, ConvertError>,
) -> Result<Json, ConvertError> {
    let mut map = Map::with_capacity(object.fields.len());
    for (name, field) in &object.fields {
        let json = convert(field).map_err(|error| error.in_field(name, field_span(&object.site, name)))?;
        map.insert(name.to_string(), json);
    }
    Ok(Json::Object(map))
}

/// Where the value of a field is written.
pub fn field_span(site: &Site, name: &str) -> Span {
    site.field_range(name).map_or_else(|| site.span(), |range| site.text().span_of(range))
}

/// Checks that each nested initialiser is named after its parent and its field, as upstream demands.
fn check_names(value: &Value<'_>, expected: &str) -> Result<(), ConvertError> {
    let check_held = |value: &Value<'_>| match value {
        Value::List(list) if list.origin() == Origin::Literal => {
            list.iter().try_for_each(|it| check_names(&it, expected))
        }
        Value::Map(map) if map.origin() == Origin::Literal => {
            map.iter().try_for_each(|it| check_names(&it.1, expected))
        }
        _ => Ok(()),
    };
    match value {
        Value::Object(object) if &*object.type_name != expected => {
            let (name, start) = (&*object.type_name, object.site.range().start);
            let problem = Problem::Misnamed { name: name.to_owned(), expected: expected.to_owned() };
            Err(ConvertError::at(problem, object.site.text().span_of(start..start + name.len())))
        }
        Value::Object(object) => {
            object.fields.iter().try_for_each(|(name, field)| check_names(field, &format!("{expected}.{}", &**name)))
        }
        Value::Optional(Some(present)) => check_held(present),
        _ => check_held(value),
    }
}
