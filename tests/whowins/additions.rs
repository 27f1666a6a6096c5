//! Patterns as arguments, swept items, boards as text, and the functions that boards need.
