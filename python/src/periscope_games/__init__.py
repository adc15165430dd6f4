"""Battleship, Submarine and Identifier, with an exact reward for every move.

Start at `positions` and `score`, or at `gymnasium.make("periscope_games:Submarine-v0")`.
"""

from . import envs
from ._child import ChildError, InputError, PeriscopeError, find_binary
from ._positions import Grade, Position, analyze, grade, positions, score

__all__ = [
    "ChildError",
    "Grade",
    "InputError",
    "PeriscopeError",
    "Position",
    "analyze",
    "find_binary",
    "grade",
    "positions",
    "score",
]

envs.register()
