"""Answers that are files: plots and proofs."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, TypeAlias

from . import _errors, _native
from ._errors import Diagnostic, Error, IncompleteWarning, RulesWarning

Status: TypeAlias = Literal["holds", "proved", "refuted", "undecided"]

_ENDINGS = {".txt": "text", ".md": "markdown", ".tex": "latex", ".htm": "html"}
_PROOF_FORMATS = ("text", "markdown", "html", "latex", "lean", "json", "ron")

# Jupyter would otherwise take the text between two dollar signs for a formula.
NO_MATH = 'class="tex2jax_ignore mathjax_ignore"'


def text_of(answer: _native.Answer, format: str = "text") -> str:
    return (answer.render(format) or b"").decode()


def data_of(answer: _native.Answer) -> Any:
    return json.loads(text_of(answer, "json"))


def remarks(answer: _native.Answer) -> tuple[Diagnostic, ...]:
    """What the command prints beside the answer. Its errors and warnings are warnings here too."""
    found = _errors.diagnostics(answer.diagnostics())
    if not answer.is_complete():
        _errors.warn(found, IncompleteWarning)
    else:
        # Only an error or a warning has a help.
        _errors.warn([diagnostic for diagnostic in found if diagnostic.help], RulesWarning)
    return found


def format_of(path: str | os.PathLike[str], formats: tuple[str, ...]) -> str:
    """The format that a file's ending stands for."""
    ending = Path(path).suffix.lower()
    format = _ENDINGS.get(ending, ending[1:])
    if format not in formats:
        endings = {name: ending for ending, name in _ENDINGS.items() if name != "html"}
        raise ValueError(f"end the file's name with one of {', '.join(endings.get(it, f'.{it}') for it in formats)}")
    return format


@dataclass(frozen=True, repr=False)
class Plot:
    """A picture, which a notebook shows."""

    svg: str
    is_complete: bool = True
    """False if a limit left some cells unknown."""
    _as_png: Callable[[], _native.Answer] | None = field(default=None, compare=False)

    @staticmethod
    def of(answer: _native.Answer, as_png: Callable[[], _native.Answer] | None = None) -> Plot:
        remarks(answer)
        return Plot(text_of(answer, "svg"), answer.is_complete(), as_png)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes an .svg file, or of a game's plot a .png."""
        format = format_of(path, ("svg", "png") if self._as_png else ("svg",))
        png = self._as_png().render("png") if self._as_png and format == "png" else None
        Path(path).write_bytes(png or self.svg.encode())

    def __repr__(self) -> str:
        return "<whowins.Plot: show it in a notebook, or save it as a file>"

    def _repr_svg_(self) -> str:
        return self.svg


@dataclass(frozen=True, repr=False)
class Proof:
    """The proofs of endless claims, and the counterexamples to those that are false."""

    statuses: tuple[tuple[str, Status], ...]
    """Each claim that was taken, with "proved", "refuted" or "undecided". An undecided one is in no format."""
    diagnostics: tuple[Diagnostic, ...]
    """Why claims are undecided."""
    _formats: Mapping[str, str]
    _not_in_lean: tuple[Diagnostic, ...]

    @staticmethod
    def of(answer: _native.Answer) -> Proof:
        formats = {format: text_of(answer, format) for format in _PROOF_FORMATS}
        not_in_lean = _errors.diagnostics(answer.not_in_lean())
        return Proof(tuple(answer.proved_claims()), remarks(answer), formats, not_in_lean)

    @property
    def status(self) -> Status:
        """Of all the claims together: "proved" only if each is, and "refuted" if one is."""
        statuses = {status for _, status in self.statuses}
        return "proved" if statuses == {"proved"} else "refuted" if "refuted" in statuses else "undecided"

    def render(self, format: Literal["text", "markdown", "html", "latex", "lean", "json", "ron"] | str) -> str:
        """As `whowins prove` writes it. It is an error if the format would hold no claim."""
        if format not in _PROOF_FORMATS:
            raise ValueError(f"there is no format {format!r}; choose from {', '.join(_PROOF_FORMATS)}")
        omissions = self._not_in_lean if format == "lean" else self.diagnostics
        if not self._formats[format]:
            raise Error(_errors.joined(omissions), omissions)
        _errors.warn(omissions, IncompleteWarning)
        return self._formats[format]

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a .txt, .md, .html, .tex, .lean, .json or .ron file."""
        Path(path).write_bytes(self.render(format_of(path, _PROOF_FORMATS)).encode())

    def __repr__(self) -> str:
        return "\n\n".join(filter(None, [self._formats["text"].rstrip(), *map(str, self.diagnostics)]))

    def _repr_html_(self) -> str:
        from html import escape

        # The page's own styles would apply to the whole notebook.
        body = self._formats["html"].partition("<body>")[2].rpartition("</body>")[0]
        notes = "".join(f"<pre>{escape(diagnostic.text)}</pre>" for diagnostic in self.diagnostics)
        return f'<div {NO_MATH} style="max-width: 48em">{body}{notes}</div>'
