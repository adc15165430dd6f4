# The models that local-model.sh serves, given both in MODEL_REPO.
models:
  360m: &local
    base_url: http://127.0.0.1:11435/v1
    model: smollm2-360m-instruct
    max_tokens: 100 # An answer takes under 40, and a small model may never end a number.
    tries: 1 # In whole games, retries would more than double the time on a CPU.
    concurrency: 1
    timeout: 20m
  1.7b:
    <<: *local
    model: smollm2-1.7b-instruct
