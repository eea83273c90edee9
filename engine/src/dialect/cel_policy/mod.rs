//! What the two CEL dialects share.
