"""Measures random steps a second beside TextArena's Battleship, and replies scored a second.

CPU time includes the child process's. Contenders take turns, so that a busy machine slows them alike.
"""

import argparse
import random
import time
from collections.abc import Callable, Iterator
from typing import Literal

import gymnasium
import numpy as np
import psutil
import textarena

import periscope_games as pg

# A contender yields the number of steps that it has just taken.
Contender = Iterator[int]


def textarena_steps() -> Contender:
    cells = [f"[{row}{column}]" for row in "ABCDEFGHIJ" for column in range(10)]
    while True:
        env = textarena.make("Battleship-v0-standard-raw")
        env.reset(num_players=2)
        orders = [random.sample(cells, len(cells)) for _ in range(2)]
        done = False
        while not done:
            player, _ = env.get_observation()
            done, _ = env.step(orders[player].pop())
            yield 1


def single_steps(game: str, reward: str) -> Contender:
    env = gymnasium.make(f"periscope_games:{game}-v0", reward=reward)
    while True:
        _, info = env.reset()
        cells = len(info["action_mask"])
        for action in random.sample(range(cells), cells):
            _, _, terminated, _, _ = env.step(action)
            yield 1
            if terminated:
                break


def vector_steps(game: str, reward: str) -> Contender:
    envs = gymnasium.make_vec(f"periscope_games:{game}-v0", num_envs=64, reward=reward)
    rng = np.random.default_rng()
    _, info = envs.reset()
    while True:
        mask = info["action_mask"]
        *_, info = envs.step((rng.random(mask.shape) * mask).argmax(axis=1))
        # A step that only resets a game is not counted.
        yield int(np.count_nonzero(info["shots"]))


def scores(game: str, task: Literal["shot", "chances"], reply: str) -> Contender:
    positions = list(pg.positions(game=game, task=task, count=30))
    while True:
        for position in positions:
            pg.score(position, reply)
            yield 1


def cpu_clock() -> Callable[[], float]:
    pg.analyze(["......."] * 7)
    [child] = psutil.Process().children()
    return lambda: time.process_time() + child.cpu_times().user + child.cpu_times().system


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=10, help="half-second turns for each contender")
    rounds = parser.parse_args().rounds
    contenders = {
        "TextArena Battleship": textarena_steps(),
        "Submarine, skill": single_steps("Submarine", "skill"),
        "Battleship, shots": single_steps("Battleship", "shots"),
        "64 x Submarine, skill": vector_steps("Submarine", "skill"),
        "64 x Battleship, shots": vector_steps("Battleship", "shots"),
        "score, Battleship shot": scores("battleship", "shot", 'The middle looks best. {"x":4,"y":5}'),
        "score, Battleship chances": scores("battleship", "chances", '{"chances":[0.5,0.25,0.1,0.8]}'),
    }
    cpu_time = cpu_clock()
    # Each row is the steps, the seconds of CPU, and the seconds on the clock.
    totals = np.zeros((len(contenders), 3))
    for contender in contenders.values():
        next(contender)
    for _ in range(rounds):
        for total, contender in zip(totals, contenders.values(), strict=True):
            steps = 0
            cpu_start = cpu_time()
            start = time.perf_counter()
            while time.perf_counter() - start < 0.5:
                steps += next(contender)
            total += (steps, cpu_time() - cpu_start, time.perf_counter() - start)

    rates = totals[:, :1] / totals[:, 1:]
    print(f"{'':26}{'per CPU second':>16}{'ratio':>7}{'per second':>14}{'ratio':>7}")
    for name, rate, ratio in zip(contenders, rates, rates / rates[0], strict=True):
        print(f"{name:26}{rate[0]:16,.0f}{ratio[0]:7.2f}{rate[1]:14,.0f}{ratio[1]:7.2f}")


if __name__ == "__main__":
    main()
