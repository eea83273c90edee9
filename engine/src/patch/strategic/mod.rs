//! Kustomize's strategic merge.
