"""`cutting.py SIZE` prints whether the first player wins the cutting game on a square sheet."""

import functools
import itertools
import json
import sys


@functools.cache
def grundy(width: int, height: int) -> int:
    values = {grundy(k, height) ^ grundy(width - k, height) for k in range(2, width - 1)}
    values |= {grundy(width, k) ^ grundy(width, height - k) for k in range(2, height - 1)}
    return next(value for value in itertools.count() if value not in values)


if __name__ == "__main__":
    sys.setrecursionlimit(10_000)
    size = int(sys.argv[1])
    print(json.dumps(grundy(size, size) != 0))
