"""Write a combinatorial game's rules in a few lines; get who wins, why, and whether your formula is right.

>>> import whowins
>>> game = whowins.Game("state pile = 20  move take(k in 1..3) { pile -= k }")
>>> game.outcome(pile=12)
'lose'
"""

from . import _magic, _native
from ._answers import Claim, Claims, Move, Pattern, Patterns, Solution
from ._documents import Plot, Proof
from ._errors import Diagnostic, Error, IncompleteWarning, LimitError, RulesError, RulesWarning
from ._game import Game, Options, load, shipped
from ._magic import load_ipython_extension
from ._table import Table
from ._values import Value

__all__ = [
    "Claim",
    "Claims",
    "Diagnostic",
    "Error",
    "Game",
    "IncompleteWarning",
    "LimitError",
    "Move",
    "Options",
    "Pattern",
    "Patterns",
    "Plot",
    "Proof",
    "RulesError",
    "RulesWarning",
    "Solution",
    "Table",
    "Value",
    "load",
    "load_ipython_extension",
    "shipped",
]
__version__: str = _native.VERSION

# Tracebacks and pickles then use the names that are public.
for _name in __all__:
    globals()[_name].__module__ = __name__

_magic.register_if_running()
