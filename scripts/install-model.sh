#!/usr/bin/env bash
# Fetches what `npm run test:model` needs into .cache/model: Ollama, unless it is on the PATH, and a small instruct
# model. What is there already is not fetched again. It needs curl, and either Ollama or micromamba.
set -euo pipefail
cd "$(dirname "$0")/.."
folder=$PWD/.cache/model
model=HuggingFaceTB/SmolLM2-135M-Instruct

if ! command -v ollama >/dev/null && [ ! -x "$folder/ollama/bin/ollama" ]; then
  if ! command -v micromamba >/dev/null; then
    echo 'The test needs Ollama. Install it, or install micromamba so that this script can, and run this again.' >&2
    exit 1
  fi
  micromamba create --yes --quiet --prefix "$folder/ollama" --override-channels --channel conda-forge 'ollama=0.24.*=cpu*'
fi

mkdir -p "$folder/weights"
for file in config.json generation_config.json special_tokens_map.json tokenizer.json tokenizer_config.json model.safetensors; do
  [ -f "$folder/weights/$file" ] && continue
  curl --fail --silent --show-error --location --retry 3 --output "$folder/partial" "https://huggingface.co/$model/resolve/main/$file"
  mv "$folder/partial" "$folder/weights/$file"
done
