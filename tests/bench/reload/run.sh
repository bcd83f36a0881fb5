# From saving a script to the first frame that shows it, in each game.
source "$(dirname "$0")/../../support/window.sh"

# Every view runs through this file. When its second frame begins, its first is on the screen.
stage=timer/scripts/lib/internal/stage.lua
mkdir -p "${stage%/*}" && echo 'name "Timer"' >timer/carom.mod
sed '$d' "$source_root/${stage#*/}" >$stage
echo 'local frame, count = stage.frame, 0
function stage.frame(...) count = count + 1 if count == 2 then print("shown") end return frame(...) end
return stage' >>$stage

# It starts no program to wait, as that would take a core from the game.
exec {silence}<> <(:)
shown() {
  local lines
  until mapfile -t lines <err && [[ ${lines[*]} =~ (shown.*){$1} ]]; do read -rt 0.005 -u "$silence" || true; done
}
cpu() { awk -v tick="$(getconf CLK_TCK)" '{ print ($14 + $15) / tick }' "/proc/$game/stat"; }

printf '%-20s %8s %8s   the middle of five, in seconds; the target is 1\n' level clock CPU
for level in pool/nine-ball hockey/classic labyrinth/classic soccer/match golf/mini golf/parkland; do
  open_window "${level%/*}" play $level --mod timer --quality low --seed 1
  xdotool search --name '^Carom' windowsize 640 360 # so that software OpenGL's frames are not all that is measured
  shown 1
  for save in {2..6}; do
    sleep 0.5
    began=$EPOCHREALTIME used=$(cpu)
    echo "-- $save" >>$stage
    shown "$save"
    awk "BEGIN { print $EPOCHREALTIME - $began, $(cpu) - $used }"
  done | sort -n | awk -v level=$level 'NR == 3 { printf "%-20s %8.2f %8.2f\n", level, $1, $2 }'
  kill "$game" && wait "$game"
done
