//! Follows `pkg/apis/core/validation/validation.go` and `pkg/apis/storage/validation/validation.go` of Kubernetes 1.34.
//!
//! Holds the rules of volumes, claims and storage classes.

use serde_json::Value;

use super::{
    Rule::{self, Also, Between, Choice, Is, OneOf, Required},
    Rules, check_labels_and_annotations,
    container::is_metadata_field,
    must,
    syntax::{ABSOLUTE_PATH, CLASS_NAME, DNS_LABEL, LABEL_KEY, NO_BACKSTEPS, RELATIVE_PATH, SUBDOMAIN, Syntax},
};
use crate::server::{field_error::FieldErrors, fields::ReadFields, resources::quantity};

const FILE_MODE: Rule = Between(0, 0o777);
const DISK_NUMBER: Rule = Between(0, 255);
pub const FILE_PATH: Syntax =
    Syntax { accepts: |path| (RELATIVE_PATH.accepts)(path) && !path.starts_with(".."), ..RELATIVE_PATH };
const FILE_FIELD: Syntax = Syntax {
    accepts: |path| is_metadata_field(path) || matches!(path, "metadata.labels" | "metadata.annotations"),
    description: "a field of `metadata` that the downward API offers",
};

const DRIVER: Syntax =
    Syntax { accepts: |name| name.len() <= 63 && (SUBDOMAIN.accepts)(&name.to_lowercase()), ..SUBDOMAIN };
const PROVISIONER: Syntax = Syntax { accepts: |name| (LABEL_KEY.accepts)(&name.to_lowercase()), ..LABEL_KEY };
const VOLUME_SOURCES: &str = "csi hostPath local nfs iscsi fc awsElasticBlockStore azureDisk azureFile cephfs cinder \
    flexVolume flocker gcePersistentDisk glusterfs photonPersistentDisk portworxVolume quobyte rbd scaleIO storageos \
    vsphereVolume";

pub fn rules(struct_name: &str) -> Rules {
    match struct_name {
        "Volume" => &[("name", Is(&DNS_LABEL)), ("", Also(one_source))],
        "SecretVolumeSource" => &[("secretName", Required), ("defaultMode", FILE_MODE)],
        "ConfigMapVolumeSource" => &[("name", Required), ("defaultMode", FILE_MODE)],
        "DownwardAPIVolumeSource" => &[("defaultMode", FILE_MODE)],
        "ProjectedVolumeSource" => &[("defaultMode", FILE_MODE), ("", Also(projections))],
        "SecretProjection" | "ConfigMapProjection" => &[("name", Required)],
        "ServiceAccountTokenProjection" => &[("expirationSeconds", Between(600, 1 << 32)), ("path", Is(&FILE_PATH))],
        "KeyToPath" => &[("path", Is(&FILE_PATH)), ("mode", FILE_MODE)],
        "DownwardAPIVolumeFile" => &[
            ("path", Is(&FILE_PATH)),
            ("mode", FILE_MODE),
            ("fieldRef resourceFieldRef", Choice),
            ("", Also(downward_file)),
        ],
        "HostPathVolumeSource" | "LocalVolumeSource" => &[("path", Is(&NO_BACKSTEPS))],
        "CSIVolumeSource" => &[("driver", Is(&DRIVER)), ("", Also(driver_secret))],
        "CSIPersistentVolumeSource" => &[("driver", Is(&DRIVER))],
        "TypedLocalObjectReference" | "TypedObjectReference" => &[("apiGroup", Is(&CLASS_NAME))],
        "VolumeNodeAffinity" => &[("required", Required)],
        "NFSVolumeSource" => &[("path", Is(&ABSOLUTE_PATH))],
        "FCVolumeSource" => &[("", Also(fibre_channel))],
        "FlockerVolumeSource" => &[("datasetName datasetUUID", Choice)],
        "ScaleIOVolumeSource" | "ScaleIOPersistentVolumeSource" => &[("volumeName", Required)],
        "StorageOSVolumeSource" | "StorageOSPersistentVolumeSource" => &[("volumeName", Required)],
        "ISCSIVolumeSource" | "ISCSIPersistentVolumeSource" => &[("lun", DISK_NUMBER), ("", Also(chap_secret))],
        "AWSElasticBlockStoreVolumeSource" | "GCEPersistentDiskVolumeSource" => &[("partition", DISK_NUMBER)],
        "EmptyDirVolumeSource" => &[("", Also(size_limit))],
        "EphemeralVolumeSource" => &[("volumeClaimTemplate", Required)],
        "PersistentVolumeClaimTemplate" => &[("", Also(claim_template))],
        "PersistentVolumeClaimSpec" => &[
            ("accessModes", Required),
            ("storageClassName volumeAttributesClassName", Is(&CLASS_NAME)),
            ("", Also(access_modes)),
            ("", Also(data_sources)),
            ("", Also(|spec, errors| size(spec.part("resources"), "requests", errors))),
        ],
        "PersistentVolumeSpec" => &[
            ("accessModes", Required),
            ("storageClassName volumeAttributesClassName", Is(&SUBDOMAIN)),
            (VOLUME_SOURCES, Choice),
            ("", Also(access_modes)),
            ("", Also(|spec, errors| size(spec, "capacity", errors))),
        ],
        "storage.v1.StorageClass" => {
            &[("provisioner", Is(&PROVISIONER)), ("reclaimPolicy", OneOf(&["Delete", "Retain", ""]))]
        }
        _ => &[],
    }
}

fn one_source(volume: &Value, errors: &mut FieldErrors) {
    let mut sources = volume.as_object().into_iter().flatten().filter(|(key, _)| *key != "name");
    if let (Some((first, _)), Some((_, second))) = (sources.next(), sources.next()) {
        errors.at(second, &format!("may not be set together with `{first}`: a volume has one source"));
    }
}

fn projections(volume: &Value, errors: &mut FieldErrors) {
    let mut files = Vec::new();
    for source in volume.items("sources") {
        let projections = source.as_object().into_iter().flat_map(|map| map.values());
        projections.clone().skip(1).for_each(|extra| errors.at(extra, "needs an item of `sources` to itself"));
        files.extend(projections.flat_map(|projection| projection.items("items")));
    }
    super::check_unique(&mut files.into_iter(), "path", errors);
}

fn downward_file(file: &Value, errors: &mut FieldErrors) {
    FILE_FIELD.check(file.part("fieldRef").part("fieldPath"), errors);
    let resource = file.part("resourceFieldRef");
    errors.when(!resource.has("containerName"), resource, "containerName", "is required in a volume");
}

fn driver_secret(volume: &Value, errors: &mut FieldErrors) {
    let secret = volume.part("nodePublishSecretRef");
    errors.when(!secret.has("name"), secret, "name", "is required");
    SUBDOMAIN.check(secret.part("name"), errors);
}

fn fibre_channel(disk: &Value, errors: &mut FieldErrors) {
    let [has_targets, has_ids] = ["targetWWNs", "wwids"].map(|key| !disk.items(key).is_empty());
    errors.when(has_targets == has_ids, disk, "targetWWNs", "or `wwids` is required, but not both");
    let has_lun = disk.part("lun").as_u64().is_some_and(|lun| lun <= 255);
    errors.when(has_targets && !has_lun, disk, "lun", "must be from 0 to 255 when `targetWWNs` is set");
}

fn chap_secret(disk: &Value, errors: &mut FieldErrors) {
    let uses_chap = disk.is("chapAuthDiscovery") || disk.is("chapAuthSession");
    errors.when(uses_chap && !disk.has("secretRef"), disk, "secretRef", "is required for CHAP authentication");
}

fn size_limit(directory: &Value, errors: &mut FieldErrors) {
    if quantity(directory.part("sizeLimit")).is_some_and(|size| size.sign() < 0) {
        must(directory.part("sizeLimit"), "be at least 0", errors);
    }
}

fn access_modes(spec: &Value, errors: &mut FieldErrors) {
    let is_exclusive = |mode: &Value| mode == "ReadWriteOncePod";
    let is_mixed =
        spec.items("accessModes").iter().any(is_exclusive) && !spec.items("accessModes").iter().all(is_exclusive);
    errors.when(is_mixed, spec, "accessModes", "may not have another mode beside `ReadWriteOncePod`");
}

fn data_sources(spec: &Value, errors: &mut FieldErrors) {
    let [source, reference] = [spec.part("dataSource"), spec.part("dataSourceRef")];
    errors.when(source.text("name").is_empty(), source, "name", "is required");
    for it in [source, reference] {
        let is_unknown = it.text("apiGroup").is_empty() && it.text("kind") != "PersistentVolumeClaim";
        errors.when(is_unknown, it, "kind", "must be `PersistentVolumeClaim` when there is no `apiGroup`");
    }
    let differs = ["apiGroup", "kind", "name"].iter().any(|key| source.text(key) != reference.text(key));
    let is_both = spec.has("dataSource") && spec.has("dataSourceRef");
    errors.when(is_both && differs, spec, "dataSource", "must equal `dataSourceRef` when both are set");
}

fn size(parent: &Value, key: &str, errors: &mut FieldErrors) {
    let storage = parent.part(key).part("storage");
    match quantity(storage) {
        None => errors.field(parent, key, "needs a `storage` entry"),
        Some(size) if size.sign() <= 0 => must(storage, "be more than 0", errors),
        Some(_) => {}
    }
}

fn claim_template(template: &Value, errors: &mut FieldErrors) {
    check_labels_and_annotations(template.part("metadata"), errors);
    for (_, value) in template.entries("metadata").filter(|(key, _)| *key != "labels" && *key != "annotations") {
        errors.at(value, "may not be set: a claim template has only labels and annotations");
    }
}
