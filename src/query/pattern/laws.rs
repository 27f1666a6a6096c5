//! Picks from a study the laws whose proofs are worth writing out.

use super::{ClaimText, Series, Standing, Study};

impl Study {
    /// The proved claims about outcomes; or where there is none, those about the other answers.
    pub fn proved_laws(&self) -> Vec<&ClaimText> {
        let proved = || self.patterns.iter().filter(|pattern| matches!(pattern.standing, Standing::Proved(_)));
        let has_outcomes = proved().any(|pattern| pattern.of == Series::Outcome);
        proved()
            .filter(|pattern| !has_outcomes || pattern.of == Series::Outcome)
            .map(|pattern| &pattern.claim)
            .collect()
    }
}
