"""`cram.py SIZE` prints whether the first player wins Cram on a square board."""

import functools
import json
import sys


def main() -> None:
    size = int(sys.argv[1])
    cells = range(size * size)
    dominoes = [1 << cell | 1 << (cell + 1) for cell in cells if (cell + 1) % size]
    dominoes += [1 << cell | 1 << (cell + size) for cell in cells if cell + size in cells]

    @functools.cache
    def wins(covered: int) -> bool:
        return any(not covered & domino and not wins(covered | domino) for domino in dominoes)

    print(json.dumps(wins(0)))


if __name__ == "__main__":
    main()
