# Pictures drawn with no display have the properties that their scenes call for. An OpenGL error would fail the command.
source "$(dirname "$0")/../support/play.sh"
unset DISPLAY WAYLAND_DISPLAY
cp -r "$source_root"/tests/play/assets/* .

# is WHAT X Y TEST checks a pixel of the picture. The test has its r, g and b, and those of the pixel before as R, G and B.
is() {
  R=${r:-0} G=${g:-0} B=${b:-0}
  read -r r g b < <("$build/pixel" picture.png "$2" "$3")
  (($4)) || fail "$1, at $2, $3 and $quality quality: $r $g $b, after $R $G $B"
}

# Seen from 36 m straight above, a metre on the floor is 100 pixels. The sun is 45 degrees high, in the west.
cat >floor.level <<'END'
game sandbox
gravity 0
camera at=(0, -0.001, 36) target=(0, 0, 0) fov=11.42
sky clouds=0 visibility=100000
light direction=(1, 0, -1)
light at=(5, -2.5, 0.6) color=#00f strength=1 range=1.5
plane color=#999 roughness=1
ball at=(0, 0, 1.5) radius=0.5 color=#f00 roughness=1
box at=(-4.5, 0, 1.5) size=(0.6, 0.6, 0.1) color=#fff
box at=(-5, 2.5, 0) size=(2, 1, 1cm) texture="halves.png" tile=2 roughness=1
box at=(-2, 3, 0) size=(1, 1, 1cm) texture="bands.jpg" roughness=1
box at=(1, 2.5, 0) size=(2, 1, 1cm) normals="ridge.png" tile=2 color=#999 roughness=1
model sign file="sign.obj" up=z
prop sign at=(4.5, 2, 1cm)
mark at=(-5, -2.5, 0) radius=0.6 color=#0f0
mark at=(-5, -2.5, 0) size=(0.3, 0.3) color=#f00
water at=(-2, -2.5, 1cm) size=(1, 1)
material lawn color=#0f0 roughness=1
terrain at=(1, -2.5, 1cm) size=(2, 1) color=#ff0 roughness=1 patches=[lawn] outlines=[[(0, -1), (2, -1), (2, 1), (0, 1)]] holes=[(-0.5, 0, 0.1)]
END
for quality in low medium high; do
  exits 0 sim floor.level --seconds 0 --screenshot picture.png --quality $quality
  is "the ball" 630 360 'r > 150 && g < 60'
  is "the ball's far side" 680 360 'r < R - 30 && g < 60'
  is "the floor" 1000 360 'r > 120 && r - b < 30 && b - r < 30'
  is "the ball's shadow" 790 360 'r < R - 40'
  is "the floor beside it" 790 430 'r > R + 40'
  is "a fixed shadow" 340 360 'r < R - 40'
  is "a PNG's left" 90 110 'r > 150 && b < 60'
  is "a PNG's right" 190 110 'b > 150 && r < 60'
  is "a JPEG's lower half" 440 35 'r > 150 && g > 150 && b < 80'
  is "a JPEG's upper half" 440 85 'r < 80 && g > 150'
  is "a model's paint" 1090 110 'g > 150 && r < 60'
  is "a model's texture, by its own coordinates" 1040 210 'b > 150 && r < 60'
  is "a mark" 100 610 'g > 150 && r < 60'
  is "a later mark" 140 610 'r > 150 && g < 60'
  is "water" 440 610 'b > r + 30'
  is "terrain, 3 cm from a patch" 737 610 'r > 150 && g > 150 && b < 60'
  is "the patch" 743 610 'r < 60 && g > 150'
  is "the floor, through a hole" 690 610 'b > 90'
  is "a blue lamp's pool" 1140 610 'b > r + 50'
  if [[ $quality != low ]]; then
    is "a slope of a normal map that faces the sun" 690 110 'r > 0'
    is "one that faces away" 790 110 'r < R - 40'
  fi
done

# A mirror ball shows what is beside it, fog hides what is far, and the sky is bluer overhead.
cat >far.level <<'END'
game sandbox
gravity 0
camera at=(0, -10, 1) target=(0, 0, 1) fov=40
sky clouds=0 visibility=60 horizon=#ddd zenith=#04f
plane color=#000 roughness=1
box at=(-12, 0, 10) size=(1, 20, 20) color=#f00 glow=1
ball at=(0, 0, 1) radius=1 color=#fff metal=1 roughness=0
END
quality=medium
exits 0 sim far.level --seconds 0 --screenshot picture.png --quality $quality
is "the wall in the ball" 575 345 'r > 150 && g < 100'
is "the ball's other side" 705 345 'b > r'
is "the near floor" 1000 700 'r < 70'
is "the far floor" 1000 368 'r > R + 100'
is "the sky" 1000 10 'b > r + 40'

cat >sides.level <<'END'
game sandbox
camera at=(0, -0.001, 36) target=(0, 0, 0) fov=11.42
plane color=#00f roughness=1
triangle (-5, -1, 1cm) (-3, -1, 1cm) (-4, 1, 1cm) color=#f00 one_sided=on
triangle (1, -1, 1cm) (-1, -1, 1cm) (0, 1, 1cm) color=#f00 one_sided=on
triangle (5, -1, 1cm) (3, -1, 1cm) (4, 1, 1cm) color=#f00
END
exits 0 sim sides.level --seconds 0 --screenshot picture.png --quality $quality
is "the front of a one-sided triangle" 240 360 'r > b'
is "the floor, through the back of one" 640 360 'b > r'
is "the back of a plain one" 1040 360 'r > b'

# Two viewports, each with its own camera and the second inverted with the first; lines, sprites and a sharp HUD over them.
make_game split <<'END'
return { start = function(match)
  match.world.gravity = vec(0, 0, 0)
  require("lib.looks").dress(match, match.world:add({ shape = "sphere", radius = 1, mass = 1 }), { color = "#ff0000", glow = 1 })
end, view = { frame = function(_, view)
  local scene = view.scene
  scene.inverted = true
  scene:set_lighting({ zenith = "#000000", horizon = "#000000", clouds = 0 })
  scene:viewport(1, { width = 640 })
  scene.camera = { position = { 0, -9, 0 }, target = { 0, 0, 0 } }
  scene:viewport(2, { x = 640, width = 640 })
  scene.camera = { position = { 0, 2, 9 }, target = { 0, 2, 0 }, up = { 0, 1, 0 }, span = 7.2 }
  scene:line({ { -2, 4, 0 }, { 2, 4, 0 } }, { color = "#00ff00", width = 8 })
  scene:sprite({ position = { 2, 2, 0 }, radius = 0.3, color = "#0000ff", softness = 0 })
  local x, y = scene:project({ -2, 2, 0 })
  view.hud:box(x, y, 10, 10, "#123456")
end } }
END
quality=low
exits 0 sim split --mod split --seconds 0 --screenshot picture.png --quality $quality
is "the ball in the first" 320 360 'r < 80 && g > 200'
is "the ball in the second" 960 560 'r < 80 && g > 200'
is "the sky" 960 360 'r > 240 && g > 240'
is "a line" 960 160 'r > 200 && g < 50'
is "a sprite" 1160 360 'r > 200 && b < 50'
is "a box's first pixel" 760 360 'r == 0x12 && b == 0x56'
is "the pixel before it" 759 360 'r > 240'

calls_for() {
  printf 'game sandbox\nrepeat %d step=(0.3, 0, 0)\nrepeat %d step=(0, 0.3, 0)\nball\nend\nend\n' "$1" "$1" >crowd.level
  exits 0 sim crowd.level --seconds 0 --screenshot picture.png --quality low
  calls=$(grep -o '[0-9]* draw calls' err | cut -d' ' -f1)
}
calls_for 1 && for_one=$calls && calls_for 100
((calls > 0 && calls == for_one)) || fail "10,000 balls take $calls calls, and one takes $for_one"

printf 'game sandbox\nbox texture="Halves.png"\nbox texture="sign.obj"\nbox pattern=gras\nprop sing\n' >wrong.level
exits 1 check wrong.level
says 'did you mean "halves.png"' && says "is not a PNG or JPEG" && says 'did you mean "grass"' && says 'wrong.level:5:6:'

# A model's materials are checked with its level, unless it is repainted.
remodel() {
  sed "$1" sign.obj >other.obj
  printf 'game sandbox\nmodel other file="other.obj" %s\nprop other\n' "${2:-}" >other.level
}
remodel 's/^usemtl paint/usemtl piant/' && exits 1 check other.level
says 'other.level:2:' && says '"sign.mtl" has no material "piant"' && says 'did you mean "paint"'
remodel 's/^usemtl paint/usemtl (null)/' && exits 0 check other.level
remodel 's/^mtllib.*/mtllib lost.mtl/' && exits 1 check other.level && says 'or give the model a color'
remodel 's/^mtllib.*/mtllib lost.mtl/' color=#f00 && exits 0 sim other.level --seconds 0 --screenshot picture.png

exits 2 sim sandbox --quality best && says "low, medium or high"
MESA_GL_VERSION_OVERRIDE=2.1 exits 1 sim sandbox --seconds 0 --screenshot picture.png && says "needs OpenGL 3.3"
