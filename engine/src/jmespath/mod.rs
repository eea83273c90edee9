//! JMESPath, as Kyverno's fork runs it.
