"""Takes a few GRPO steps on a small model. It shows the wiring, and is far too short to teach anything."""

import argparse

import torch
from trl import GRPOConfig, GRPOTrainer

from periscope_games.trl import dataset, reward

# The full rules would be most of each prompt, and so most of the time on a CPU.
RULES = "You are playing Battleship."
# A model this small needs to be shown the form of an answer.
EXAMPLE = [
    {"role": "user", "content": 'Shoot a cell. Answer with JSON only: {"x":<column>,"y":<row>}'},
    {"role": "assistant", "content": '{"x":2,"y":5}'},
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--steps", type=int, default=3)
    parser.add_argument("--out", default="runs/grpo")
    arguments = parser.parse_args()

    config = GRPOConfig(
        output_dir=arguments.out,
        max_steps=arguments.steps,
        per_device_train_batch_size=4,
        num_generations=4,
        max_completion_length=16,
        gradient_checkpointing=False,
        save_strategy="no",
        logging_steps=1,
        log_completions=True,
        bf16=torch.cuda.is_available(),
    )
    positions = dataset(game="submarine", task="shot", count=100, rules=RULES)
    positions = positions.map(lambda row: {"prompt": [row["prompt"][0], *EXAMPLE, row["prompt"][1]]})
    trainer = GRPOTrainer(arguments.model, reward_funcs=reward, args=config, train_dataset=positions)
    trainer.train()


if __name__ == "__main__":
    main()
