//! The automata behind proofs, as data or in Graphviz's DOT language.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::Serialize;

use super::words::printable;
use crate::prove::automata::Drawing;
use crate::query::Program;
use crate::query::claims::Verdict;

/// The automata of one proved claim.
#[derive(Serialize)]
pub struct ClaimAutomata {
    pub file: String,
    pub claim: String,
    pub automata: Vec<Drawing>,
}

impl ClaimAutomata {
    /// `None` unless the claim was proved by automata.
    pub fn of(program: &Program, verdict: &Verdict<'_>) -> Option<ClaimAutomata> {
        let automata = verdict.proof.as_ref().filter(|proof| !proof.automata.is_empty())?.automata.clone();
        Some(ClaimAutomata { file: program.source.name.clone(), claim: verdict.claim.text.clone(), automata })
    }
}

/// One graph, with a box for each automaton.
pub fn dot(out: &mut dyn Write, claims: &[ClaimAutomata]) -> io::Result<()> {
    writeln!(out, "digraph automata {{\n  rankdir=LR;\n  node [shape=circle];")?;
    let drawings = claims.iter().flat_map(|saved| saved.automata.iter().map(|drawing| (&saved.claim, drawing)));
    for (index, (claim, drawing)) in drawings.enumerate() {
        let Drawing { set, position, base, numbers, .. } = drawing;
        let lines = [claim.clone(), format!("{set} at {position}"), format!("{base} digits of {}", numbers.join(", "))];
        let label = lines.map(|line| printable(&line).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;"));
        writeln!(out, "  subgraph cluster_{index} {{\n    label=\"{}\";", label.join("\\n"))?;
        writeln!(out, "    start_{index} [shape=point];\n    start_{index} -> s{index}_0;")?;
        for state in 0..=drawing.transitions.iter().map(|(_, _, to)| *to).max().unwrap_or(0) {
            let ring = if drawing.accepting.contains(&state) { ", shape=doublecircle" } else { "" };
            writeln!(out, "    s{index}_{state} [label=\"{state}\"{ring}];")?;
        }
        let mut arrows: BTreeMap<(usize, usize), Vec<&str>> = BTreeMap::new();
        for (from, digits, to) in &drawing.transitions {
            arrows.entry((*from, *to)).or_default().push(digits);
        }
        for ((from, to), digits) in arrows {
            writeln!(out, "    s{index}_{from} -> s{index}_{to} [label=\"{}\"];", digits.join(", "))?;
        }
        writeln!(out, "  }}")?;
    }
    writeln!(out, "}}")
}
