-- The small helpers in scripts/lib.
local geometry = require("lib.geometry")
local widgets = require("lib.widgets")

local tests = {}

function tests.a_stopwatch_shows_the_same_time_whenever_it_was_started()
  for start = 0, 240 do
    assert(widgets.stopwatch((start + 7236) / 120 - start / 120) == "1:00.3") -- 7,236 ticks are 60.3 s
  end
  assert(widgets.stopwatch(59.99) == "0:59.9")
end

function tests.a_strip_has_two_triangles_for_each_step_and_all_face_one_way()
  local corners = {}
  geometry.strip(corners, { vec(0, 0), vec(1, 0), vec(2, 0) }, { vec(0, 1), vec(1, 1), vec(2, 1) })
  assert(#corners == 4 * 3)
  for i = 1, #corners, 3 do
    assert((corners[i + 1] - corners[i]):cross(corners[i + 2] - corners[i]) == vec(0, 0, 1))
  end
end

function tests.a_rod_runs_between_its_two_points()
  local rod = geometry.rod({ 1, 2, 3 }, { 4, 6, 3 }, 0.5)
  local tip = vec(rod.position) + vec(0, 0, rod.height / 2 - rod.radius):rotated(rod.rotation)
  assert(rod.height == 6 and (tip - vec(4, 6, 3)):length() < 1e-9)
end

return tests
