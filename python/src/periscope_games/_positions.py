"""Positions to ask a model about, and the scores of its replies."""

from collections.abc import Sequence
from typing import Any

from ._child import call


def analyze(board: str | Sequence[str], game: str = "submarine", **parameters: Any) -> dict[str, Any]:
    """Returns each cell's chance of holding a ship, as POST /v1/analysis does.

    `board` is rows of "." (unknown), "X" (hit), "o" (miss) and "#" (sunk). Other keyword arguments are
    that request's fields, such as `afloat` and `exact`.
    """
    analysis: dict[str, Any] = call("analyze", {"board": board, "game": game, **parameters})
    return analysis
