#!/usr/bin/env bash
# Fetches small open chat models and serves them with Ollama on loopback, until
# Ctrl-C. Uses the ollama on PATH, or else installs one from conda-forge.
#
#   MODEL_REPO     Hugging Face repositories, each with one model.safetensors,
#                  with spaces between them
#   MODEL_DIR      where everything is kept
#   MODEL_PORT     not Ollama's usual port, so that both can run
#   MODEL_THREADS  0 lets Ollama choose
set -euo pipefail

read -r -a repos <<<"${MODEL_REPO:-HuggingFaceTB/SmolLM2-135M-Instruct}"
dir=${MODEL_DIR:-$(dirname "$0")/../.cache/model}
port=${MODEL_PORT:-11435}
threads=${MODEL_THREADS:-0}

mkdir -p "$dir"
dir=$(cd "$dir" && pwd)
url=http://127.0.0.1:$port

fail() {
  echo "local-model: $*" >&2
  exit 1
}

find_ollama() {
  PATH=$PATH:$dir/ollama/bin
  command -v ollama >/dev/null && return
  for installer in micromamba mamba conda; do
    if command -v "$installer" >/dev/null; then
      echo "Installing Ollama from conda-forge into $dir/ollama"
      "$installer" create -q -y -p "$dir/ollama" --override-channels -c conda-forge 'ollama=*=cpu*'
      return
    fi
  done
  fail "install Ollama, or micromamba so that this script can"
}

fetch_weights() {
  mkdir -p "$weights"
  for file in config.json tokenizer.json tokenizer_config.json special_tokens_map.json model.safetensors; do
    [ -s "$weights/$file" ] && continue
    echo "Fetching $repo/$file"
    curl -fL --retry 3 --progress-bar -o "$weights/$file.part" "https://huggingface.co/$repo/resolve/main/$file" ||
      fail "could not fetch $file from $repo"
    mv "$weights/$file.part" "$weights/$file"
  done
}

answers() { curl -fs --noproxy '*' -m 2 -o /dev/null "$url/v1/models"; }

start_server() {
  answers && fail "a server already answers on port $port: stop it, or set MODEL_PORT"
  # HOME keeps Ollama's files out of the user's own installation.
  HOME=$dir OLLAMA_MODELS=$dir/models OLLAMA_NO_CLOUD=1 OLLAMA_KEEP_ALIVE=-1 ollama serve >"$dir/server.log" 2>&1 &
  server=$!
  trap 'kill "$server" 2>/dev/null; wait "$server"' EXIT
  trap 'exit 0' INT TERM
  until answers; do
    kill -0 "$server" 2>/dev/null || fail "Ollama stopped: see $dir/server.log"
    sleep 0.2
  done
}

import_model() {
  local source=$name quantize=()
  if ! ollama show "$name" >/dev/null 2>&1; then
    echo "Converting $repo to 8 bits a weight"
    source=$weights quantize=(--quantize q8_0)
  fi
  # The template is ChatML, which the SmolLM2 and Qwen2.5 families are tuned on.
  cat >"$dir/Modelfile" <<END
FROM $source
TEMPLATE """{{ range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
"""
PARAMETER stop <|im_end|>
PARAMETER num_ctx 4096
PARAMETER num_thread $threads
END
  ollama create "$name" -f "$dir/Modelfile" ${quantize[@]+"${quantize[@]}"} >"$dir/import.log" 2>&1 ||
    fail "Ollama could not import the model: see $dir/import.log"
}

export OLLAMA_HOST=127.0.0.1:$port
find_ollama
start_server
for repo in "${repos[@]}"; do
  name=$(basename "$repo" | tr '[:upper:]' '[:lower:]')
  weights=$dir/$name
  fetch_weights
  import_model
done
cat <<END

$repo is ready. In another terminal:

  go run ./cmd/periscope check-llm --llm-base-url $url/v1 --llm-model $name
  go run ./cmd/periscope --llm-base-url $url/v1 --llm-model $name

Ctrl-C stops it.
END
wait "$server"
