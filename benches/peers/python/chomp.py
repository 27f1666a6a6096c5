"""`chomp.py WIDTH` prints whether the first player wins Chomp on eight rows."""

import functools
import json
import sys


@functools.cache
def wins(rows: tuple[int, ...]) -> bool:
    return any(
        not wins(rows[:i] + tuple(min(row, j) for row in rows[i:] if j > 0))
        for i in range(len(rows))
        for j in range(rows[i])
        if i > 0 or j > 0
    )


if __name__ == "__main__":
    print(json.dumps(wins((int(sys.argv[1]),) * 8)))
