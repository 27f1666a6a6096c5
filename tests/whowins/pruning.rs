//! The search that prunes.
