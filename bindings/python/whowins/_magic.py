"""The `%%game` cell of IPython and Jupyter."""

import sys
from typing import Any

from ._errors import RulesError
from ._game import Game


def load_ipython_extension(shell: Any) -> None:
    """For `%load_ext whowins`. Importing the package in a running shell does the same."""

    def game(line: str, cell: str) -> None:
        """Reads the cell as rules. `%%game nim` puts the game in the variable `nim`, and `%%game` in `game`."""
        from IPython.core.error import UsageError

        name = line.strip() or "game"
        if not name.isidentifier():
            raise UsageError(f"write %%game NAME, where NAME is a variable for the game, and not {name!r}")
        try:
            # The cell's first line is kept, so that messages count lines as the editor does.
            shell.user_ns[name] = Game(f"\n{cell}", name)
        except RulesError as error:
            # A traceback through IPython would bury the message.
            error._render_traceback_ = lambda told=error: [f"RulesError: {told}"]  # type: ignore[attr-defined]
            raise

    shell.register_magic_function(game, "cell")


def register_if_running() -> None:
    get_ipython = getattr(sys.modules.get("IPython"), "get_ipython", None)
    shell = get_ipython and get_ipython()
    if shell:
        load_ipython_extension(shell)
