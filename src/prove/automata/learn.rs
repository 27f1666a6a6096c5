//! Guesses an automaton from answers about single words: the method of Kearns and Vazirani.
//!
//! Nothing here is trusted. A guess counts only once it has been proved.

use crate::logic::sets::{Letter, Logic, Set, Var, Work};
use crate::logic::{Obstacle, ObstacleKind};

/// For each unit of effort.
const MAX_STATES: usize = 400;

/// Says whether a word belongs to the set.
pub type Teacher<'a> = dyn FnMut(&[Letter]) -> Work<bool> + 'a;

pub struct Learner {
    tracks: usize,
    /// In ascending order.
    letters: Vec<Letter>,
    most_states: usize,
    states: Vec<LearnedState>,
    /// A decision tree that sorts words into states; the root is first.
    nodes: Vec<DecisionNode>,
    /// For each state and letter, a leaf of the tree.
    next: Vec<usize>,
}

struct LearnedState {
    /// A word that leads here.
    word: Vec<Letter>,
    accepts: bool,
}

enum DecisionNode {
    Leaf(usize),
    /// An ending, and where words go that are rejected and accepted with it.
    Fork(Vec<Letter>, [usize; 2]),
}

impl Learner {
    pub fn new(logic: &Logic, tracks: usize, teacher: &mut Teacher<'_>) -> Work<Learner> {
        let states = vec![LearnedState { word: Vec::new(), accepts: teacher(&[])? }];
        let (letters, most_states) =
            (logic.base.letters(tracks)?, MAX_STATES.saturating_mul(logic.budget.effort as usize));
        Ok(Learner {
            tracks,
            most_states,
            states,
            nodes: vec![DecisionNode::Leaf(0)],
            next: vec![0; letters.len()],
            letters,
        })
    }

    /// The leaf that a transition leads to.
    fn leaf(&self, state: usize, letter: Letter) -> usize {
        self.next[state * self.letters.len() + self.letters.partition_point(|other| *other < letter)]
    }

    fn step(&self, state: usize, letter: Letter) -> usize {
        match self.nodes[self.leaf(state, letter)] {
            DecisionNode::Leaf(state) => state,
            DecisionNode::Fork(..) => 0,
        }
    }

    fn run(&self, word: &[Letter]) -> usize {
        word.iter().fold(0, |state, letter| self.step(state, *letter))
    }

    /// Adds states until the guess is right about `word`. Returns whether it was wrong.
    pub fn correct(&mut self, word: &[Letter], teacher: &mut Teacher<'_>) -> Work<bool> {
        let (truth, before) = (teacher(word)?, self.states.len());
        while self.states[self.run(word)].accepts != truth {
            if self.states.len() == self.most_states {
                return Err(Obstacle::of(ObstacleKind::OutOfFuel, "no small automaton fits the solved positions"));
            }
            self.split(word, truth, teacher)?;
        }
        Ok(self.states.len() > before)
    }

    /// Finds the last transition on a misjudged word that changes the answer, and gives it a new state.
    fn split(&mut self, word: &[Letter], truth: bool, teacher: &mut Teacher<'_>) -> Work<()> {
        let mut place = word.len() - 1;
        while place > 0 && teacher(&[&self.states[self.run(&word[..place])].word, &word[place..]].concat())? != truth {
            place -= 1;
        }
        let from = self.run(&word[..place]);
        let leaf = self.leaf(from, word[place]);
        let (old, new) = (self.step(from, word[place]), self.states.len());
        let access = [&self.states[from].word, &word[place..=place]].concat();
        self.states.push(LearnedState { accepts: teacher(&access)?, word: access });
        let count = self.nodes.len();
        self.nodes.extend(if truth { [old, new] } else { [new, old] }.map(DecisionNode::Leaf));
        self.nodes[leaf] = DecisionNode::Fork(word[place + 1..].to_vec(), [count, count + 1]);
        self.next.resize(self.states.len() * self.letters.len(), 0);
        for entry in 0..self.next.len() {
            while let DecisionNode::Fork(ending, children) = &self.nodes[self.next[entry]] {
                let (state, letter) = (entry / self.letters.len(), self.letters[entry % self.letters.len()]);
                let accepted = teacher(&[&self.states[state].word[..], &[letter], ending].concat())?;
                self.next[entry] = children[usize::from(accepted)];
            }
        }
        Ok(())
    }

    pub fn guess(&self, logic: &Logic) -> Work<Set> {
        let tracks = (0..self.tracks as Var).collect();
        logic.build(tracks, 0, |state, letter| Some(self.step(*state, letter)), |state| self.states[*state].accepts)
    }
}
