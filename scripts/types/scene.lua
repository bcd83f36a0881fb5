---@meta
-- The 3D scene that a view draws.

---`view.scene`. Bodies are drawn without being asked for.
---@class Scene
---@field camera Camera of the chosen viewport; a copy, so set it whole
---@field wireframe boolean
---@field inverted boolean colours
---@field physics boolean outlines what the physics sees
local Scene = {}

---Sets a look, replacing the one before.
---@param wearer Body|string a body, or a material's name
---@param look Look
function Scene:dress(wearer, look) end

---Adds something that stays. Copies of one model are drawn together, so a forest is cheap.
---@param prop Prop
function Scene:prop(prop) end

---Adds paint that stays.
---@param mark Mark
function Scene:mark(mark) end

---Makes a model. That takes time, so make it once.
---@param props Prop[]
---@param marks Mark[]?
---@return Model
function Scene:model(props, marks) end

---Draws a model in this frame.
---@param model Model
---@param position VecLike
---@param rotation Rotation?
---@param scale number?
function Scene:draw(model, position, rotation, scale) end

---Draws a line in this frame.
---@param points VecLike[]
---@param style LineStyle?
function Scene:line(points, style) end

---Draws where a body has been. Call it in every frame in which the trail should show.
---@param body Body
---@param style TrailStyle?
function Scene:trail(body, style) end

---Draws a soft disc in this frame.
---@param sprite Sprite
function Scene:sprite(sprite) end

---Lets go particles, which then move and fade by themselves.
---@param burst Burst
function Scene:burst(burst) end

---Sets the lights and the sky. It can be called in every frame.
---@param lighting Lighting
function Scene:set_lighting(lighting) end

---Chooses the viewport that `camera`, `project` and `ray` speak of, and shows it in this frame.
---Each frame starts with only number 1, which fills the window. Higher ones lie on top, and the HUD over all.
---@param number integer from 1 to 6
---@param area Area?
function Scene:viewport(number, area) end

---Where a point is on the HUD; nothing if it is behind the camera.
---@param point VecLike
---@return number x
---@return number y
---@return number scale HUD units to a metre there
function Scene:project(point) end

---The ray through a point of the HUD.
---@param x number
---@param y number
---@return Vec origin
---@return Vec direction
function Scene:ray(x, y) end

---Where a body is drawn in this frame, between two ticks.
---@param body Body
---@return Vec position
---@return Rotation rotation
function Scene:pose(body) end

---Draws a moving body somewhere else in this frame.
---@param body Body
---@param position VecLike
---@param rotation Rotation?
---@param scale number?
function Scene:put(body, position, rotation, scale) end

---The corners of a box that holds the level's shapes and bodies.
---@return Vec low
---@return Vec high
function Scene:bounds() end

---How something looks and sounds. It never changes a match.
---@class Look
---@field color Color? it tints a pattern or a texture
---@field opacity number? from 0 to 1
---@field roughness number? 0 is polished, and 1 matt
---@field metal number? 1 for bare metal
---@field glow number? the light that it gives off, up to 8
---@field pattern Pattern? spots and panels are for balls, a lawn has stripes along y, and a net has holes
---@field texture string? a PNG or JPEG file in the mounted data, such as `"assets/bark.png"`
---@field normals string? a normal map, with green upward
---@field tile number? m across one copy of the pattern or texture
---@field band Color? a ball's stripe or spots
---@field label string? on a ball
---@field bevel number? how much a box's or a cylinder's edges are rounded
---@field taper number? how much narrower a cylinder's top is; 1 makes a cone
---@field detail integer? segments in a quarter circle, from 1 to 16
---@field smooth boolean? shades a mesh as if it were curved
---@field one_sided boolean? a mesh's triangles show only from where their corners run anticlockwise
---@field hidden boolean?
---@field shadow boolean? false if it casts none
---@field model Model|string|nil drawn instead of the shape; in `lib.looks`, the name given to `looks.model`
---@field trail Color? behind a moving body, in `lib.looks`
---@field sound Timbre? what hits on it sound like; guessed from the rest if not given

---Something that is drawn and never touched: a shape, a Wavefront OBJ file, or a model.
---@class Prop: Shape, Look
---@field position VecLike?
---@field scale number|VecLike|nil a model's is one number; its `color` is a tint
---@field file string? an OBJ file, with its own normals, texture coordinates and materials if it has them
---@field up "y"|"z"|nil the file's upward axis; y if not given

---Paint on a surface. It lies in the x-y plane of its position and rotation, and later marks cover earlier ones.
---It takes one of `points`, `outline`, `radius`, `size` and `text`.
---@class Mark
---@field position VecLike?
---@field rotation Rotation?
---@field points VecLike[]? a line `width` wide
---@field outline VecLike[]? filled, or with `width` a closed line
---@field radius number? a disc, or with `width` a ring
---@field size number[]? a rectangle `{ x, y }`: filled, showing `texture`, or with `width` a frame
---@field text string? about its centre, with capitals `height` high; at most 256 bytes
---@field width number?
---@field height number?
---@field texture string?
---@field color Color? which may be see-through
---@field roughness number?
---@field glow number?
---@field drape boolean? it follows the terrain under it

---@class Light
---@field position VecLike? a lamp's; a sun has none
---@field direction VecLike?
---@field color Color?
---@field strength number? 1 lights white as white; a lamp's is at 1 m
---@field spread number? half the angle of a lamp's beam. A lamp without one shines all round, and casts no shadow.
---@field range number? m at which a lamp has faded to nothing
---@field softness number? the angle that it spans as seen from what it lights, which blurs its shadows

---What is not given stays as it was.
---@class Lighting
---@field lights Light[]? any number. A picture uses the strongest 5 to 8 near it, and the first that can casts shadows.
---@field zenith Color? the sky overhead
---@field horizon Color? and the fog
---@field ambient Color? the soft light from above
---@field ground Color? and from below
---@field visibility number? m at which fog hides half; nothing is drawn past three times that
---@field clouds number? from 0 to 1
---@field stars number? from 0 to 1
---@field exposure number? a factor on all light
---@field low VecLike? with `high`, the box where play happens, which shadows are sharpest in
---@field high VecLike?

---@class Camera
---@field position Vec
---@field target Vec
---@field up Vec?
---@field fov number? the angle from top to bottom
---@field span number? m from top to bottom. With it there is no perspective or fog, as on a map.
---@field hide Body? not drawn, as in first person

---Part of the window.
---@class Area
---@field x number in the HUD's units
---@field y number
---@field width number
---@field height number

---@class LineStyle
---@field color Color?
---@field width number? in the HUD's units, at any distance
---@field thickness number? or in metres
---@field fade boolean? it thins to nothing at its first point
---@field through boolean? nothing hides it

---@class TrailStyle: LineStyle
---@field seconds number? of the match, that it reaches back

---@class Sprite
---@field position VecLike
---@field radius number
---@field color Color?
---@field glowing boolean? it adds its light, as a flame or a halo does
---@field normal VecLike? it lies flat on this, rather than facing the camera
---@field ring number? only its rim shows, this share of its radius thick
---@field softness number? the share of its radius over which it fades; 1 if not given

---Particles.
---@class Burst
---@field position VecLike
---@field count integer? 20 if not given
---@field velocity VecLike? that they share
---@field speed number? the most that each adds, in a random direction
---@field radius number? of each
---@field grow number? their radius at the end, as a factor
---@field color Color?
---@field glowing boolean?
---@field seconds number? that they last
---@field gravity number? m/s² downward
---@field damping number? 1/s

---Shapes and marks made into one thing by `scene:model`.
---@class Model

---@alias Pattern "plain"|"felt"|"wood"|"planks"|"grass"|"lawn"|"sand"|"stone"|"bricks"|"tiles"|"metal"|"checks"|"net"|"water"|"spots"|"panels"

---@alias Timbre "resin"|"wood"|"metal"|"stone"|"plastic"|"rubber"|"soft"|"none"
