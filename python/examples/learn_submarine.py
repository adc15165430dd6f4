"""Learns Submarine with numpy alone, under each reward, and prints the learning curves.

The policy scores each cell from the 5x5 square around it, with one hidden layer. It is trained by
one-step actor-critic. The critic is a table, indexed by the numbers of misses and hits.
"""

import argparse
import time
from typing import Any

import gymnasium
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Array = NDArray[Any]

GAME = "periscope_games:Submarine-v0"
GAMES_AT_ONCE = 64
TEST_GAMES = 2000
# The i-th game of a vector has seed + i, so this is far from every training game.
TEST_SEED = 1_000_000
FEATURES = 3 * 5 * 5
HIDDEN = 32
# Skill already judges a move by itself. A shot's -1 says nothing until later shots are counted too.
DISCOUNTS = {"skill": 0.0, "shots": 1.0}


def features(observations: Array) -> Array:
    """Returns, for each game and cell, which cells around it are misses, hits, or on the board."""
    planes = observations.copy()
    # Submarine announces no sinkings, so their plane is free to mark the board.
    planes[:, 2] = 1
    padded = np.pad(planes, ((0, 0), (0, 0), (2, 2), (2, 2)))
    squares = sliding_window_view(padded, (5, 5), axis=(2, 3))
    return squares.transpose(0, 2, 3, 1, 4, 5).reshape(len(planes), -1, FEATURES)


class Policy:
    def __init__(self, rng: np.random.Generator) -> None:
        self.weights = [rng.normal(0, 0.1, shape).astype(np.float32) for shape in ((FEATURES, HIDDEN), (HIDDEN,))]
        self.mean_squares = [np.ones_like(layer) for layer in self.weights]

    def logits(self, observations: Array, mask: Array) -> Array:
        self.inputs = features(observations)
        self.hidden = np.maximum(self.inputs @ self.weights[0], 0)
        return np.where(mask, self.hidden @ self.weights[1], -1e9)

    def ascend(self, slopes: Array, rate: float) -> None:
        """Takes an RMSProp step, given the objective's slope in each of the latest logits."""
        slopes = slopes.astype(np.float32).reshape(-1, 1)
        hidden = self.hidden.reshape(-1, HIDDEN)
        hidden_slopes = slopes * self.weights[1] * (hidden > 0)
        gradients = [self.inputs.reshape(-1, FEATURES).T @ hidden_slopes, hidden.T @ slopes[:, 0]]
        for layer, mean_square, gradient in zip(self.weights, self.mean_squares, gradients, strict=True):
            mean_square += 0.01 * (gradient**2 - mean_square)
            layer += rate * gradient / np.sqrt(mean_square + 1e-8)


def shots_on_fresh_boards(policy: Policy) -> Array:
    envs = gymnasium.make_vec(GAME, TEST_GAMES)
    observations, info = envs.reset(seed=TEST_SEED)
    shots = np.zeros(TEST_GAMES)
    while not shots.all():
        actions = policy.logits(observations, info["action_mask"]).argmax(axis=1)
        observations, _, terminated, _, info = envs.step(actions)
        shots = np.where(terminated & (shots == 0), info["shots"], shots)
    return shots


def misses_and_hits(observations: Array) -> tuple[Array, ...]:
    return tuple(observations[:, :2].sum(axis=(2, 3)).astype(int).T)


def train(reward: str, steps: int, seed: int) -> Policy:
    rng = np.random.default_rng(seed)
    policy = Policy(rng)
    values = np.zeros((37, 14))
    envs = gymnasium.make_vec(GAME, GAMES_AT_ONCE, reward=reward)
    observations, info = envs.reset(seed=seed * GAMES_AT_ONCE)
    playing = np.ones(GAMES_AT_ONCE, bool)
    updates = steps // GAMES_AT_ONCE
    reports = {updates // share for share in (64, 16, 4, 1)}

    for update in range(1, updates + 1):
        logits = policy.logits(observations, info["action_mask"])
        chances = np.exp(logits - logits.max(axis=1, keepdims=True))
        chances /= chances.sum(axis=1, keepdims=True)
        actions = (logits + rng.gumbel(size=logits.shape)).argmax(axis=1)

        before = misses_and_hits(observations)
        observations, rewards, terminated, _, info = envs.step(actions)
        future = DISCOUNTS[reward] * values[misses_and_hits(observations)] * ~terminated
        # The step after a game's end only resets it, and teaches nothing.
        advantages = (rewards + future - values[before]) * playing
        playing = ~terminated

        values[before] += 0.1 * advantages
        chosen = np.eye(logits.shape[1])[actions]
        scaled = advantages / (advantages.std() + 1e-8)
        policy.ascend(scaled[:, None] * (chosen - chances), rate=0.002 * (1 - update / updates))

        if update in reports:
            shots = shots_on_fresh_boards(policy)
            margin = 1.96 * shots.std() / np.sqrt(TEST_GAMES)
            print(f"{reward:6}{update * GAMES_AT_ONCE:10,} steps: {shots.mean():.1f} ± {margin:.1f} shots", flush=True)
    return policy


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=1_024_000, help="training steps under each reward")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    for reward in DISCOUNTS:
        train(reward, arguments.steps, arguments.seed)
    print(f"hunt needs 40.6. Python used {time.process_time():.0f} s of CPU.")


if __name__ == "__main__":
    main()
