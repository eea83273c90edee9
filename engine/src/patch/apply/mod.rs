//! The merge of server-side apply.
