-- The distance to an outline, for surveying a grid row by row. Building a course asks for it some 100,000 times.
local sqrt = math.sqrt

local RUN = 4 -- edges that are passed over together

---Some neighbouring edges, each as its start, its way and 1 / its length², and a circle around them.
---@class golf.Run
---@field x number
---@field y number
---@field radius number
---@field [integer] number

---@param points Vec[]
---@return golf.Run[]
local function runs_of(points)
  local runs = {}
  for first = 1, #points, RUN do
    local last = math.min(first + RUN - 1, #points)
    local middle = (points[first] + points[last % #points + 1]) / 2
    local run = { x = middle.x, y = middle.y, radius = 0 }
    for index = first, last do
      local start = points[index]
      local way, out = points[index % #points + 1] - start, start - middle
      table.move({ start.x, start.y, way.x, way.y, 1 / (way.x ^ 2 + way.y ^ 2 + 1e-30) }, 1, 5, #run + 1, run)
      run.radius = math.max(run.radius, sqrt(out.x ^ 2 + out.y ^ 2))
    end
    runs[#runs + 1] = run
  end
  return runs
end

---@param run golf.Run
---@param x number
---@param y number
---@return number
local function distance_to(run, x, y)
  local least = 1e300
  for at = 1, #run, 5 do
    local px, py, dx, dy = x - run[at], y - run[at + 1], run[at + 2], run[at + 3]
    local share = (px * dx + py * dy) * run[at + 4]
    if share > 1 then
      px, py = px - dx, py - dy
    elseif share > 0 then
      px, py = px - dx * share, py - dy * share
    end
    local square = px * px + py * py
    if square < least then
      least = square
    end
  end
  return sqrt(least)
end

---@param points Vec[]
---@param y number
---@return number[] x wherever the outline crosses this row
local function crossings_of(points, y)
  local crossings, a = {}, points[#points]
  for _, b in ipairs(points) do
    if (a[2] > y) ~= (b[2] > y) then
      crossings[#crossings + 1] = a[1] + (y - a[2]) / (b[2] - a[2]) * (b[1] - a[1])
    end
    a = b
  end
  return crossings
end

---Gives `outline.distance`, held between two limits. Where the last answer shows that this one must be past a limit, it
---does no work.
---@param points Vec[]
---@return fun(x: number, y: number, least: number, most: number): number
return function(points)
  local runs, crossings, row = runs_of(points), {}, nil
  local last_x, last_y, last, nearest = points[1].x, points[1].y, 0, runs[1]
  return function(x, y, least, most)
    local moved = sqrt((x - last_x) * (x - last_x) + (y - last_y) * (y - last_y))
    if last - moved >= most then
      return most
    elseif last + moved <= least then
      return least
    end
    local tried = nearest
    local best = distance_to(tried, x, y)
    for index = 1, #runs do
      local run = runs[index]
      local dx, dy, reach = x - run.x, y - run.y, best + run.radius
      if dx * dx + dy * dy < reach * reach and run ~= tried then
        local distance = distance_to(run, x, y)
        if distance < best then
          best, nearest = distance, run
        end
      end
    end
    if y ~= row then
      crossings, row = crossings_of(points, y), y
    end
    for index = 1, #crossings do
      best = crossings[index] > x and -best or best
    end
    last_x, last_y, last = x, y, best
    return best < least and least or best > most and most or best
  end
end
