//! Manifests written in Terraform.
