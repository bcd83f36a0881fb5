# Work and memory that a script spends in the engine, where no instruction counts them, have limits too.
source "$(dirname "$0")/../support/play.sh"

# stops WORDS FIELD LUA [ARGUMENT...] plays a game in which that field is a function with that body.
stops() {
  local game="{ $2 = function(match) $3 end }"
  [[ $2 == view ]] && game="{ view = { frame = function(match, view) local scene = view.scene $3 end } }"
  make_game wild <<<"return $game"
  exits 1 sim wild --mod wild --seconds 0.1 "${@:4}"
  says "$1"
}

draws() { stops "$1" view "$2" --quality low --screenshot view.png; }

stops "limit of time" tick 'local a = ("a"):rep(1 << 22) local b = a:sub(1, -2) .. "a" while a == b do end'
stops "1,000 bytes" tick 'match:announce(("a"):rep(1001))'
stops "64 KiB" tick 'match:signal("large", ("a"):rep(1 << 17))'
stops "is a body of another match" tick 'local fork = match:fork() match.state.ball = fork.world:add({ shape = "sphere", radius = 1, mass = 1 }) match:finish()'
stops "1 GiB" start 'local corners, point = {}, { 0, 0, 0 } -- triangles with no area count too, and spare this test the memory
  for i = 1, 3e4 do corners[i] = point end
  while true do match.world:add({ shape = "mesh", corners = corners }) end'
stops "limit on contacts" start 'for i = 1, 1000 do match.world:add({ shape = "sphere", radius = 1, mass = 1, position = { i * 1e-6, 0, 0 } }) end'
draws "64 million" 'local props = {}
  for i = 1, 100 do props[i] = { shape = "sphere", radius = 1, detail = 16 } end
  local model = scene:model(props)
  for _ = 1, 2000 do scene:prop({ model = model }) end'
draws "256 bytes" 'scene:mark({ text = ("W"):rep(257) })'
draws "too long" 'for i = 1, 1e9 do view.sound:play({ { pitch = i, seconds = 30 } }) end'

# An error's text, and a level's findings, are cut short.
stops "aaaa" tick 'error(("a"):rep(1 << 24))'
(($(stat -c %s err) < 10000)) || fail "the whole error was shown"
make_game wild <<<'return { check = function() local all = {} for i = 1, 1e4 do all[i] = all[1] or { text = ("a"):rep(1 << 20) } end return all end }'
exits 1 check wild/levels/wild/main.level
(($(stat -c %s err) < 2000000)) || fail "every finding was shown"

# A level's script cannot write without end, or after it has ended.
printf 'game wild\nscript "more.lua"\n' >wild/levels/wild/main.level
echo 'local add, word = ..., ("a"):rep(1 << 24) while true do add(word) end' >wild/levels/wild/more.lua
exits 1 sim wild/levels/wild/main.level && says "64 MiB"
echo 'require("games.wild").start = function() require("games.wild").add("ball") end require("games.wild").add = ...' >wild/levels/wild/more.lua
exits 1 sim wild/levels/wild/main.level && says "only while its level's script runs"

# Two mods that are each within their limit can hold more than one match may read.
make_game wild <<<'return { start = function()
  for i = 1, 18 do print(select(2, pcall(require, "large" .. i))) end end }'
mkdir -p tame/scripts && echo 'name "Tame"' >tame/carom.mod
truncate -s 60M wild/scripts/large{1..9}.lua tame/scripts/large{10..18}.lua
at_length exits 0 sim wild --mod wild --mod tame --seconds 0
at_length says 'large18.lua", the files of one match are past the limit of 1 GiB'
rm wild/scripts/large*.lua

# A module that fails as it loads does not take the match's random numbers with it.
make_game wild <<<'return { start = function() assert(not pcall(require, "broken")) math.random() end }'
echo 'error("broken")' >wild/scripts/broken.lua
exits 0 sim wild --mod wild --seconds 0
