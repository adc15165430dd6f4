import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

import periscope_games as pg
from periscope_games.envs import board_rows as rows

SMALL = {
    "Submarine": {},
    "Battleship": {"width": 6, "height": 5, "ships": [3, 2, 1], "touching": False},
    "Identifier": {"width": 5, "height": 4, "config": "1*3,1*2", "fleet": "standard"},
}
every_game = pytest.mark.parametrize("game", SMALL)
every_reward = pytest.mark.parametrize("reward", ["shots", "skill"])


def make(game="Submarine", **options):
    return gymnasium.make(f"periscope_games:{game}-v0", **SMALL[game], **options)


def sweep(env, first=0):
    """Shoots in reading order until the end, and returns every step."""
    steps = [env.step(first)]
    while not steps[-1][2]:
        steps.append(env.step(first + len(steps)))
    return steps


@every_game
@every_reward
def test_gymnasiums_checker_passes(game, reward):
    check_env(make(game, reward=reward).unwrapped)


@every_game
def test_the_default_parameters_play(game):
    env = gymnasium.make(f"periscope_games:{game}-v0")
    env.reset(seed=1)
    assert env.step(0)[1] == -1


@every_game
def test_skill_follows_from_the_analysis(game):
    env = make(game, reward="skill")
    env.action_space.seed(1)
    observation, info = env.reset(seed=1)
    terminated = False
    while not terminated:
        analysis = pg.analyze(rows(observation), game=game, **SMALL[game])
        worth = chance = np.ravel(analysis["probabilities"])
        if game == "Identifier":
            worth = -sum(p * np.log2(np.maximum(p, 1e-300)) for p in (chance, 1 - chance))
        choices = worth[info["action_mask"] == 1]
        action = env.action_space.sample(info["action_mask"])
        observation, reward, terminated, _, info = env.step(action)
        stake = choices.max() - choices.mean()
        assert reward == pytest.approx(100 * (worth[action] - choices.mean()) / stake if stake > 1e-12 else 100)
        assert not info["estimated"]
    assert pg.analyze(rows(observation), game=game, **SMALL[game])["solution"]


def test_the_array_the_mask_and_the_text_show_one_board():
    env = make("Battleship", render_mode="ansi")
    env.reset(seed=1)
    steps = sweep(env)
    for action, (observation, reward, _, _, info) in enumerate(steps):
        board = rows(observation)
        assert board[action // 6][action % 6] != "."
        assert info["action_mask"].tolist() == [mark == "." for mark in "".join(board)]
        assert "\n".join(f"row{y}: {row}" for y, row in enumerate(board)) in info["text"]
        assert (reward, info["shots"]) == (-1, action + 1)
    assert observation[2].sum() == 6
    assert env.render() == info["text"]
    assert env.unwrapped.action_masks().tolist() == info["action_mask"].tolist()


@every_game
@every_reward
def test_boards_that_answer_alike_look_alike(game, reward):
    env = make(game, reward=reward)
    first_seen = {}
    for seed in range(20):
        start = env.reset(seed=seed)
        step = env.step(0)
        assert data_equivalence(first_seen.setdefault(step[0].tobytes(), (start, step)), (start, step))
    assert len(first_seen) <= 3


def test_a_seed_fixes_the_boards_that_follow():
    def boards(seed):
        env = make()
        return [(env.reset(seed=given), "".join(rows(sweep(env)[-1][0])))[1] for given in (seed, None, None)]

    assert boards(1) == boards(1)
    assert len({*boards(1), *boards(2)}) == 6


@every_game
@every_reward
@pytest.mark.parametrize("illegal", [0, -1, 225, 256, 10**30])
def test_an_illegal_action_is_worse_than_any_legal_one(game, reward, illegal):
    env = make(game, reward=reward)
    env.reset(seed=1)
    before, *_ = env.step(0)
    legal = [copy.deepcopy(env).step(action)[1] for action in range(1, env.action_space.n)]
    after, penalty, terminated, truncated, info = env.step(illegal)
    assert penalty < min(legal)
    assert info["illegal"] and not terminated and not truncated
    assert (after == before).all()


def test_illegal_actions_end_an_episode_at_a_loss():
    env = make()
    env.reset(seed=1)
    steps = [env.step(-1) for _ in range(49)]
    assert [step[3] for step in steps] == [False] * 48 + [True]
    assert sum(step[1] for step in steps) < -49
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


def test_a_pickled_environment_plays_on():
    env = make(reward="skill")
    env.reset(seed=1)
    env.step(0)
    twin = pickle.loads(pickle.dumps(env))
    assert data_equivalence(sweep(env, 1), sweep(twin, 1))


@every_game
@every_reward
def test_the_vector_form_plays_as_gymnasiums_own(game, reward):
    native, plain = (
        gymnasium.make_vec(f"periscope_games:{game}-v0", 3, mode, reward=reward, **SMALL[game])
        for mode in (None, "sync")
    )
    assert isinstance(native, pg.envs.PeriscopeVectorEnv)
    assert data_equivalence(native.reset(seed=5), plain.reset(seed=5))
    native.action_space.seed(1)
    endings = 0
    for _ in range(120):
        actions = native.action_space.sample()
        step = native.step(actions)
        assert data_equivalence(step, plain.step(actions))
        endings += np.sum(step[2] | step[3])
    assert endings >= 3
    some = np.array([True, False, True])
    assert (native.reset(options={"reset_mask": some})[0] == plain.reset(options={"reset_mask": some})[0]).all()


@pytest.mark.parametrize(
    ("game", "options", "words"),
    [
        ("Submarine", {"reward": "hits"}, "choose shots or skill"),
        ("Submarine", {"width": 9}, "width"),
        ("Submarine", {"mode": "solo"}, "choose duel or single"),
        ("Battleship", {"widht": 9}, "widht"),
        ("Battleship", {"width": 99}, "5 to 15"),
        ("Battleship", {"ships": "5,4"}, "ships"),
        ("Identifier", {"mode": "puzzle"}, "no queries"),
    ],
)
def test_a_bad_setting_is_refused_at_once(game, options, words):
    with pytest.raises(pg.InputError, match=words):
        gymnasium.make(f"periscope_games:{game}-v0", **options)


def test_an_action_must_be_an_integer():
    env = make()
    env.reset()
    with pytest.raises(TypeError):
        env.step(1.5)
    envs = gymnasium.make_vec("periscope_games:Submarine-v0", 2)
    envs.reset()
    with pytest.raises(pg.InputError, match="2 integers"):
        envs.step(np.array([1, 2, 3]))
