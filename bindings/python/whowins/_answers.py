"""The answers to `solve`, `check` and `pattern`. Each prints as the command line prints it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeAlias, TypeVar, overload

from . import _native
from ._documents import Status, data_of, remarks, text_of

Outcome: TypeAlias = Literal["win", "lose", "draw"]
_Item = TypeVar("_Item")


@dataclass(frozen=True)
class Move:
    """A move with its arguments, such as `take(3)`, and the state variables after it."""

    text: str
    to: dict[str, Any]

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, repr=False)
class _Printed:
    _text: str

    def __repr__(self) -> str:
        return self._text.rstrip()


@dataclass(frozen=True, repr=False)
class Solution(_Printed):
    """Who wins, and how."""

    outcome: Outcome
    """For the player to move."""
    winner: str | None
    """None for a draw, and for a puzzle that cannot be solved."""
    margin: int | None
    """In a game for points: those of the player to move, minus the opponent's."""
    best_moves: list[Move]
    """Those that keep the win, the draw or the margin."""
    all_best_moves: bool
    """False if some moves stayed unknown, so that there may be more best moves."""
    plies: int | None
    """The number of moves to the end under best play, if it came cheaply."""
    line: list[str]
    """The first moves of such play."""

    @staticmethod
    def of(answer: _native.Answer) -> Solution:
        data = data_of(answer)
        moves = [Move(move["move"], move["to"]) for move in data["best_moves"]]
        verdict = data["outcome"], data["winner"], data.get("margin")
        return Solution(text_of(answer), *verdict, moves, data["all_best_moves"], *answer.line())


@dataclass(frozen=True, repr=False)
class Claim(_Printed):
    """How a `claim` or a `refute` came out."""

    claim: str
    """The text in quotes."""
    status: Status
    """It "holds" on a finite range, is "proved" on an endless one, is "refuted", or stays "undecided"."""
    as_expected: bool
    """A `claim` holds or is proved, or a `refute` is refuted."""
    counterexample: dict[str, Any] | None
    data: dict[str, Any]
    """All the keys of `whowins check --format json`."""

    def __bool__(self) -> bool:
        return self.as_expected


@dataclass(frozen=True, repr=False)
class Pattern:
    """A rule that was found."""

    words: str
    claim: str
    """Ready to add to the rules."""
    status: Literal["proved", "checked"]
    checked_up_to: int | None
    """None if it is proved for every size."""
    data: dict[str, Any]
    """All the keys of `whowins pattern --format json`."""

    def __repr__(self) -> str:
        standing = "proved" if self.status == "proved" else f"not proved; checked up to {self.checked_up_to:,}"
        return f"{self.words} ({standing})"


@dataclass(frozen=True, repr=False)
class _Listing(_Printed, Sequence[_Item], Generic[_Item]):
    _items: tuple[_Item, ...]
    is_complete: bool = True
    """False if a limit left something undecided."""

    @overload
    def __getitem__(self, place: int) -> _Item: ...
    @overload
    def __getitem__(self, place: slice) -> Sequence[_Item]: ...
    def __getitem__(self, place: int | slice) -> _Item | Sequence[_Item]:
        return self._items[place]

    def __iter__(self) -> Iterator[_Item]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)


class Claims(_Listing[Claim]):
    """A `Claim` for each in the rules, in their order. It is true if there are some, and all came out as expected."""

    @staticmethod
    def of(answer: _native.Answer) -> Claims:
        def claim(text: str, data: dict[str, Any]) -> Claim:
            return Claim(text.strip(), data["claim"], data["status"], data["as_expected"], data["counterexample"], data)

        return Claims(text_of(answer), tuple(map(claim, answer.claim_texts(), data_of(answer))), answer.is_complete())

    def __bool__(self) -> bool:
        return len(self) > 0 and all(self)


class Patterns(_Listing[Pattern]):
    """Each `Pattern` that was found. There may be none."""

    @staticmethod
    def of(answer: _native.Answer) -> Patterns:
        remarks(answer)
        found = data_of(answer)["patterns"]
        patterns = (Pattern(it["words"], it["claim"], it["status"], it.get("checked_up_to"), it) for it in found)
        return Patterns(text_of(answer), tuple(patterns), answer.is_complete())
