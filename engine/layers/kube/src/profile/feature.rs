//! Follows `pkg/features/kube_features.go` of Kubernetes 1.37, and the patches of each release.
//!
//! Lists what some versions of Kubernetes do and others do not. `docs/versions.md` describes each for users.

use std::ops::Range;

use super::Kubernetes;

/// A variant that is named after a feature gate stands for that gate being on by default.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    /// An apply configuration merges into an object that has two list items with one key.
    DuplicateListKeys,
    /// A new expression may call cel-go's functions for lists, such as `sort`.
    CelListTools,
    /// CEL's `format.qualifiedName` calls what it checks a label key.
    CelLabelKeyWording,
    /// The JSON Patch library has a `test` without `value` pass where there is nothing, and no longer panics.
    TestWithoutValue,
    ContainerRestartRules,
    EnvFiles,
    HostnameOverride,
    HpaConfigurableTolerance,
    ImageVolume,
    MutableCsiNodeAllocatableCount,
    PodTopologyLabelsAdmission,

    /// The `value` of a JSONPatch may hold an `Object…{}` inside a list or map.
    NestedInitialisers,

    /// The gates of dynamic resource allocation that came on together.
    DeviceFeatures,
    InPlacePodLevelResourcesVerticalScaling,
    InPlacePodVerticalScalingInitContainers,
    /// The two gates by which a suspended Job's resources may change, also after it has run.
    MutableSuspendedJobs,
    MutatingAdmissionPolicy,
    RelaxedServiceNameValidation,
    RestartAllContainersOnContainerExits,
    StrictIpCidrValidation,

    /// The server has cel-go 0.29 in place of 0.26.
    LaterCelGo,
    /// The server has the CEL function `includes`.
    CelIncludes,
    /// The lists and maps in a field of an `Object…{}` are converted at any depth, unless the expression built them.
    DeepConversion,
    /// CEL reads built-in objects from their Go structs, whose parts a patch cannot always hold.
    ReflectedObjects,
    ClusterTrustBundleProjection,
    ExcludeAdmissionWebhookVirtualResources,
    HpaScaleToZero,
    /// An image volume needs its `reference` in a template too.
    ImageReferenceInTemplates,
    MaxUnavailableStatefulSet,
    PodCertificateRequest,
    PodLevelResourcesFixDefaulting,
    SeLinuxMount,
    VolumeLimitScaling,

    /// A gate that is off in every version that Mutalab knows.
    Alpha,
}

/// A minor version and its patch.
type Version = (u8, u8);

const END: Version = (u8::MAX, 0);

impl Feature {
    /// The versions that have the feature.
    pub(super) fn spans(self) -> &'static [Range<Version>] {
        match self {
            Self::DuplicateListKeys
            | Self::CelListTools
            | Self::CelLabelKeyWording
            | Self::TestWithoutValue
            | Self::ContainerRestartRules
            | Self::EnvFiles
            | Self::HostnameOverride
            | Self::HpaConfigurableTolerance
            | Self::ImageVolume
            | Self::MutableCsiNodeAllocatableCount
            | Self::PodTopologyLabelsAdmission => &[(35, 0)..END],
            Self::NestedInitialisers => &[(35, 8)..(36, 0), (36, 5)..END],
            Self::DeviceFeatures
            | Self::InPlacePodLevelResourcesVerticalScaling
            | Self::InPlacePodVerticalScalingInitContainers
            | Self::MutableSuspendedJobs
            | Self::MutatingAdmissionPolicy
            | Self::RelaxedServiceNameValidation
            | Self::RestartAllContainersOnContainerExits
            | Self::StrictIpCidrValidation => &[(36, 0)..END],
            Self::LaterCelGo
            | Self::CelIncludes
            | Self::DeepConversion
            | Self::ReflectedObjects
            | Self::ClusterTrustBundleProjection
            | Self::ExcludeAdmissionWebhookVirtualResources
            | Self::HpaScaleToZero
            | Self::ImageReferenceInTemplates
            | Self::PodCertificateRequest
            | Self::PodLevelResourcesFixDefaulting
            | Self::SeLinuxMount
            | Self::VolumeLimitScaling => &[(37, 0)..END],
            Self::MaxUnavailableStatefulSet => &[(35, 0)..(35, 4), (37, 0)..END],
            Self::Alpha => &[],
        }
    }

    /// The oldest release whose newest patch has the feature.
    pub fn first_release(self) -> Option<Kubernetes> {
        super::Releases::ALL.iter().find(|release| release.has_unnoted(self))
    }
}
