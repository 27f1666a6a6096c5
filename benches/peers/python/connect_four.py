"""`connect_four.py SIZE` prints whether Connect Four is a draw on a square board."""

import json
import sys
from collections.abc import Iterator

from alpha_beta import best_score

Columns = tuple[tuple[int, ...], ...]


def main() -> None:
    size = int(sys.argv[1])

    def has_four(columns: Columns, player: int) -> bool:
        def at(c: int, r: int) -> int:
            return columns[c][r] if 0 <= c < size and 0 <= r < len(columns[c]) else -1

        return any(
            all(at(c + i * dc, r + i * dr) == player for i in range(4))
            for c in range(size)
            for r in range(len(columns[c]))
            if columns[c][r] == player
            for dc, dr in [(0, 1), (1, 0), (1, 1), (1, -1)]
        )

    def moves(columns: Columns) -> Iterator[tuple[int, bool, Columns | None]]:
        stones = sum(map(len, columns))
        for c in range(size):
            if len(columns[c]) < size:
                after = (*columns[:c], (*columns[c], stones % 2), *columns[c + 1 :])
                won = has_four(after, stones % 2)
                yield int(won), False, None if won or stones + 1 == size * size else after

    empty: Columns = ((),) * size
    print(json.dumps(best_score(empty, moves, 1) == 0))


if __name__ == "__main__":
    main()
