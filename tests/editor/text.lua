-- What the editor does to a level's text. tests/play/editor_text.sh runs it in an empty folder.
local level_files, faults = ...
local copy = require("shell.editor.text.copy")
local document = require("shell.editor.text.document")
local draft = require("shell.editor.draft")
local fields = require("shell.editor.text.fields")
local hills = require("shell.editor.text.hills")
local maps = require("shell.editor.text.maps")
local moves = require("shell.editor.moves")
local shapes = require("shell.editor.shapes")

local disk, GRAIN, tests = level_files("a.level"), 1e-4, {}

local function open(bytes)
  assert(disk:write("a.level", bytes))
  return draft.open(level_files("a.level"))
end

local function same(found, expected)
  if found ~= expected then
    error(("expected\n%s\nbut found\n%s"):format(expected, found), 2)
  end
end

local function saved(self, path)
  same(document.save(self.document), nil)
  return (disk:read(path or "a.level"))
end

---Selects the first, or some later, item of a keyword.
local function pick(self, keyword, number)
  local found = {}
  for _, item in ipairs(draft.level(self).items) do
    found[#found + 1] = item.entry.keyword == keyword and item or nil
  end
  self.selection = { found[number or 1].id }
  return found[number or 1]
end

local function move(self, how)
  how.grain = GRAIN
  draft.change(self, moves.apply(draft.selected(self), how))
end

local function utf16(text, format)
  local units = {}
  for _, code in utf8.codes(text) do
    units[#units + 1] = code == 0x1f3b1 and format:pack(0xd83c) .. format:pack(0xdfb1) or format:pack(code)
  end
  return table.concat(units)
end

function tests.a_move_changes_only_the_numbers_that_differ_and_keeps_their_units()
  local text =
    "# A ball.\ngame sandbox\n\n\tBALL  one At = ( %s,  2.50 ,28.575mm )   mass=170g # why\nbox at=(%s, 1e0, 0)"
  local self = open(text:format("10cm", "12in"))
  self.selection = { pick(self, "ball").id, pick(self, "box").id }
  move(self, { shift = vec(0.254, 0, 0) })
  same(saved(self), text:format("35.4cm", "22in"))
end

function tests.a_file_keeps_its_encoding_and_its_line_ends()
  local ways = {
    function(text)
      return "\xef\xbb\xbf" .. text:gsub("\n", "\r\n")
    end,
    function(text)
      return (text:gsub("\n", "\r"))
    end,
    function(text)
      return "\xff\xfe" .. utf16(text:gsub("\n", "\r\n"), "<I2")
    end,
    function(text)
      return utf16(text, ">I2")
    end,
    function(text)
      return (text:gsub("é", "\xe9"):gsub("“", "\x93"):gsub("”", "\x94"):gsub("🎱", "8"))
    end,
  }
  for _, stored in ipairs(ways) do
    for _, ending in ipairs({ "", "\n" }) do
      local self = open(stored("game sandbox # é\nball “é” at=(1, 0, 0) # 🎱\nplane" .. ending))
      pick(self, "ball")
      move(self, { shift = vec(1, 0, 0) })
      self.selection = {}
      draft.insert(self, { 'about "é"' })
      same(saved(self), stored('game sandbox # é\nball “é” at=(2, 0, 0) # 🎱\nplane\nabout "é"' .. ending))
    end
  end
end

function tests.each_line_of_a_mixed_file_keeps_its_own_end()
  local self = open("game sandbox\r\n\n\r\nbox at=(0, 0, 0)\nplane\r\nball at=(0, 0, 1)\r\n")
  self.selection = { pick(self, "ball").id, pick(self, "box").id }
  move(self, { shift = vec(0, 1, 0) })
  same(saved(self), "game sandbox\r\n\n\r\nbox at=(0, 1, 0)\nplane\r\nball at=(0, 1, 1)\r\n")
end

function tests.a_constant_stays_until_its_own_number_is_changed()
  local text = "game sandbox\ndefine r 10cm\ndefine spot (%s, 0, $r)\nball at=(%s, -$r, $r) radius=$r\nbox at=$spot\n"
  local self = open(text:format("1", "$r"))
  self.selection = { pick(self, "ball").id, pick(self, "box").id }
  same(shapes.of(draft.selected(self)[1]).pose.position.y, -0.1)
  move(self, { shift = vec(1, 0, 0) })
  same(saved(self), text:format("2", "110cm"))
end

function tests.a_copy_in_a_repeat_or_an_include_moves_as_it_is_seen()
  assert(disk:write("part.level", "repeat 2 turn=(0, 0, 180)\n  ball b$n at=(1, 0, 0)\nend\n"))
  local text = 'game sandbox\ninclude "part.level" at=(5, 0, 0) rotate=(0, 0, 90)\n'
  local self = open(text)
  assert((shapes.of(pick(self, "ball", 2)).middle - vec(5, -1, 0)):length() < 1e-9)
  move(self, { shift = vec(3, 0, 0) }) -- that copy is turned by 270 degrees, so the world's x is its y
  same(saved(self, "part.level"), "repeat 2 turn=(0, 0, 180)\n  ball b$n at=(1, 3, 0)\nend\n")
  same(saved(self), text)
end

function tests.what_is_selected_twice_over_moves_once()
  local self = open("game sandbox\nrepeat 2 step=(0, 1, 0)\n  ball\nend\n")
  self.selection = { pick(self, "ball").id, pick(self, "ball", 2).id }
  move(self, { shift = vec(1, 0, 0) })
  self.selection = { pick(self, "ball").id, pick(self, "repeat").id }
  move(self, { shift = vec(0, 0, 2) })
  same(saved(self), "game sandbox\nrepeat 2 at=(0, 0, 2) step=(0, 1, 0)\n  ball at=(1, 0, 0)\nend\n")
end

function tests.turning_and_sizing_use_whichever_fields_there_are()
  local self = open(
    "game sandbox\nbox color=#fff\ntriangle (1, 0, 0) (0, 1, 0) (0, 0, 1)\ncylinder rotate=(90, 0, 1rad) radius=5cm\n"
  )
  self.selection = { pick(self, "box").id, pick(self, "triangle").id, pick(self, "cylinder").id }
  move(self, { turn = math.pi / 2, scale = 2, about = vec(0, 0, 0) })
  draft.change(self, moves.resize(pick(self, "box"), 2, 0.5, GRAIN))
  same(
    saved(self),
    "game sandbox\nbox rotate=(0, 0, 90) size=(2, 0.5, 2) color=#fff\ntriangle (0, 2, 0) (-2, 0, 0) (0, 0, 2)\n"
      .. "cylinder rotate=(90, 0, 2.5708rad) radius=10cm height=2\n"
  )
end

function tests.points_come_and_go_in_a_list_of_several_lines()
  local self = open(
    "game sandbox\nprism at=(1, 0, 0) height=1 outline=[\n  (0, 0), # first\n  (100cm, 0), # second\n  (0, 1)\n]\n"
  )
  local function change(write, index, point)
    local item = pick(self, "prism")
    draft.change(self, write(item, shapes.of(item).paths[1], index, point, GRAIN) or {})
  end
  change(moves.add_point, 2, vec(3, 2, 0))
  change(moves.put_point, 4, vec(1, 3, 0))
  change(moves.remove_point, 1)
  change(moves.remove_point, 1) -- three must stay
  same(
    saved(self),
    "game sandbox\nprism at=(1, 0, 0) height=1 outline=[\n  # first\n  (100cm, 0), # second\n  (200cm, 2),\n  (0, 3)\n]\n"
  )
  same(faults("a.level"), nil)
end

function tests.what_is_typed_stays_one_value()
  local self = open("game sandbox\nbox mass=2 # heavy\nabout hello\n")
  local function type_in(keyword, name, text)
    local splices = fields.type_in(pick(self, keyword), name, text)
    draft.change(self, splices or {})
    return splices ~= nil
  end
  assert(type_in("box", "size", "1, 2 ,3ft") and type_in("box", "at", "1 2 3") and type_in("box", "color", "ff0000"))
  assert(type_in("box", "name", "my box") and type_in("box", "bevel", "5 cm") and type_in("box", "mass", ""))
  assert(type_in("box", "layers", "1, 2") and type_in("about", "text", 'a "b" # c\\'))
  for _, bad in ipairs({ "(1, 2", "1) glow=(2", "1 # no" }) do
    assert(not type_in("box", "velocity", bad), bad)
  end
  assert(
    not type_in("box", "glow", "1 metal=1") and not type_in("box", "glow", "1 2") and not type_in("about", "text", "")
  )
  same(
    saved(self),
    'game sandbox\nbox "my box" at=(1, 2, 3) size=(1, 2 ,3ft) layers=[1, 2] color=#ff0000 bevel=5cm # heavy\n'
      .. 'about "a \\"b\\" # c\\\\"\n'
  )
  same(faults("a.level"), nil)
end

function tests.copies_get_names_of_their_own_and_deleting_keeps_other_comments()
  local self = open("game sandbox\n# Pins.\nrepeat 2 step=(1, 0, 0)\n  ball pin$n # one\nend\nbox a9 # gone\n")
  pick(self, "box")
  draft.duplicate(self, vec(0, 2, 0), GRAIN)
  pick(self, "repeat")
  draft.duplicate(self, vec(0, 5, 0), GRAIN)
  self.selection = { pick(self, "box").id, pick(self, "repeat").id }
  draft.delete(self)
  same(
    saved(self),
    "game sandbox\n# Pins.\nrepeat 2 at=(0, 5, 0) step=(1, 0, 0)\n  ball pin2_$n # one\nend\nbox a10 at=(0, 2, 0)\n"
  )
  same(faults("a.level"), nil)
end

function tests.a_new_entry_follows_the_selection_and_stands_where_it_is_put()
  local self = open("game sandbox\nrepeat 2 at=(10, 0, 0)\n  box\nend\nplane\n")
  for _, after in ipairs({ "box", "repeat" }) do
    pick(self, after)
    draft.add(self, "ball", 10, GRAIN)
    draft.put(self, vec(12, 3, 1), 0, GRAIN)
  end
  same(
    saved(self),
    "game sandbox\nrepeat 2 at=(10, 0, 0)\n  box\n  ball at=(2, 3, 1.1)\nend\nball at=(12, 3, 1.1)\nplane\n"
  )
end

function tests.a_formula_gains_a_term_for_each_hill_and_loses_it_when_that_is_level()
  local self = open('game sandbox\nterrain size=(40, 40) formula="y / 50" scale=2\n')
  local function raise(x, height)
    draft.change(
      self,
      hills.raise(pick(self, "terrain"), { at = vec(x, -3, 0), radius = 5, height = height, grain = GRAIN })
    )
    return saved(self):match("formula=(.*) scale")
  end
  same(raise(1, 3), '"y / 50 + 1.5 * hill(1, -3, 5)"')
  same(raise(1, -4), '"y / 50 - 0.5 * hill(1, -3, 5)"')
  same(raise(1, 1), '"y / 50"')
  raise(1, 2)
  raise(2, 2)
  raise(3, 2)
  raise(4, 2)
  same(
    raise(3, -6),
    '"""\n  y / 50 + 1 * hill(1, -3, 5) + 1 * hill(2, -3, 5) - 2 * hill(3, -3, 5)\n  + 1 * hill(4, -3, 5)\n"""'
  )
  same(faults("a.level"), nil)
end

function tests.a_grid_changes_only_under_the_brush()
  local text =
    'game sandbox\nterrain size=(4, 2) grid="""\n  0.0 0.0 0.0 %s %s\n  0.0 0.0 0.0 %s %s\n  0.0 0.0 0.0 0.0 0.0\n"""\n'
  local self = open(text:format("0.0", "1", "0.0", "-2"))
  draft.change(self, hills.raise(pick(self, "terrain"), { at = vec(2, 1, 0), radius = 2, height = 16, grain = GRAIN }))
  same(saved(self), text:format("9", "17", "4", "7")) -- 16 (1 - d² / 4)²
end

function tests.painting_past_an_edge_grows_a_map_and_leaves_its_cells_where_they_were()
  local self = open('game labyrinth\nfloor """\n  ###\n  <.>\n\n  ##\n  """ # end\n')
  for _, cell in ipairs({ { 1, 1, "$" }, { 2, 0, "." }, { 1, 3, "k" }, { -1, 1, "." }, { 9, 9, "." } }) do
    local item = pick(self, "floor")
    draft.change(self, maps.paint(item, maps.read(item), table.unpack(cell)))
  end
  same(saved(self), 'game labyrinth\nfloor at=(-3, 0, 0) """\n  ##k#\n  ####\n  .<$>\n\n  ###.\n  """ # end\n')
end

function tests.undo_goes_back_past_a_save()
  local before = "game sandbox\r\nball at=(1, 0, 0)"
  local self = open(before)
  pick(self, "ball")
  move(self, { shift = vec(1, 0, 0) })
  draft.delete(self)
  saved(self)
  assert(draft.travel(self, false) and draft.travel(self, false) and not draft.travel(self, false))
  same(saved(self), before)
  assert(draft.travel(self, true))
  same(saved(self), "game sandbox\r\nball at=(2, 0, 0)")
end

function tests.neither_an_outside_change_nor_unsaved_work_is_lost()
  local self = open("game sandbox\nball\n")
  assert(disk:write("a.level", "game sandbox\nbox\n"))
  same(select(2, document.refresh(self.document)), "a.level")
  pick(self, "box")
  move(self, { shift = vec(1, 0, 0) })
  assert(disk:write("a.level", "game sandbox\nplane\n"))
  same(select(2, document.save(self.document)), "a.level")
  same(disk:read("a.level"), "game sandbox\nplane\n")
  document.settle(self.document, "a.level", false)
  same(#document.unsaved(self.document), 0)
  assert(draft.travel(self, false))
  same(saved(self), "game sandbox\nbox at=(1, 0, 0)\n")
end

function tests.broken_lines_are_listed_and_left_alone()
  local text =
    'game sandbox\n= oops\nbox at=(1, 2\nbal x\nend\ninclude "a.level"\nrepeat 1e99\nball at=(%d, 0, 0)\nprism outline=$o'
  local self, keywords = open(text:format(1)), {}
  for index, item in ipairs(draft.level(self).items) do
    keywords[index], self.selection[index] = item.entry.keyword, item.entry.keyword ~= "ball" and "" or item.id
    shapes.of(item)
  end
  same(table.concat(keywords, " "), "game  box bal end include repeat ball prism")
  move(self, { shift = vec(1, 0, 0) })
  same(saved(self), text:format(2))
end

function tests.a_read_only_level_is_copied_with_all_that_it_names()
  local self = draft.open(level_files("locked/hills.level"))
  local before = self.document.files:read(self.document.path)
  pick(self, "mesh")
  move(self, { shift = vec(1, 0, 0) })
  assert(document.is_read_only(self.document))
  local path = assert(copy.save(self.document, draft.level(self)))
  same(disk:read(path), (before:gsub("at=%(%-1.2,", "at=(-0.2,")))
  same(faults(path), nil)
  same(faults((path:gsub("/hills.level$", ".level"))), nil)
  assert(copy.save(self.document, draft.level(self)):find("/my-hills-2/", 1, true))
  same(disk:read("locked/hills.level"), before)
end

---Some need a file or a name that only a person can give, or cannot stand beside what the template has.
local WANTING =
  " include script mesh model prop pair entrance exit lift door gate generate hole tee green pin lane game goal answer "

function tests.every_keyword_can_be_added_to_its_games_template()
  local spots = { sandbox = 2, pool = 0.2, hockey = 0.4, soccer = 10, golf = 140, labyrinth = 4.5 }
  for game, x in pairs(spots) do
    local template = level_files(game):read(("scripts/templates/%s/level/levels/%s/__name__.level"):format(game, game))
    local self = open((template:gsub("\nterrain ", "%0spacing=4 ")))
    local start, present = draft.now(self), {}
    for _, item in ipairs(draft.level(self).items) do
      present[item.entry.keyword] = item.keyword.once
    end
    for name, keyword in pairs(draft.level(self).keywords) do
      if (keyword.own or game == "sandbox") and not present[name] and not WANTING:find(" " .. name .. " ") then
        self.document.texts, self.selection = start.texts, {}
        draft.add(self, name, 20, GRAIN)
        draft.put(self, vec(x, game == "labyrinth" and x or 0, 0), 0, GRAIN)
        local text = saved(self)
        assert(text:find("\n" .. name, #start.texts["a.level"]), text)
        assert(not faults("a.level"), faults("a.level"))
      end
    end
  end
end

function tests.each_entry_of_a_bundled_level_moves_as_far_as_it_is_asked()
  for _, name in ipairs({ "golf/mini", "hockey/arcade", "labyrinth/keep", "pool/fairground", "sandbox/machines" }) do
    local self, count = draft.open(level_files(name)), 0
    local start = draft.now(self)
    for _, item in ipairs(draft.level(self).items) do
      local before = shapes.of(item)
      if before and (before.has_at or before.paths[1]) then
        draft.try(self, moves.apply({ item }, { shift = vec(3, -6, 0), grain = 1e-7 }), start)
        local after = shapes.of(draft.level(self).by_id[item.id])
        assert((after.middle - before.middle - vec(3, -6, 0)):length() < 1e-5, name .. " " .. item.id)
        count = count + 1
      end
    end
    assert(count > 5, name)
  end
end

function tests.a_copy_is_kept_nowhere_but_in_the_persons_own_mod()
  for _, name in ipairs({ "../out.level", "levels/../../out.level" }) do
    local path, problem = disk:keep(name, "game sandbox")
    assert(not path and problem:find("outside your levels folder"))
  end
end

local failed = 0
for name, test in pairs(tests) do
  local passed, problem = pcall(test)
  if not passed then
    failed = failed + 1
    print(("FAILED %s\n%s\n"):format(name, problem))
  end
end
assert(failed == 0, "some tests failed")
