"""`kalah.py PITS` prints the first player's margin in Kalah with three seeds in each pit."""

import sys
from collections.abc import Iterator

from alpha_beta import best_score

# The mover's pits, and then the other player's.
Pits = tuple[int, ...]


def main() -> None:
    n = int(sys.argv[1])

    def moves(pits: Pits) -> Iterator[tuple[int, bool, Pits | None]]:
        for first in range(n):
            if pits[first] == 0:
                continue
            ring = [*pits[:n], 0, *pits[n:]]
            ring[first] = 0
            for step in range(1, pits[first] + 1):
                ring[(first + step) % len(ring)] += 1
            last = (first + pits[first]) % len(ring)
            if last < n and ring[last] == 1 and ring[2 * n - last] > 0:
                ring[n] += 1 + ring[2 * n - last]
                ring[last] = ring[2 * n - last] = 0
            own, other = ring[:n], ring[n + 1 :]
            if not any(own) or not any(other):
                yield ring[n] + sum(own) - sum(other), False, None
            else:
                yield ring[n], last == n, tuple(own + other if last == n else other + own)

    print(best_score((3,) * 2 * n, moves, 6 * n))


if __name__ == "__main__":
    main()
