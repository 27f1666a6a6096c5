"""Alpha-beta search that remembers bounds, for the scripts whose games have draws or points."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

Position = TypeVar("Position", bound=Hashable)


def best_score(
    start: Position, moves: Callable[[Position], Iterable[tuple[int, bool, Position | None]]], most: int
) -> int:
    """The mover's points less the other's, which lie within `most` of 0.

    A move is its points, whether the mover goes again, and where it leads: None if it ends the game.
    """
    bounds: dict[Position, tuple[int, int]] = {}

    def search(position: Position, alpha: int, beta: int) -> int:
        low, high = bounds.get(position, (-most, most))
        if low >= beta or low == high:
            return low
        if high <= alpha:
            return high
        alpha, beta = max(alpha, low), min(beta, high)
        best = -most
        for points, again, after in moves(position):
            floor = max(alpha, best)
            if after is None:
                score = points
            elif again:
                score = points + search(after, floor - points, beta - points)
            else:
                score = points - search(after, points - beta, points - floor)
            best = max(best, score)
            if best >= beta:
                break
        bounds[position] = (best if best > alpha else low, best if best < beta else high)
        return best

    return search(start, -most, most)
