/* `sound`: playing files and synthesised tones. */
#include "base/hash.h"
#include "view/bindings.h"

#define SPEAKER_TYPE "sound"
#define CLIP_TYPE "clip"

enum { MOST_TONES = 64, LONGEST_TONE = 30 /* s */ };

static const double NEAREST = 2.5; /* m: nothing nearer than this, or than what the camera looks at, is any louder */

typedef struct {
    Mixer *mixer;
    const Camera *listener;
} Speaker;

typedef struct {
    Clip clip;
    Mixer *mixer;
    size_t held;
} ScriptClip;

static const Speaker *self(lua_State *lua) { return script_self(lua, SPEAKER_TYPE); }

static int collect_clip(lua_State *lua) {
    ScriptClip *clip = lua_touserdata(lua, 1);
    if (clip->mixer) mixer_forget(clip->mixer, &clip->clip);
    clip_free(&clip->clip);
    host_hold(lua, -(ptrdiff_t)clip->held);
    return 0;
}

static const ScriptType CLIP = {CLIP_TYPE, (const luaL_Reg[]){{NULL, NULL}}, (const Property[]){{NULL}}, collect_clip};

static double read_within(Options *options, const char *key, double usual, double least, double most) {
    if (options_number(options, key, &usual) && (usual < least || usual > most))
        host_fail(options->lua, "%s must be from %g to %g", options->what, least, most);
    return usual;
}

static Tone read_tone(lua_State *lua, const char *what) {
    Options options =
        options_open(lua, -1, what, KEYS("wave", "pitch", "to", "seconds", "delay", "attack", "steady", "volume"));
    Tone tone = {.pitch = read_within(&options, "pitch", 440, 1, 20000)};
    tone.to = read_within(&options, "to", tone.pitch, 1, 20000);
    tone.seconds = read_within(&options, "seconds", 0.2, 1e-3, LONGEST_TONE);
    tone.delay = read_within(&options, "delay", 0, 0, LONGEST_TONE);
    tone.attack = read_within(&options, "attack", 3e-4, 0, LONGEST_TONE);
    tone.volume = read_within(&options, "volume", 0.5, 0, 10);
    options_choice(&options, "wave", KEYS("sine", "triangle", "saw", "noise"), &tone.wave);
    options_flag(&options, "steady", &tone.steady);
    return tone;
}

/* Each is made once, and kept in the speaker by a hash of its name or its tones. */
static const Clip *to_clip(lua_State *lua, int index, const char *what) {
    Tone tones[MOST_TONES];
    size_t count = lua_rawlen(lua, index);
    const char *path = lua_type(lua, index) == LUA_TSTRING ? lua_tostring(lua, index) : NULL;
    if (!path && (!lua_istable(lua, index) || count == 0 || count > MOST_TONES))
        host_fail(lua, "%s must be a file's name, or a list of 1 to %d tones", what, MOST_TONES);
    uint64_t key = path ? hash_bytes(1, path, count) : 0;
    double seconds = 0;
    for (size_t i = 0; !path && i < count; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, index, (lua_Integer)i + 1);
        tones[i] = read_tone(lua, what);
        key = hash_bytes(hash_integer(key, 2 * (uint64_t)tones[i].wave + tones[i].steady), &tones[i],
                         offsetof(Tone, wave));
        seconds += tones[i].seconds;
    }
    lua_getiuservalue(lua, 1, 1);
    if (lua_rawgeti(lua, -1, (lua_Integer)key) != LUA_TNIL) return lua_touserdata(lua, -1);
    host_charge(lua, 10 * AUDIO_RATE * seconds);
    ScriptClip *clip = script_new(lua, &CLIP, sizeof *clip, 0);
    clip->mixer = self(lua)->mixer;
    Error error = {0};
    if (path && !sources_left_out(host_of(lua)->sources, path)) {
        const Source *source = sources_recall(host_of(lua)->sources, path, &error);
        if (!source || !clip_decode(&clip->clip, source, &error)) host_raise_about(lua, what, &error);
    }
    if (!path && clip->mixer && !clip_synthesise(&clip->clip, tones, count)) host_fail(lua, "out of memory");
    host_hold(lua, (ptrdiff_t)(clip->clip.count * sizeof(float)));
    clip->held = clip->clip.count * sizeof(float);
    lua_rawseti(lua, -3, (lua_Integer)key);
    return &clip->clip;
}

/* Its gains keep the same power wherever it is between left and right. */
static void place(Note *note, const Camera *listener, Vec3 position) {
    Vec3 toward = vec_sub(position, listener->position);
    double near = greater(vec_distance(listener->position, listener->target), NEAREST), distance = vec_length(toward);
    double side = clamp(1.8 * vec_dot(toward, camera_axes(listener).y) / greater(distance, 1), -0.85, 0.85);
    for (int ear = 0; ear < 2; ear++)
        note->gains[ear] *= sqrt(1 + (ear ? side : -side)) * near / greater(distance, near);
}

static int sound(lua_State *lua, int index, uint64_t loop, const char *sound_name, const char *how_name) {
    const Speaker *speaker = self(lua);
    lua_settop(lua, index + 1);
    Note note = {to_clip(lua, index, sound_name), {1, 1}, 1, .loop = loop};
    if (!lua_isnil(lua, index + 1)) {
        Options options = options_open(lua, index + 1, how_name, KEYS("position", "volume", "pitch", "delay"));
        Vec3 position;
        options_number(&options, "volume", &note.gains[0]);
        options_number(&options, "pitch", &note.pitch);
        note.delay = read_within(&options, "delay", 0, 0, LONGEST_TONE);
        note.pitch = clamp(note.pitch, 1.0 / 16, 16);
        note.gains[1] = note.gains[0] = clamp(note.gains[0], 0, 4);
        if (options_vec(&options, "position", &position) && speaker->listener)
            place(&note, speaker->listener, position);
    }
    host_charge(lua, 2000);
    if (speaker->mixer) mixer_play(speaker->mixer, note);
    return 0;
}

static int play(lua_State *lua) { return sound(lua, 2, 0, "sound:play's sound", "sound:play's how"); }

static int hold(lua_State *lua) {
    size_t length;
    if (!lua_isinteger(lua, 2)) script_to_string(lua, 2, "sound:hold's key");
    const char *key = lua_tolstring(lua, 2, &length);
    return sound(lua, 3, hash_bytes(0, key, length) | 1, "sound:hold's sound", "sound:hold's how");
}

static const ScriptType TYPE = {SPEAKER_TYPE, (const luaL_Reg[]){{"play", play}, {"hold", hold}, {NULL, NULL}},
                                (const Property[]){{NULL}}};

void script_push_speaker(lua_State *lua, Mixer *mixer, const Camera *listener) {
    *(Speaker *)script_new(lua, &TYPE, sizeof(Speaker), 1) = (Speaker){mixer, listener};
    lua_newtable(lua);
    lua_setiuservalue(lua, -2, 1);
}
