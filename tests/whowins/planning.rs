//! The planner, and sweeps over rule params.
