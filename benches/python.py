"""Times the Python package, beside the command line on the same work. Run it where the package is installed."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from statistics import median

import pandas as pd

import whowins

RUNS = 7
QUESTIONS = 20_000


def seconds(work: Callable[[], object]) -> float:
    def once() -> float:
        began = time.perf_counter()
        work()
        return time.perf_counter() - began

    return median(once() for _ in range(RUNS))


def million_rows() -> pd.DataFrame:
    return whowins.load("one-stone").table(x=range(1000), y=range(1000)).to_pandas()


def million_rows_as_csv() -> None:
    table = ["table", "one-stone", "x=0..999", "y=0..999", "--format", "csv", "--output", os.devnull]
    subprocess.run([sys.executable, "-m", "whowins", *table], check=True)


def main() -> None:
    frame, csv = seconds(million_rows), seconds(million_rows_as_csv)
    print(f"a million rows, solved and in pandas: {frame:.2f} s, {frame / csv:.2f} times the command's CSV")
    wythoff, multiplier, nim = (whowins.load(name) for name in ("one-stone", "multiplier", "nim"))
    questions: dict[str, Callable[[int], object]] = {
        "one-stone, the same position": lambda _: wythoff.outcome(x=300, y=485),
        "one-stone, solved positions": lambda n: wythoff.outcome(x=n % 300, y=n % 485),
        "multiplier, with a param": lambda n: multiplier.outcome(m=3, steps=2 + n % 1000),
        "nim, with a list": lambda n: nim.outcome(piles=[n % 7, n % 50, n % 99]),
        "one-stone, by eval": lambda _: wythoff.eval("wins(x = 300, y = 485)"),
    }
    for name, ask in questions.items():

        def ask_all(ask: Callable[[int], object] = ask) -> None:
            for n in range(QUESTIONS):
                ask(n)

        print(f"a repeated question, {name}: {seconds(ask_all) / QUESTIONS * 1e6:.1f} µs")


if __name__ == "__main__":
    main()
