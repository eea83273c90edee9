//! Go's standard library, where upstream's answers depend on its details.
