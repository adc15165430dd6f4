"""A bot for all three games: it fires beside its hits, and otherwise at random."""

import json
import random
import sys
from collections.abc import Callable
from typing import Any

Json = dict[str, Any]


def move(request: Json) -> Json:
    board: list[str] = request["opponent_board"]
    cells = {(x, y): mark for y, row in enumerate(board) for x, mark in enumerate(row)}
    hits = {cell for cell, mark in cells.items() if mark == "X"}
    untried = [cell for cell, mark in cells.items() if mark == "."]
    rng = random.Random(request["seed"])

    # Identifier ends with a guess. This bot waits until it has found every ship cell.
    missing = request["ship_cells"] - len(hits)
    if request["game"] == "identifier" and (missing <= 0 or request["must_guess"]):
        ships = hits | set(rng.sample(untried, min(max(missing, 0), len(untried))))
        columns, rows = range(request["width"]), range(request["height"])
        return {"guess": ["".join("#" if (x, y) in ships else "." for x in columns) for y in rows]}

    beside = [(x, y) for x, y in untried if hits & {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}]
    x, y = rng.choice(beside or untried)
    return {"x": x, "y": y}


def chances(request: Json) -> Json:
    """A rough guess for the benchmark's test of chances: each hit beside a cell makes it likelier."""
    board: list[str] = request["opponent_board"]
    hits = {(x, y) for y, row in enumerate(board) for x, mark in enumerate(row) if mark == "X"}
    asked = [(cell["x"], cell["y"]) for cell in request["cells"]]
    beside = [len(hits & {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}) for x, y in asked]
    return {"chances": [min(0.9, 0.2 + 0.3 * count) for count in beside]}


answers: dict[str, Callable[[Json], Json]] = {
    "place": lambda _: {"random": True},
    "move": move,
    "chances": chances,
}
for line in sys.stdin:
    request: Json = json.loads(line)
    print(json.dumps(answers[request["ask"]](request)), flush=True)
