//! Kyverno's GlobalContextEntry, which both of its dialects read.
