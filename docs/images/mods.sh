#!/usr/bin/env bash
# The console and the profiler, over the game that `carom new` makes, after a roll each.
pictures=$(readlink -f "$(dirname "$0")")
source "$pictures/../../tests/support/window.sh" "$pictures/../../build"
enter() { xdotool type -- "$1" && xdotool key Return && await "an answer" grep -qF -- "> $1" err; }
exits 0 new bowls
mkdir -p config/carom && echo '{ "format": 1, "games": { "bowls": { "hinted": true } } }' >config/carom/settings.json
open_window bowls play bowls --mod bowls --seed 3 --quality low
xdotool keydown space sleep 0.4 keyup space key F2 grave Tab && title console
await "two rolls" eval 'xdotool type "state.rolled == 2 and match.turn" && xdotool key Return && sleep 2 && grep -qx 1 err'
enter 'world:bodies()'
enter 'state.balls[2].body.spin'
enter 'world.gravity = vec(0, 0, -1.62)'
enter 'match:input(1, "roll", { aim = -2, speed = 2 })'
xdotool type 'state.scores'
sleep 0.5
xdotool key F12
await "the screenshot" grep -q Saved err
cp data/carom/screenshots/*.png "$pictures/mods.png"
