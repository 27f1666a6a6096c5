"""Python's values as the rule language writes them."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Iterable, Mapping
from collections.abc import Set as AbstractSet
from math import isnan
from typing import Any, SupportsIndex, TypeAlias

Setting: TypeAlias = "SupportsIndex | str | Iterable[Any]"
"""An integer, a truth value, a list of those, or the text of an expression."""

Positions: TypeAlias = "str | os.PathLike[str] | Iterable[Any]"
"""The path of a CSV or JSON Lines file, a pandas DataFrame, or a dict for each position."""

_LONGEST_TEXT = 1_000_000


def settings(overrides: Mapping[str, Setting]) -> list[tuple[str, str]]:
    texts = [(name, _written(name, value)) for name, value in overrides.items()]
    if "[" in "".join(overrides):
        # Setting a list forgets what was set of its items before, so it must come first.
        def place(name: str) -> int:
            return len(name) if any(other.startswith(f"{name}[") for other in overrides) else sys.maxsize

        texts.sort(key=lambda setting: place(setting[0]))
    return texts


def _written(name: str, value: object) -> str:
    if isinstance(value, str) or type(value) is int:
        return str(value)
    if isinstance(value, range) and value.step == 1:
        return f"{value.start}..{value.stop - 1}"
    plain = _plain(value)
    if isinstance(plain, int):
        return str(plain).lower()
    if isinstance(plain, float) and plain.is_integer() and abs(plain) < 1e15:
        return str(int(plain))
    if not isinstance(plain, list):
        raise TypeError(f"{name}={value!r}: give an integer, a truth value, a list, a range or an expression as text")
    # A long list of evenly spaced integers would be too much text.
    if len(plain) > 1000 and all(type(item) is int for item in plain):
        first, step = plain[0], plain[1] - plain[0]
        if step and plain == list(range(first, first + step * len(plain), step)):
            return f"[{first} + {step} * nth_item for nth_item in 0..{len(plain) - 1}]"
    text = ", ".join(f"({item})" if isinstance(item, str) else _written(name, item) for item in plain)
    if len(text) > _LONGEST_TEXT:
        raise ValueError(f"{name} is given too long a list; for many positions, use table(positions=…)")
    return f"[{text}]"


def _plain(value: object) -> object:
    """Without NumPy's types, and with a list for whatever has items in an order."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if hasattr(value, "__index__"):
        return value if isinstance(value, bool) else value.__index__()
    if isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping):
        return sorted(value) if isinstance(value, AbstractSet) else list(value)
    return value


def positions_file(positions: Positions) -> tuple[str, bytes]:
    """Its name for messages, and its bytes. In a list of rows, line 1 is the first."""
    if isinstance(positions, str | os.PathLike):
        with open(positions, "rb") as file:
            return os.fspath(positions), file.read()
    rows: Any = positions
    if hasattr(rows, "to_dict") and hasattr(rows, "columns"):
        levels = [name for name in rows.index.names if name is not None and name not in rows.columns]
        if len(set(rows.columns)) < len(rows.columns):
            raise ValueError("two columns of the positions have the same name; keep one of them")
        rows = (rows.reset_index(levels) if levels else rows).to_dict("records")

    def encodable(value: object) -> object:
        plain = _plain(value)
        return str(value) if plain is value else plain

    encode = json.JSONEncoder(default=encodable).encode
    lines = []
    for row in rows:
        if not isinstance(row, Mapping):
            raise TypeError(f"a position is a dict of names and values, such as {{'pile': 7}}, and not {row!r}")
        lines.append(encode({name: None if isinstance(it, float) and isnan(it) else it for name, it in row.items()}))
    return "the positions", ("\n".join(lines) or "[]").encode()
