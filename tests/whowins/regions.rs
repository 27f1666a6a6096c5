//! Boards that fall apart into regions.
