//! Why an argument about endlessly many positions does not apply.

use crate::base::diagnostic::Span;
use crate::base::halt::Halt;
use crate::base::limits::Limit;

/// What kept a proof from applying. Code branches on `kind`; `reason` is only for people.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Obstacle {
    pub kind: ObstacleKind,
    /// A clause in lower case, to follow "no proof applies: ".
    pub reason: String,
    /// The place in the rules or the claim, if it is one place.
    pub span: Option<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ObstacleKind {
    /// The rules or the claim are outside what the method covers.
    Unsupported,
    /// The interpreter would report an error in some case, so no other method can succeed either.
    Fault,
    /// The claim is false for some values, though none are known.
    Contradiction,
    /// The work allowed for the method ran out.
    OutOfFuel,
    /// A limit on the whole job was reached.
    Stopped(Limit),
}

impl Obstacle {
    pub fn of(kind: ObstacleKind, reason: impl Into<String>) -> Obstacle {
        Obstacle { kind, reason: reason.into(), span: None }
    }

    /// An obstacle of the kind `Unsupported`.
    pub fn new(reason: impl Into<String>) -> Obstacle {
        Obstacle::of(ObstacleKind::Unsupported, reason)
    }

    #[cold]
    pub fn too_large() -> Obstacle {
        Obstacle::new("the argument needs numbers that do not fit in 64 bits")
    }

    pub fn fault() -> Obstacle {
        Obstacle::of(ObstacleKind::Fault, "some case runs into an error")
    }

    /// A fault, with a clause that says what goes wrong.
    pub fn fault_because(what: &str) -> Obstacle {
        Obstacle::of(ObstacleKind::Fault, format!("some case runs into an error ({what})"))
    }
}

impl From<Limit> for Obstacle {
    fn from(limit: Limit) -> Obstacle {
        Obstacle::of(ObstacleKind::Stopped(limit), limit.to_string())
    }
}

impl From<Halt> for Obstacle {
    fn from(mut halt: Halt) -> Obstacle {
        match (halt.problem_mut().cloned(), halt) {
            (Some(problem), _) => Obstacle {
                span: problem.labels.first().map(|(span, _)| *span),
                ..Obstacle::fault_because(&problem.message)
            },
            (None, Halt::Limit(limit)) => limit.into(),
            (None, _) => {
                Obstacle::of(ObstacleKind::OutOfFuel, "one of the positions asked about takes too long to solve")
            }
        }
    }
}
