#!/usr/bin/env bash
# Fetches geckodriver, which `npm run test:firefox` needs, into .cache/firefox, unless it is there or on the PATH.
set -euo pipefail
cd "$(dirname "$0")/.."
folder=$PWD/.cache/firefox

if command -v geckodriver >/dev/null || [ -x "$folder/bin/geckodriver" ]; then exit; fi
if ! command -v micromamba >/dev/null; then
  echo 'The test needs geckodriver. Install it, or install micromamba so that this script can, and run this again.' >&2
  exit 1
fi
micromamba create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge 'geckodriver=0.37'
