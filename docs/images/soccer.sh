#!/usr/bin/env bash
# The kick-off of three against three, from the ball camera.
set -euo pipefail
cd "$(dirname "$0")"
../../build/carom sim soccer --players bot:hard,bot:hard,bot:hard,bot:hard,bot:hard,bot:hard --seed 9 --seconds 4.1 \
  --screenshot soccer.png
