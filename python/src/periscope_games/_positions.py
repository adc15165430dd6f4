"""Positions to ask a model about, and the scores of its replies."""

import os
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, NotRequired, TypedDict

from ._child import InputError, call

Position = dict[str, Any]
Task = Literal["shot", "chances"]
Split = Literal["train", "test"]


class Grade(TypedDict):
    """What a reply earned. `skill` belongs to the task "shot"; `error` and `solved` to "chances"."""

    reward: float
    skill: NotRequired[float]
    error: NotRequired[float]
    solved: NotRequired[bool]
    # Why the answer was not accepted, and which rule it broke.
    rejected: NotRequired[str]
    mistake: NotRequired[str]


def positions(
    game: str | None = None,
    task: Task = "shot",
    split: Split = "train",
    seed: str | int = "1",
    count: int = 100,
    *,
    kind: str | Sequence[str] = (),
    level: int | Sequence[int] = (),
    boards: str | os.PathLike[str] | None = None,
    answer: Literal["json", "reason-first"] = "json",
    wording: Literal["benchmark", "live"] = "benchmark",
    prompt: Literal["plain", "open-cells", "hinted"] = "plain",
    locale: Literal["en", "ja"] = "en",
    rules: str = "",
    **parameters: Any,
) -> Iterator[Position]:
    """Yields the lines that `periscope positions` writes, as dicts. position["messages"] is the prompt.

    The arguments are that command's flags, and the game is Submarine unless its parameters imply another.
    `rules` is text that replaces the rule prompt.
    """
    selection = {
        "game": game,
        "parameters": parameters,
        "task": task,
        "split": split,
        "seed": str(seed),
        "count": count,
        "kind": [kind] if isinstance(kind, str) else list(kind),
        "level": list(level) if isinstance(level, Sequence) else [level],
        # The child process does not follow os.chdir.
        "boards": boards and os.path.abspath(boards),
        "answer": answer,
        "wording": wording,
        "prompt": prompt,
        "locale": locale,
        "rules": rules,
    }

    def page(after: int) -> list[Position]:
        found: list[Position] = call("positions", {"selection": selection, "after": after})
        return found

    def pages_from(latest: list[Position]) -> Iterator[Position]:
        while latest:
            last_id = latest[-1]["id"]
            yield from latest
            latest = page(last_id) if last_id < count else []

    # The first page is drawn now, so that a bad argument is refused where it is given.
    return pages_from(page(0))


def for_scoring(position: Mapping[str, Any]) -> Position:
    """Drops the messages, which are most of a position. Format 1 keeps them: only they name its fleet."""
    return dict(position) if position.get("format") == 1 else {**position, "messages": None}


def grade(position: Mapping[str, Any], reply: str) -> Grade:
    """Returns a reply's reward, with the figures that `periscope bench` reports for it."""
    if not isinstance(reply, str):
        raise InputError(f"reply is a {type(reply).__name__}: give the text that the model wrote")
    if not isinstance(position, Mapping):
        raise InputError(f"position is a {type(position).__name__}: give a dict from positions()")
    # A reply that was cut off may end in half of a surrogate pair, which UTF-8 cannot hold.
    reply = reply.encode(errors="ignore").decode()
    result: Grade = call("score", {"position": for_scoring(position), "reply": reply})
    return result


def score(position: Mapping[str, Any], reply: str) -> float:
    """Returns 1 for the best answer, more than 0 for any legal one, and 0 for an illegal or unreadable one."""
    return float(grade(position, reply)["reward"])


def analyze(board: str | Sequence[str], game: str = "submarine", **parameters: Any) -> dict[str, Any]:
    """Returns each cell's chance of holding a ship, as POST /v1/analysis does.

    `board` is rows of "." (unknown), "X" (hit), "o" (miss) and "#" (sunk). Other keyword arguments are
    that request's fields, such as `afloat` and `exact`.
    """
    analysis: dict[str, Any] = call("analyze", {"board": board, "game": game, **parameters})
    return analysis
