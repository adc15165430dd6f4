# The models that local-model.sh serves, given both in MODEL_REPO.
models:
  135m: &local
    base_url: http://127.0.0.1:11435/v1
    model: smollm2-135m-instruct
    tries: 1 # In whole games, retries would more than double the time on a CPU.
    concurrency: 1
    timeout: 20m
  360m:
    <<: *local
    model: smollm2-360m-instruct
  360m-hinted:
    <<: *local
    model: smollm2-360m-instruct
    prompt: hinted
