import json

import pytest
from conftest import scripted_reply
from datasets import concatenate_datasets
from transformers import AutoTokenizer, LlamaConfig, LlamaForCausalLM
from trl import GRPOConfig, GRPOTrainer

import periscope_games as pg
from periscope_games.trl import dataset, reward


def test_each_form_of_completion_is_read():
    rows = concatenate_datasets([dataset(count=1), dataset(game="battleship", task="chances", count=1)])
    shot, chances = rows["position"]
    best = json.dumps(json.loads(shot)["best"][0])
    exact = json.dumps({"chances": json.loads(chances)["chances"]})
    assert reward([best, [{"role": "assistant", "content": exact}]], [shot, chances]) == [1, 1]
    unanswered = [[{"role": "assistant", "tool_calls": []}], [{"role": "tool", "content": best}]]
    assert reward(unanswered, [shot, shot]) == [0, 0]


def test_the_trainer_gets_each_scripted_replys_score(tmp_path):
    tokenizer = AutoTokenizer.from_pretrained("HuggingFaceTB/SmolLM2-135M-Instruct")
    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1}
    model = LlamaForCausalLM(LlamaConfig(vocab_size=len(tokenizer), **sizes))

    def scripted_rollouts(prompts, trainer):
        replies = [tokenizer.encode(scripted_reply(prompt[1]["content"])) for prompt in prompts]
        return {
            "prompt_ids": [tokenizer.encode(prompt[1]["content"]) for prompt in prompts],
            "completion_ids": replies,
            "logprobs": [[0.0] * len(reply) for reply in replies],
        }

    config = GRPOConfig(
        tmp_path, max_steps=1, per_device_train_batch_size=16, num_generations=2, logging_steps=1, bf16=False
    )
    trainer = GRPOTrainer(
        model, reward, config, dataset(count=8), processing_class=tokenizer, rollout_func=scripted_rollouts
    )
    trainer.train()
    scores = [pg.score(each, scripted_reply(each["messages"][1]["content"])) for each in pg.positions(count=8)]
    assert max(scores) > 0
    assert trainer.state.log_history[0]["reward"] == pytest.approx(sum(scores) / 8)
