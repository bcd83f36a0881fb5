-- The keywords that every game's levels have, by name. A game's own keyword can borrow one's `fields` and `build`.
-- A `build` that makes a body returns it third, after the problem and the field to blame.
local tables = require("lib.tables")

return tables.merge(
  require("lib.keywords.surroundings"),
  require("lib.keywords.materials"),
  require("lib.keywords.shapes"),
  require("lib.keywords.terrain"),
  require("lib.keywords.vehicles"),
  require("lib.keywords.zones"),
  require("lib.keywords.decor"),
  require("lib.keywords.staging")
)
