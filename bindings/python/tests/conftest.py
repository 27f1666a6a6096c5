"""The tests use the package as it is installed, and the `whowins` command that comes with it."""

import subprocess
import sysconfig
from pathlib import Path

import pytest

import whowins

SCRIPT = Path(sysconfig.get_path("scripts"), "whowins")


@pytest.fixture
def command():
    def run(*arguments, stdin=None):
        return subprocess.run([SCRIPT, *arguments], input=stdin, capture_output=True, encoding="utf-8", check=False)

    return run


@pytest.fixture
def four():
    """The multiples of 4 lose, and the Grundy value is the remainder."""
    return whowins.Game("state pile = 20  move take(k in 1..3) { pile -= k }")


@pytest.fixture
def endless():
    """No method settles it, and its memory grows slowly."""
    return whowins.Game("state n = 1  move up(k in 1..2) { require sum(i * n % 7 for i in 0..5000) >= 0; n += k }")
