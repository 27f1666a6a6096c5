"""Python's values as the rule language writes them."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping
from collections.abc import Set as AbstractSet
from typing import Any, SupportsIndex, TypeAlias, cast

Setting: TypeAlias = "SupportsIndex | str | Iterable[Any]"
"""An integer, a truth value, a list of those, or the text of an expression."""

Positions: TypeAlias = "str | os.PathLike[str] | Iterable[Any]"
"""The path of a CSV or JSON Lines file, a pandas DataFrame, or a dict for each position."""


def settings(overrides: Mapping[str, Setting]) -> list[tuple[str, str]]:
    return [(name, str(value) if type(value) is int else _written(name, value)) for name, value in overrides.items()]


def _written(name: str, value: object) -> str:
    if isinstance(value, str):
        return value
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
    return f"[{', '.join(f'({_written(name, it)})' if isinstance(it, str) else _written(name, it) for it in plain)}]"


def _plain(value: object) -> object:
    """Without NumPy's types, and with a list for whatever has items in an order."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, SupportsIndex):
        return value if isinstance(value, bool) else value.__index__()
    if isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping):
        return sorted(value) if isinstance(value, AbstractSet) else list(value)
    return value


def positions_file(positions: Positions) -> tuple[str, bytes]:
    """Its name for messages, and its bytes. In a list of rows, line 1 is the first."""
    if isinstance(positions, str | os.PathLike):
        with open(positions, "rb") as file:
            return os.fspath(positions), file.read()
    is_frame = hasattr(positions, "to_dict") and hasattr(positions, "columns")
    rows = cast(Any, positions).to_dict("records") if is_frame else positions

    def encodable(value: object) -> object:
        plain = _plain(value)
        return str(value) if plain is value else plain

    encode = json.JSONEncoder(default=encodable).encode
    lines = []
    for row in rows:
        if not isinstance(row, Mapping):
            raise TypeError(f"a position is a dict of names and values, such as {{'pile': 7}}, and not {row!r}")
        lines.append(encode(dict(row)))
    return "the positions", ("\n".join(lines) or "[]").encode()
