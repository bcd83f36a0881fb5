# run.sh BUILD [NAME...] loads and plays a level of one size, and of ten times that, along each dimension. It prints the
# CPU time and the memory of each, less those of an empty level, and fails if any grew over twenty times.
source "$(dirname "$0")/../../support/play.sh"

# each N FORMAT prints a line N times, with {i} as its number, and {x} and {y} as its place in a square.
each() {
  awk -v n="$1" -v line="$2" 'BEGIN { side = int(sqrt(n)) + 1; count = split(line, parts, /[{}]/)
    for (i = 0; i < n; i++) {
      v["i"] = i; v["x"] = i % side; v["y"] = int(i / side)
      for (k = 1; k <= count; k++) printf "%s", k % 2 ? parts[k] : v[parts[k]]
      print ""
    } }'
}
root() { awk "BEGIN { print int(sqrt($1) + 0.5) }"; }
sandbox() { printf 'game sandbox\nplane\nball at=(0.3, 0.3, 2) velocity=(1, 1, 0)\n'; }
game() { make_game own <<<"$1" && echo "game own"; }

# Each of these prints a level of the size that it is given.
entries() { sandbox && each "$1" 'box at=({x}, {y}, 0) size=(0.5, 0.5, 0.1)'; }
repeats() { sandbox && printf 'repeat %d step=(10cm, 0, 0)\nbox b$n size=(5cm, 1, 1)\nend\n' "$1"; }
balls() { sandbox && each "$1" 'ball at=({x}, {y}, 0.5) velocity=(1, 0.{i}, 0)'; }
boxes() { sandbox && each "$1" 'box at=({x}, {y}, 0.4) size=(0.5, 0.5, 0.5) mass=1'; }
triggers() { sandbox && each "$1" 'trigger at=({x}, {y}, 0) radius=0.4' && each $(($1 / 10)) 'ball at=({x}, {y}, 0.1) velocity=(1, 0, 0)'; }
movers() { sandbox && each "$1" 'box at=({x}, {y}, 0.2) size=(0.6, 0.1, 0.1) turn=(0, 0, 1) rate=1'; }
names() { sandbox && each "$1" 'ball b{i} at=({x}, {y}, 0.1)'; }
constants() { sandbox && each "$1" 'define c{i} {x}\nbox at=($c{i}, {y}, 0)'; }
materials() { sandbox && each "$1" 'material m{i} friction=0.{i}\npair m{i} default friction=0.3\nball at=({x}, {y}, 0.5) material=m{i}'; }
strings() { sandbox && echo "define all [$(each "$1" '"{i}",' | tr -d '\n')]"; }
triangles() {
  each $(($1 / 2)) 'v {x} {y} 0\nv {x}.9 {y} 0.1\nv {x}.9 {y}.9 0\nv {x} {y}.9 0.1\nf -4 -3 -2 -1' >ground.obj
  sandbox && echo 'mesh file="ground.obj" up=z'
}
terrain() { sandbox && echo "terrain size=($(root "$1"), $(root "$1")) samples=$(root "$1") formula=\"sin(x) * sin(y) / 9\""; }
includes() {
  mkdir -p parts && each "$1" '{i} box at=({x}, {y}, 0)' | awk '{ file = "parts/" $1; $1 = ""; print >file; close(file) }'
  sandbox && each "$1" 'include "parts/{i}"'
}
scripts() {
  echo 'local add, given = ... add("define", "c" .. given.n, 1) add("box")' >one.lua
  sandbox && each "$1" 'script "one.lua" n={i} at=({x}, {y}, 0)'
}
state() {
  game "return { tick = function() end, start = function(match)
    for i = 1, $1 do match.state['key' .. i] = { i, i / 2 } end end }"
}
timers() {
  game "return { timers = { ring = function() end }, start = function(match)
    for i = 1, $1 do match:after(i * 7919 % 240 / 120, 'ring') end end }"
}
maze() { printf 'game labyrinth\ngenerate width=%d depth=%d floors=1 seed=1\n' "$(root "$1")" "$(root "$1")"; }
course() {
  echo "game golf"
  each "$1" 'hole\ntee at=({x}00, {y}00)\ngreen at=({x}70, {y}00)\nbunker at=({x}50, {y}15)'
}
seconds() { echo 'game soccer' && echo 'rules practice'; }

declare -A SIZES=([entries]=5000 [repeats]=5000 [balls]=5000 [boxes]=500 [triggers]=2000 [movers]=300 [names]=5000
  [constants]=5000 [materials]=400 [strings]=100000 [triangles]=50000 [terrain]=200000 [includes]=3000 [scripts]=2000
  [state]=10000 [timers]=1000 [maze]=2000 [course]=3 [seconds]=30)

# cost ARGUMENT... prints the milliseconds and the megabytes that the quickest of three runs takes.
cost() {
  local TIMEFORMAT='%3U %3S' mod=()
  [[ ! -d own ]] || mod=(--mod own)
  for _ in 1 2 3; do
    { time /usr/bin/time -f %M -o memory "$carom" sim it.level "${mod[@]}" "$@" >out 2>err; } 2>cpu || fail "it did not play"
    awk '{ printf "%f ", FILENAME == "cpu" ? 1000 * ($1 + $2) : $1 / 1024 } END { print "" }' cpu memory
  done | sort -n | awk 'NR == 1 { printf "%s", $0 }'
}

# measure NAME SIZE prints the cost of loading, and then of loading and playing.
measure() {
  local playing=(--seconds 2)
  [[ $1 != seconds ]] || playing=(--seconds "$2" --record it.replay)
  rm -rf own && "$1" "$2" >it.level
  cost --seconds 0 && cost "${playing[@]}"
}

empty=$(measure sandbox 0) status=0
printf '%-10s %7s   %-23s  %-23s  %s\n' "" size "loading, ms" "and playing, ms" "memory, MB"
for name in $(if (($# > 1)); then echo "${@:2}"; else printf '%s\n' "${!SIZES[@]}" | sort; fi); do
  size=${SIZES[$name]}
  small=$(measure "$name" "$size") large=$(measure "$name" $((10 * size)))
  awk -v name="$name" -v size="$size" '
    function show(column, least,   small, large, ratio) {
      small = $(4 + column) - $column; large = $(8 + column) - $column
      ratio = large / (small > least ? small : least); too_much += ratio > 20
      printf "  %6.0f %7.0f  x%-6.1f", small, large, ratio
    }
    { printf "%-10s %7d", name, size; show(1, 5); show(3, 5); show(4, 1); print too_much ? "too much" : ""; exit too_much }
  ' <<<"$empty $small $large" || status=1
done
exit $status
