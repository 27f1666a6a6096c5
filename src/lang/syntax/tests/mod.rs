mod encodings;
mod errors;
mod format;
mod limits;
mod outline;
mod trees;
