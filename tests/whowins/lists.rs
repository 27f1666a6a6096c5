//! Compiled lists that change length, and compiled recursion.
