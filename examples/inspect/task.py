"""Periscope's position test as an inspect_ai task, on a file from `periscope positions`."""

import json
import re
from typing import Any

from inspect_ai import Task, task
from inspect_ai.dataset import Sample, json_dataset
from inspect_ai.model import ChatMessageSystem, ChatMessageUser
from inspect_ai.scorer import Score, Scorer, Target, grouped, mean, scorer, stderr
from inspect_ai.solver import TaskState, generate


def to_sample(position: dict[str, Any]) -> Sample:
    system, user = (message["content"] for message in position["messages"])
    return Sample(
        id=position["id"],
        input=[ChatMessageSystem(content=system), ChatMessageUser(content=user)],
        metadata={key: position.get(key) for key in ("kind", "rewards", "worst", "solution")},
    )


def last_answer(reply: str) -> dict[str, Any]:
    """Returns the last JSON object that names a cell or a guess, or an empty one."""
    for text in reversed(re.findall(r"\{[^{}]*\}", reply)):
        try:
            found: dict[str, Any] = json.loads(text)
        except ValueError:
            continue
        if "guess" in found or type(found.get("x")) is type(found.get("y")) is int:
            return found
    return {}


def reward(position: dict[str, Any], answer: dict[str, Any]) -> float:
    if "guess" in answer:
        right = position["solution"] and answer["guess"] == position["solution"]
        return 100.0 if right else float(position["worst"])
    rewards, x, y = position["rewards"], answer.get("x", -1), answer.get("y", -1)
    if 0 <= y < len(rewards) and 0 <= x < len(rewards[y]) and rewards[y][x] is not None:
        return float(rewards[y][x])
    return float(position["worst"])


@scorer(metrics=[mean(), stderr(), grouped(mean(), "kind", all=False)])
def skill() -> Scorer:
    async def score(state: TaskState, target: Target) -> Score:
        answer = last_answer(state.output.completion)
        return Score(value=reward(state.metadata, answer), answer=json.dumps(answer))

    return score


@task
def periscope(file: str = "positions.jsonl") -> Task:
    return Task(dataset=json_dataset(file, to_sample), solver=generate(), scorer=skill())
