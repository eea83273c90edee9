//! A result laid out for display.
