"""`four_in_a_line.py SIZE` prints whether four in a line is a draw on a square board."""

import json
import sys
from collections.abc import Iterator

from alpha_beta import best_score

Board = tuple[int, ...]


def main() -> None:
    size = int(sys.argv[1])
    lines = [
        [(r + i * dr) * size + c + i * dc for i in range(4)]
        for r in range(size)
        for c in range(size)
        for dr, dc in [(0, 1), (1, 0), (1, 1), (1, -1)]
        if r + 3 * dr < size and 0 <= c + 3 * dc < size
    ]

    def moves(board: Board) -> Iterator[tuple[int, bool, Board | None]]:
        player = 1 if board.count(1) == board.count(2) else 2
        for cell in range(size * size):
            if board[cell] == 0:
                after = (*board[:cell], player, *board[cell + 1 :])
                won = any(all(after[c] == player for c in line) for line in lines if cell in line)
                yield int(won), False, None if won or 0 not in after else after

    print(json.dumps(best_score((0,) * size**2, moves, 1) == 0))


if __name__ == "__main__":
    main()
