//! Sums of heaps that are tuples, partisan or in separate variables.
