-- The small helpers in scripts/lib.
local widgets = require("lib.widgets")

local tests = {}

function tests.a_stopwatch_shows_the_same_time_whenever_it_was_started()
  for start = 0, 240 do
    assert(widgets.stopwatch((start + 7236) / 120 - start / 120) == "1:00.3") -- 7,236 ticks are 60.3 s
  end
  assert(widgets.stopwatch(59.99) == "0:59.9")
end

return tests
