//! How a rule file asks for its positions to be drawn. No engine reads it.

use super::Body;
use crate::base::diagnostic::Span;

#[derive(Clone, Debug)]
pub struct View {
    pub form: &'static ViewForm,
    pub span: Span,
    /// One for each of the form's parts. They read params and state only.
    pub parts: Vec<Body>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ViewKind {
    Counters,
    Track,
    Grid,
    /// Lanes, given by the free points between their two stones.
    Gaps,
    Lanes,
    Board,
    Cards,
}

/// One way to write a view.
#[derive(Debug)]
pub struct ViewForm {
    pub kind: ViewKind,
    pub name: &'static str,
    /// The form as messages quote it.
    pub written: &'static str,
    /// Each part in words, and how many lists deep its numbers lie.
    pub parts: &'static [(&'static str, u32)],
}

const PLACE: (&str, u32) = ("the chosen card's place", 0);
const GATHERS: (&str, u32) = ("the shuffles, one for each pile,", 2);

impl ViewForm {
    pub const ALL: &[ViewForm] = &[
        form(ViewKind::Counters, "counters", "counters(PILE)", &[("the pile", 0)]),
        form(ViewKind::Track, "track", "track(STEPS)", &[("the steps to go", 0)]),
        form(ViewKind::Grid, "grid", "grid(X, Y)", &[("the stone's column", 0), ("the stone's row", 0)]),
        form(ViewKind::Gaps, "lanes", "lanes(GAPS)", &[("the gaps", 1)]),
        form(
            ViewKind::Lanes,
            "lanes",
            "lanes(BLACK, WHITE, LENGTH)",
            &[("the black stones' places", 1), ("the white stones' places", 1), ("the length of a lane", 0)],
        ),
        form(ViewKind::Board, "board", "board(CELLS, WIDTH)", &[("the cells", 1), ("the board's width", 0)]),
        form(ViewKind::Cards, "cards", "cards(PLACE, SHUFFLES)", &[PLACE, GATHERS]),
        form(ViewKind::Cards, "cards", "cards(PLACE, SHUFFLES, DECK)", &[PLACE, GATHERS, ("the deck", 1)]),
    ];
}

const fn form(
    kind: ViewKind,
    name: &'static str,
    written: &'static str,
    parts: &'static [(&'static str, u32)],
) -> ViewForm {
    ViewForm { kind, name, written, parts }
}
