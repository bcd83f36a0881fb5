#include "render/pattern.h"

#include <math.h>
#include <stdlib.h>

const char *const PATTERN_NAMES[] = {"plain", "spots",  "panels", "felt",  "wood",   "planks", "grass", "lawn", "sand",
                                     "stone", "bricks", "tiles",  "metal", "checks", "net",    "water", NULL};

typedef struct {
    float shade;  /* a factor on the light, about 1 */
    float warmth; /* toward red from blue, about 0 */
    float height; /* as a share of the tile's width */
    float hole;
} Texel;

/* From -1 to 1, for a point of a lattice. */
static float luck(int x, int y) {
    uint32_t bits = (uint32_t)x * 0x8da6b343U + (uint32_t)y * 0xd8163841U + 0x9e3779b9U;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6dU;
    bits = (bits ^ bits >> 13) * 0x297a2d39U;
    return (float)(bits >> 8) * 0x1p-23F - 1;
}

static float mix(float a, float b, float share) { return a + (b - a) * share; }

static float ease(float x) { return x <= 0 ? 0 : x >= 1 ? 1 : x * x * (3 - 2 * x); }

static float fraction(float x) { return x - floorf(x); }

/* Value noise with this many cells each way, both powers of two. */
static float noise(float u, float v, int across, int down) {
    float x = (u + 4) * (float)across, y = (v + 4) * (float)down;
    int column = (int)x, row = (int)y, left = column & (across - 1), right = (column + 1) & (across - 1);
    int low = (row & (down - 1)) + 1024 * across, high = ((row + 1) & (down - 1)) + 1024 * across;
    float along = ease(x - (float)column);
    return mix(mix(luck(left, low), luck(right, low), along), mix(luck(left, high), luck(right, high), along),
               ease(y - (float)row));
}

static float rough(float u, float v, int cells, int octaves) {
    float sum = 0, weight = 0.6F;
    for (; octaves > 0; octaves--, cells *= 2, weight *= 0.55F)
        sum += weight * noise(u + weight, v - weight, cells, cells);
    return sum;
}

static Texel felt(float u, float v) {
    float fibres = noise(u, v, 256, 64) + noise(u, v, 64, 256);
    return (Texel){1 + 0.09F * fibres + 0.025F * noise(u, v, 16, 16), 0, 4e-4F * fibres};
}

static Texel wood(float u, float v) {
    float ring = fraction(v * 14 + 1.5F * noise(u, v, 2, 4) + 0.3F * noise(u, v, 4, 32));
    float late = ease(ring * 1.3F) * ease((1 - ring) * 6), pores = noise(u, v, 16, 256);
    return (Texel){1.1F - 0.27F * late + 0.13F * pores + 0.12F * noise(u, v, 2, 16), 0.06F * late, 6e-5F * pores};
}

/* One of the blocks in staggered rows. */
typedef struct {
    float own;  /* from -1 to 1, the same all over it */
    float edge; /* the distance to its nearest, as a share of the tile */
} Block;

static Block block_at(float u, float v, int columns, int rows, float stagger) {
    int row = (int)(v * (float)rows);
    float x = u * (float)columns + (float)row * stagger, along = fraction(x), across = fraction(v * (float)rows);
    return (Block){luck((int)x % columns, row + 77),
                   fminf(fminf(along, 1 - along) / (float)columns, fminf(across, 1 - across) / (float)rows)};
}

static Texel planks(float u, float v) {
    Block board = block_at(u, v, 2, 16, 0.37F);
    Texel texel = wood(u + board.own, fraction(2 * v + board.own));
    float face = ease(board.edge / 0.002F);
    return (Texel){mix(1, texel.shade, 0.8F) * (1 + 0.2F * board.own) * mix(0.35F, 1, face),
                   texel.warmth + 0.05F * sinf(40 * board.own), 5e-4F * face};
}

static Texel grass(float u, float v) {
    return (Texel){1 + 0.13F * rough(u, v, 8, 4) + 0.11F * noise(u, v, 256, 256), 0.1F * rough(v, u, 4, 2)};
}

static Texel lawn(float u, float v) {
    Texel texel = grass(u, v);
    float stripe = ease((fabsf(u - 0.5F) - 0.25F) * 50 + 0.5F);
    return (Texel){mix(1, texel.shade, 0.4F) * mix(0.89F, 1.11F, stripe), 0.3F * texel.warmth};
}

static Texel blades(float u, float v) {
    float tufts = noise(u, v, 32, 32), leaves = fmaxf(noise(u + v, v, 128, 64), noise(u, v - u, 64, 128)) - 0.25F;
    return (Texel){1 + 0.36F * leaves + 0.1F * tufts, 0.1F * leaves, 1.2e-3F * leaves + 2e-3F * tufts};
}

static Texel sand(float u, float v) {
    float ripple = fabsf(fraction(v * 24 + 1.4F * noise(u, v, 8, 4)) - 0.5F) - 0.25F;
    return (Texel){1 + 0.16F * ripple + 0.06F * rough(u, v, 8, 3), 0.02F * noise(u, v, 4, 4)};
}

static Texel grains(float u, float v) {
    float fine = noise(u, v, 256, 256);
    return (Texel){1 + 0.14F * fine, 0, 6e-4F * fine + 4e-3F * rough(u, v, 8, 2)};
}

static Texel stone(float u, float v) {
    float body = rough(u, v, 4, 6), vein = ease(fabsf(rough(v, u, 4, 3)) * 14);
    return (Texel){(1.03F + 0.25F * body + 0.07F * noise(u, v, 256, 256)) * mix(0.85F, 1, vein),
                   0.05F * noise(u, v, 4, 4), 0.012F * body};
}

static Texel masonry(float u, float v, Block block, float joint, float variety) {
    float body = rough(u + block.own, v, 16, 4), face = ease((block.edge + 0.3F * joint * body) / joint - 0.4F);
    return (Texel){mix(0.45F, 1.06F + variety * (block.own + 0.8F * body), face),
                   0.25F * variety * sinf(40 * block.own) * face, 0.6F * joint * face + 0.012F * variety * body};
}

static Texel bricks(float u, float v) { return masonry(u, v, block_at(u, v, 4, 10, 0.5F), 0.006F, 0.22F); }

static Texel tiles(float u, float v) { return masonry(u, v, block_at(u, v, 4, 4, 0), 0.004F, 0.12F); }

static Texel metal(float u, float v) {
    float brushed = noise(u, v, 4, 256) + 0.5F * noise(u, v, 16, 128);
    return (Texel){1 + 0.09F * brushed + 0.04F * noise(u, v, 4, 4), 0, 8e-5F * brushed};
}

static Texel checks(float u, float v) { return (Texel){(u < 0.5F) == (v < 0.5F) ? 1.09F : 0.91F}; }

static Texel net(float u, float v) { return (Texel){1, .hole = ease(block_at(u, v, 1, 1, 0).edge * 40 - 1.6F)}; }

static Texel water(float u, float v) { return (Texel){1, .height = 0.02F * rough(u, v, 8, 3)}; }

static const struct {
    Texel (*texel_at)(float u, float v);
    PatternFacts facts;
} PATTERNS[PATTERN_COUNT] = {
    [PATTERN_FELT] = {felt, {256, 0.35}},
    [PATTERN_WOOD] = {wood, {512, 0.6, .grained = true}},
    [PATTERN_PLANKS] = {planks, {512, 2.4}},
    [PATTERN_GRASS] = {grass, {256, 9, PATTERN_BLADES}},
    [PATTERN_LAWN] = {lawn, {256, 9, PATTERN_BLADES}},
    [PATTERN_SAND] = {sand, {256, 5, PATTERN_GRAINS}},
    [PATTERN_STONE] = {stone, {512, 2}},
    [PATTERN_BRICKS] = {bricks, {512, 2}},
    [PATTERN_TILES] = {tiles, {512, 2}},
    [PATTERN_METAL] = {metal, {256, 0.5, .grained = true}},
    [PATTERN_CHECKS] = {checks, {512, 2}},
    [PATTERN_NET] = {net, {64, 0.3}},
    [PATTERN_WATER] = {water, {256, 7}},
    [PATTERN_BLADES] = {blades, {256}},
    [PATTERN_GRAINS] = {grains, {256}},
    [PATTERN_CLOUDS] = {NULL, {512}},
};

PatternFacts pattern_facts(Pattern pattern) { return PATTERNS[pattern].facts; }

static uint8_t to_byte(float share) { return (uint8_t)(share <= 0 ? 0 : share >= 1 ? 255 : share * 255 + 0.5F); }

static uint8_t to_srgb(float factor) {
    float root = sqrtf(fmaxf(factor, 0) / (float)PATTERN_GAIN);
    return to_byte(root * (1.14F - 0.14F * root));
}

/* Red is a cloud's thickness, and green the same a little way off, to shade it by. */
static void paint_clouds(int size, uint8_t *colors) {
    for (int i = 0; i < size * size; i++) {
        div_t at = div(i, size);
        uint8_t thickness =
            to_byte(0.5F + 0.45F * rough((float)at.rem / (float)size, (float)at.quot / (float)size, 8, 6));
        colors[4 * (size_t)i] = colors[4 * (size_t)((i + 3 * size + 3) % (size * size)) + 1] = thickness;
    }
}

bool pattern_paint(Pattern pattern, uint8_t *colors, uint8_t *normals) {
    int size = PATTERNS[pattern].facts.size, last = size - 1;
    if (pattern == PATTERN_CLOUDS) {
        paint_clouds(size, colors);
        return true;
    }
    float *heights = calloc((size_t)size * size, sizeof *heights);
    if (!heights) return false;
    for (int y = 0; y < size; y++) {
        for (int x = 0; x < size; x++) {
            Texel texel = PATTERNS[pattern].texel_at(((float)x + 0.5F) / (float)size, ((float)y + 0.5F) / (float)size);
            heights[y * size + x] = texel.height * (float)size / 4;
            for (int channel = 0; channel < 3; channel++)
                *colors++ = to_srgb(texel.shade * (1 + texel.warmth * (float)(1 - channel)));
            *colors++ = to_byte(1 - texel.hole);
        }
    }
    for (int y = 0; y < size; y++) {
        for (int x = 0; x < size; x++) {
            *normals++ = to_byte(0.5F + heights[y * size + ((x - 1) & last)] - heights[y * size + ((x + 1) & last)]);
            *normals++ = to_byte(0.5F + heights[((y - 1) & last) * size + x] - heights[((y + 1) & last) * size + x]);
            *normals++ = 255;
            *normals++ = 255;
        }
    }
    free(heights);
    return true;
}
