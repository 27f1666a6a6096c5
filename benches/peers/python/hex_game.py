"""`hex_game.py SIZE` prints whether the first player wins Hex."""

import functools
import json
import sys

STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, -1), (-1, 1)]


def main() -> None:
    n = int(sys.argv[1])

    def connects(board: tuple[int, ...], player: int) -> bool:
        edge = [(0, i) if player == 1 else (i, 0) for i in range(n)]
        stack = [(r, c) for r, c in edge if board[r * n + c] == player]
        seen = set(stack)
        while stack:
            r, c = stack.pop()
            if (r if player == 1 else c) == n - 1:
                return True
            for dr, dc in STEPS:
                a, b = r + dr, c + dc
                if 0 <= a < n and 0 <= b < n and board[a * n + b] == player and (a, b) not in seen:
                    seen.add((a, b))
                    stack.append((a, b))
        return False

    @functools.cache
    def wins(board: tuple[int, ...], player: int) -> bool:
        return not connects(board, 3 - player) and any(
            not wins((*board[:cell], player, *board[cell + 1 :]), 3 - player)
            for cell in range(n * n)
            if board[cell] == 0
        )

    print(json.dumps(wins((0,) * n**2, 1)))


if __name__ == "__main__":
    main()
