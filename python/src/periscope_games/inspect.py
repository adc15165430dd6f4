"""The position test as an Inspect task: inspect eval periscope_games/positions --model ..."""

import json
from pathlib import Path
from typing import Any, Literal

from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageSystem, ChatMessageUser, Content, ContentImage, ContentText
from inspect_ai.scorer import Score, Scorer, Target, grouped, mean, scorer, stderr
from inspect_ai.solver import TaskState, generate, use_tools
from inspect_ai.tool import python as python_tool

from . import _positions
from ._child import InputError
from ._positions import Position

BoardForm = Literal["text", "image", "both"]


@task
def positions(board: BoardForm = "text", python: bool = False, file: str | None = None, **selection: Any) -> Task:
    """Asks the positions that `periscope bench --positions` asks, and scores the replies as it does.

    Args:
        board: How the board to shoot at is shown: "text", "image" or "both".
        python: Lets the model run Python, in Docker unless --sandbox names another sandbox.
        file: A file from `periscope positions`, to ask instead of drawn positions.
        selection: Arguments of `periscope_games.positions`. The split is "test" by default.
    """
    if board not in ("text", "image", "both"):
        raise InputError(f"board is {board!r}: use text, image or both")
    if file and selection:
        raise InputError(f"a file's positions are fixed: leave out {', '.join(selection)}")
    asked = _read(Path(file)) if file else list(_positions.positions(**{"split": "test", **selection}))
    return Task(
        dataset=[_sample(position, board) for position in asked],
        solver=[use_tools(python_tool(timeout=60)), generate()] if python else generate(),
        sandbox="docker" if python else None,
        scorer=chances() if asked[0].get("task") == "chances" else shot(),
    )


def _read(path: Path) -> list[Position]:
    # Given bytes, json also reads the byte order marks and the UTF-16 that PowerShell writes.
    data = path.read_bytes()
    lines = data.decode(json.detect_encoding(data)).split("\n")
    asked = [json.loads(line) for line in lines if line.strip()]
    if len({position.get("task") for position in asked}) != 1:
        raise InputError(f"{path} must hold positions, all of one task")
    return asked


def _sample(position: Position, board: BoardForm) -> Sample:
    system, user = (message["content"] for message in position["messages"])
    content = user if board == "text" else _with_image(user, position["board"], keep_rows=board == "both")
    return Sample(
        id=position["id"],
        input=[ChatMessageSystem(content=system), ChatMessageUser(content=content)],
        metadata=_positions.for_scoring(position),
    )


def _with_image(text: str, board: list[str], keep_rows: bool) -> list[Content]:
    # Inspect imports this module whenever it runs, also for those who have not installed Pillow.
    from ._image import data_url

    rows = "".join(f"row{y}: {row}\n" for y, row in enumerate(board))
    before, found, after = text.rpartition(rows)
    if not found:
        raise InputError("a position's messages do not show its board")
    return [
        ContentText(text=before + rows if keep_rows else before),
        ContentImage(image=data_url(board)),
        ContentText(text=after),
    ]


def _scorer(*figures: str) -> Scorer:
    async def score(state: TaskState, target: Target) -> Score:
        grade: dict[str, Any] = dict(_positions.grade(state.metadata, state.output.completion))
        grade["legal"] = "rejected" not in grade
        return Score(
            value={name: float(grade[name]) for name in figures},
            answer=state.output.completion,
            explanation=grade.get("mistake") or grade.get("rejected"),
        )

    return score


@scorer(
    metrics={"skill": [mean(), stderr(), grouped(mean(), "kind", all=False)], "reward": [mean()], "legal": [mean()]}
)
def shot() -> Scorer:
    return _scorer("skill", "reward", "legal")


@scorer(
    metrics={
        "error": [mean(), stderr(), grouped(mean(), "level", all=False, name_template="level {group_name}")],
        "solved": [mean()],
        "reward": [mean()],
        "legal": [mean()],
    }
)
def chances() -> Scorer:
    return _scorer("error", "solved", "reward", "legal")
