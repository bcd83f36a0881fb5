---@meta
-- The match that rules, bots and views are given.

---Rules have the match itself. Bots and views have a copy, and anyone can fork one.
---@class Match
---@field state table all that the rules keep: booleans, finite numbers, strings, bodies, vectors and tables of them
---@field turn integer? the seat whose move is awaited
---@field world World read-only
---@field level table plain data that is set while the level is built, and then left alone. Set `endless` there if it has no end, and `seats` to the most that the menu should offer.
---@field looks table notes for the view, which `lib.looks` writes. If the level gave them, it has `lights`, `camera`, `sky`, and `materials` as pairs of a name and a look. The rest is not promised.
---@field result Result? once it is finished; read-only
---@field seats integer read-only
---@field tick integer from 0; read-only
---@field time number the same in seconds; read-only
local Match = {}

---Ends the match. Only the first call counts.
---@param result Result?
function Match:finish(result) end

---Calls `game.timers[name](match, data)` later. A timer cannot be cancelled: give it a token, and have it compare
---that with one in `state`.
---@param seconds number
---@param name string
---@param data any plain data
function Match:after(seconds, name, data) end

---Stops calling `game.tick` until the next input, timer or event.
function Match:sleep() end

---Turns one of the handlers in `game.on` off, or on again. Events that nobody hears cost nothing.
---@param event "contact"|"enter"|"leave"|"lost"|"rest"
---@param wanted boolean
function Match:listen(event, wanted) end

---Says what has happened, in the terminal and on a replay's timeline.
---@param text string at most 1,000 bytes
function Match:announce(text) end

---Tells the views, once, that something has happened: see `view.events`. It changes nothing.
---@param name string
---@param data any plain data, of at most 64 KiB
function Match:signal(name, data) end

---A copy that can be given inputs and stepped. It has bodies of its own, which its `state` holds.
---@return Match
function Match:fork() end

---Gives an input to a fork's next tick. On a bot's or a view's own match, it is their answer.
---@param seat integer
---@param action string
---@param value boolean|number|table|nil a button's, an axis's, or a command's values by name
function Match:input(seat, action, value) end

---Runs a fork. `done` is asked after each tick in which the rules ran.
---@param seconds number? one tick if not given
---@param done (fun(match: Match): boolean)?
---@return boolean done whether that stopped it
function Match:step(seconds, done) end

---How a match ended. It may hold more plain data, which `carom sim --json` shows.
---@class Result
---@field winner integer? a seat, or 0 for a draw
---@field winners integer[]? if `winner` plays in a team, all the seats that win
---@field scores number[]? by seat
---@field title string? for the results page, instead of who won
---@field text string? and under that
---@field linger number? s until that page opens; 2 if not given
---@field record boolean? false if its scores do not count
