# Every key. Later releases must still read this file.
models:
  local: &local
    base_url: http://127.0.0.1:11434/v1/
    model: some-small-model
  local-hinted:
    <<: *local
    prompt: Hinted
    locale: ja
    rules_file: rules.txt
    temperature: 0
    tries: 2
    timeout: 5m
  hosted:
    model: some-large-model
    api_key_env: OTHER_KEY
    max_tokens: 4000
    reasoning_effort: low
    extra: {top_p: 0.9, provider: {order: [a, b]}}
    concurrency: 8
    price_per_million: {input: 1.25, output: 10}
