"""A dataset and a reward function for TRL's GRPOTrainer. examples/grpo.py uses both."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from datasets import Dataset

from ._positions import positions, score

# A conversation, or plain text if the caller has applied a chat template to the prompts.
Completion = str | Sequence[Mapping[str, Any]]


def dataset(**selection: Any) -> Dataset:
    """Returns the columns "prompt" and "position". The arguments are those of `positions`."""
    rows = []
    for position in positions(**selection):
        prompt = position.pop("messages")
        # As text, a position keeps its form when datasets of different games or tasks are joined.
        rows.append({"prompt": prompt, "position": json.dumps(position)})
    return Dataset.from_list(rows)


def reward(completions: Sequence[Completion], position: Sequence[str], **_: Any) -> list[float]:
    """Scores each completion from 0 to 1."""
    pairs = zip(position, completions, strict=True)
    return [score(json.loads(asked), _reply(completion)) for asked, completion in pairs]


def _reply(completion: Completion) -> str:
    if isinstance(completion, str):
        return completion
    # With tools, a completion may end in a call or in its result. Neither is an answer.
    last = completion[-1]
    return (last.get("content") or "") if last["role"] == "assistant" else ""
