"""The answer to `table`."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, overload

from . import _native
from ._columns import KNOWN, UNDEFINED, UNKNOWN, Column
from ._documents import NO_MATH, format_of, remarks

if TYPE_CHECKING:
    import pandas as pd
    from numpy.typing import NDArray

_FORMATS = ("text", "csv", "xlsx", "markdown", "latex", "json", "ron")
# A longer table shows only its ends.
_MAX_SHOWN, _END = 40, 10


class Table:
    """Rows of positions and answers. `table[3]` is a row as a dict, and `table["outcome"]` a column as a list.

    A cell is None where the position has no such answer, and "unknown" where a limit left it open.
    """

    def __init__(self, ask: Callable[[], _native.Answer]) -> None:
        answer = ask()
        self._ask = ask
        self._answer: _native.Answer | None = answer
        self._columns = [Column(*packed) for packed in answer.columns()]
        self.is_complete = answer.is_complete()
        """False if a limit left cells unknown. If it ended the sweep long before its end, the last rows are missing."""
        self.diagnostics = remarks(answer)
        """Why cells are empty or unknown."""

    @property
    def columns(self) -> list[str]:
        """The names that vary, then the answers. An answer whose name the game uses too ends in `_`."""
        names: list[str] = []
        for column in self._columns:
            names.append(_unused(column.name, names))
        return names

    def __len__(self) -> int:
        return len(self._columns[0].states)

    def __iter__(self) -> Iterator[dict[str, Any]]:
        named = list(zip(self.columns, self._columns, strict=True))
        return ({name: column.cell(row) for name, column in named} for row in range(len(self)))

    @overload
    def __getitem__(self, key: int) -> dict[str, Any]: ...
    @overload
    def __getitem__(self, key: str) -> list[Any]: ...
    @overload
    def __getitem__(self, key: slice) -> list[dict[str, Any]]: ...
    def __getitem__(self, key: int | str | slice) -> dict[str, Any] | list[Any]:
        named = dict(zip(self.columns, self._columns, strict=True))
        if isinstance(key, slice):
            return [self[row] for row in range(len(self))[key]]
        if not isinstance(key, str):
            return {name: column.cell(key) for name, column in named.items()}
        if key not in named:
            raise KeyError(f"there is no column {key!r}; the table has {', '.join(named)}")
        return list(map(named[key].cell, range(len(self))))

    def _unknown(self) -> dict[str, NDArray[Any]]:
        """A column that marks the rows with an unknown cell, if there are any."""
        marks = [column.where(UNKNOWN) for column in self._columns if column.has(UNKNOWN)]
        return {_unused("unknown", self.columns): sum(marks[1:], marks[0])} if marks else {}

    def to_pandas(self) -> pd.DataFrame:
        """Words are categories. A cell without an answer is missing; where a limit is why, so says a column `unknown`."""
        try:
            import pandas as pd
        except ModuleNotFoundError as error:
            raise ModuleNotFoundError("`to_pandas` needs pandas: pip install pandas") from error

        columns = zip(self.columns, (column.to_pandas() for column in self._columns), strict=True)
        return pd.DataFrame(dict(columns) | self._unknown(), copy=False)

    def to_numpy(self) -> NDArray[Any]:
        """A structured array with a field for each column. Where cells have no answer, it is a masked array."""
        try:
            import numpy as np
        except ModuleNotFoundError as error:
            raise ModuleNotFoundError("`to_numpy` needs NumPy: pip install numpy") from error

        fields = dict(zip(self.columns, (column.to_numpy() for column in self._columns), strict=True)) | self._unknown()
        array = np.empty(len(self), [(name, field.dtype) for name, field in fields.items()])
        for name, field in fields.items():
            array[name] = field
        if not any(column.has(UNDEFINED) or column.has(UNKNOWN) for column in self._columns):
            return array
        mask = np.zeros(len(self), [(name, bool) for name in fields])
        for name, column in zip(self.columns, self._columns, strict=True):
            mask[name] = ~column.where(KNOWN)
        return np.ma.MaskedArray(array, mask)

    def _written(self, format: str) -> bytes:
        if format not in _FORMATS:
            raise ValueError(f"there is no format {format!r}; choose from {', '.join(_FORMATS)}")
        if self._answer is None:
            self._answer = self._ask()
            remarks(self._answer)
        return self._answer.render(format) or b""

    def render(self, format: str = "text") -> str:
        """As `whowins table` writes it: "text", "csv", "markdown", "latex", "json" or "ron"."""
        if format == "xlsx":
            raise ValueError("a workbook is not text; save it as a file")
        return self._written(format).decode()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a .csv, .xlsx, .md, .tex, .json, .ron or .txt file."""
        Path(path).write_bytes(self._written(format_of(path, _FORMATS)))

    def __getstate__(self) -> dict[str, Any]:
        # The cells travel. Only `render` and `save` need what is left behind, and they ask again.
        return self.__dict__ | {"_answer": None}

    def _shown(self) -> tuple[list[list[str]], list[str]]:
        """The headings and the rows to show, and the notes below them."""

        def texts(row: int) -> list[str]:
            cells = (column.cell(row) for column in self._columns)
            return ["" if cell is None else _text(cell) for cell in cells]

        count, notes = len(self), [diagnostic.message for diagnostic in self.diagnostics]
        if count <= _MAX_SHOWN:
            return [self.columns, *map(texts, range(count))], notes
        ends = [*map(texts, range(_END)), ["…"] * len(self._columns), *map(texts, range(count - _END, count))]
        return [self.columns, *ends], [f"{count:,} rows", *notes]

    def __repr__(self) -> str:
        lines, notes = self._shown()
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        return "\n".join([*("  ".join(map(str.rjust, line, widths)).rstrip() for line in lines), *notes])

    def _repr_html_(self) -> str:
        from html import escape

        def row(tag: str, cells: list[str]) -> str:
            return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"

        (head, *lines), notes = self._shown()
        table = (
            f"<table><thead>{row('th', head)}</thead><tbody>{''.join(row('td', it) for it in lines)}</tbody></table>"
        )
        return f"<div {NO_MATH}>{table}{''.join(f'<p>{escape(note)}</p>' for note in notes)}</div>"


def _unused(name: str, names: list[str]) -> str:
    return _unused(f"{name}_", names) if name in names else name


def _text(cell: object) -> str:
    if isinstance(cell, tuple):
        return f"[{', '.join(map(_text, cell))}]"
    if type(cell) is int and cell.bit_length() > 10_000:
        from decimal import Decimal

        return str(Decimal(cell))
    return str(cell)
