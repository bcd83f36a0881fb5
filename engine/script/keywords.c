#include "script/keywords.h"

#include <string.h>

#include "base/text.h"
#include "physics/world.h"
#include "script/field.h"
#include "script/order.h"
#include "script/place.h"

enum { MOST_FIELDS = 64, WORK_AN_ENTRY = 5000 };

typedef struct {
    const char *name;
    const char *defines; /* the kind of thing that its `name` field names */
    bool early, once;
    int field_count;
    Field fields[MOST_FIELDS];
    int defaults, build; /* references: a list of the fields' defaults, and a function */
    const Entry *first;
} Keyword;

/* Names come first, so that any can be used before it is defined. */
typedef enum { PASS_NAMES, PASS_EARLY, PASS_REST } Pass;

typedef struct {
    lua_State *lua;
    Level *level;
    const World *world;
    int declarations, match;
    int compiled, names, centers; /* stack indexes of tables: keywords; kinds, then names; balls by position */
    Pass pass;
    bool building, early_failed;
} Builder;

static const char *article(const char *word) { return strchr("aeiou", *word) ? "an" : "a"; }

static Keyword *compile(Builder *builder, const char *name) {
    lua_State *lua = builder->lua;
    const char *owner = lua_pushfstring(lua, "keyword \"%s\"", name);
    Options options = options_open(lua, -2, owner,
                                   KEYS("help", "example", "fields", "build", "defines", "early", "once", "complete"));
    Arena *arena = &builder->level->arena;
    Keyword *keyword = arena_alloc(arena, sizeof *keyword);
    if (!keyword) host_fail(lua, "out of memory");
    const char *defines = NULL, *help;
    options_string(&options, "help", &help);
    options_function(&options, "complete");
    options_string(&options, "defines", &defines);
    keyword->defines = field_keep_word(lua, arena, defines, owner);
    keyword->name = name;
    options_flag(&options, "early", &keyword->early);
    options_flag(&options, "once", &keyword->once);
    if (!options_push(&options, "build") || !lua_isfunction(lua, -1))
        host_fail(lua, "%s needs a function build(match, entry)", owner);
    keyword->build = luaL_ref(lua, builder->compiled);
    keyword->field_count = options_list(&options, "fields");
    if (keyword->field_count > MOST_FIELDS) host_fail(lua, "%s is past the limit of %d fields", owner, MOST_FIELDS);
    lua_newtable(lua);
    for (int i = 0; i < keyword->field_count; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, -2, i + 1);
        keyword->fields[i] = field_declare(lua, arena, name);
        lua_getfield(lua, -1, "default");
        lua_rawseti(lua, -3, i + 1);
    }
    keyword->defaults = luaL_ref(lua, builder->compiled);
    lua_pushlightuserdata(lua, keyword);
    lua_setfield(lua, builder->compiled, name);
    return keyword;
}

static void offer_keys(lua_State *lua, int table, Suggestion *suggestion) {
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1))
        if (lua_type(lua, -2) == LUA_TSTRING) suggestion_offer(suggestion, lua_tostring(lua, -2));
}

static Keyword *find_keyword(Builder *builder, const Entry *entry) {
    lua_State *lua = builder->lua;
    if (lua_getfield(lua, builder->compiled, entry->keyword) == LUA_TLIGHTUSERDATA) return lua_touserdata(lua, -1);
    if (lua_getfield(lua, builder->declarations, entry->keyword) == LUA_TTABLE) return compile(builder, entry->keyword);
    if (builder->pass != PASS_NAMES) return NULL;
    Suggestion suggestion = {.wrong = entry->keyword};
    offer_keys(lua, builder->declarations, &suggestion);
    for (const char *const *word = KEYS("game", "format", "include", "define", "repeat", "end", "script"); *word;
         word++)
        suggestion_offer(&suggestion, *word);
    level_error(builder->level, entry->place, "there is no keyword \"%.60s\"%s", entry->keyword,
                suggestion_hint(&suggestion));
    return NULL;
}

static void report_extra(Builder *builder, const Keyword *keyword, const Argument *argument, const Argument *first) {
    const char *word = argument->value.kind == VALUE_WORD ? argument->value.text : "",
               *advice = "; plain values come first, and the rest are written key=value";
    const char *before = argument > first && argument[-1].value.kind == VALUE_WORD ? argument[-1].value.text : "";
    double number;
    if (*before && !*number_scan(before, 0, &number) && *word && number_scan(word, 0, &number) == word)
        advice = "; if it is a unit, it must touch its number";
    for (int i = 0; i < keyword->field_count; i++)
        if (strcmp(keyword->fields[i].name, word) == 0) advice = "; an \"=\" is missing after it";
    level_error(builder->level, argument->value.place, "%s %s has no use for this value%s", article(keyword->name),
                keyword->name, advice);
}

static int field_for(Builder *builder, const Keyword *keyword, const Entry *entry, const Argument *argument,
                     const Argument *const *given) {
    bool plain_too_late =
        !argument->key && argument > entry->arguments && argument[-1].key; /* else `radius=5 cm` would name a ball */
    Value value = argument->value;
    if (!argument->key) level_resolve(builder->level, &value); /* a constant goes where its value would */
    for (int i = 0; i < keyword->field_count; i++) {
        const Field *field = &keyword->fields[i];
        bool is_map = value.kind == VALUE_BLOCK && field->types[0]->push == field_push_map;
        if (plain_too_late && !is_map) continue; /* a map is long, so it reads better last */
        if (argument->key ? strcmp(field->name, argument->key) == 0 : field->plain && !given[i]) {
            /* An optional name may be left out before a plain tuple. */
            if (argument->key || field->required || strcmp(field->name, "name") != 0 || value.kind != VALUE_TUPLE)
                return i;
        }
    }
    if (!argument->key) {
        report_extra(builder, keyword, argument, entry->arguments);
        return -1;
    }
    Suggestion suggestion = {.wrong = argument->key};
    for (int i = 0; i < keyword->field_count; i++) suggestion_offer(&suggestion, keyword->fields[i].name);
    level_error(builder->level, argument->key_place, "%s %s has no field \"%.60s\"%s", article(keyword->name),
                keyword->name, argument->key, suggestion_hint(&suggestion));
    return -1;
}

static bool assign(Builder *builder, const Keyword *keyword, const Entry *entry, const Argument **given) {
    bool assigned = true;
    for (const Argument *argument = entry->arguments; argument < entry->arguments + entry->argument_count; argument++) {
        int field = field_for(builder, keyword, entry, argument, given);
        if (field >= 0 && given[field])
            level_error(builder->level, argument->key_place, "\"%s\" is given twice", argument->key);
        if (field < 0 || given[field]) assigned = false;
        else given[field] = argument;
    }
    return assigned;
}

static const Argument *argument_named(const Keyword *keyword, const Argument *const *given, const char *name) {
    for (int i = 0; i < keyword->field_count; i++)
        if (strcmp(keyword->fields[i].name, name) == 0) return given[i];
    return NULL;
}

/* A file that is included twice says some things twice, which is no mistake. */
static bool is_same_line(const Entry *a, const Entry *b) {
    return a->place.text == b->place.text && a->place.offset == b->place.offset;
}

static void note_name(Builder *builder, Keyword *keyword, const Entry *entry, const Argument *argument) {
    lua_State *lua = builder->lua;
    if (!keyword->first) keyword->first = entry;
    if (keyword->once && !is_same_line(keyword->first, entry))
        level_error(builder->level, entry->place, "\"%s\" is given twice; the first is on line %u", keyword->name,
                    keyword->first->place.line);
    if (!keyword->defines || !argument) return;
    Value name = argument->value;
    if (!level_resolve(builder->level, &name) || name.kind > VALUE_STRING) return;
    luaL_getsubtable(lua, builder->names, keyword->defines);
    const Entry *earlier = lua_getfield(lua, -1, name.text) == LUA_TNIL ? NULL : lua_touserdata(lua, -1);
    if (earlier && !is_same_line(earlier, entry))
        level_error(builder->level, name.place, "the name \"%.60s\" is given twice; the first is on line %u of %s",
                    name.text, earlier->place.line, builder->level->texts.items[earlier->place.text].name);
    else if (earlier && !keyword->early)
        level_error(builder->level, name.place,
                    "the name \"%.60s\" is given twice, as this line is repeated; in a repeat, write %.60s$n",
                    name.text, name.text);
    lua_pushlightuserdata(lua, (void *)entry);
    if (!earlier) lua_setfield(lua, -3, name.text);
}

/* Checks that the name on top of the stack means something. Materials may also come from the game. */
static bool check_reference(Builder *builder, const Field *field, Place place) {
    lua_State *lua = builder->lua;
    Suggestion suggestion = {.wrong = lua_tostring(lua, -1)};
    bool of_material = strcmp(field->of, "material") == 0;
    luaL_getsubtable(lua, builder->names, field->of);
    bool known = lua_getfield(lua, -1, suggestion.wrong) != LUA_TNIL ||
                 (of_material && carom_world_find_material(builder->world, suggestion.wrong) >= 0);
    if (!known) offer_keys(lua, lua_gettop(lua) - 1, &suggestion);
    for (int i = 0; !known && of_material && carom_world_material_name(builder->world, i); i++)
        suggestion_offer(&suggestion, carom_world_material_name(builder->world, i));
    lua_pop(lua, 2);
    return known || level_error(builder->level, place, "there is no %s \"%.60s\"%s", field->of, suggestion.wrong,
                                suggestion_hint(&suggestion));
}

static bool push_entry(Builder *builder, const Keyword *keyword, const Entry *entry, const Argument *const *given,
                       const Pose *frame, bool whole) {
    lua_State *lua = builder->lua;
    lua_rawgeti(lua, builder->compiled, keyword->defaults);
    lua_createtable(lua, 0, 8);
    script_push_place(lua, builder->level, entry->place);
    lua_setfield(lua, -2, "place");
    bool read = whole;
    for (int i = 0; i < keyword->field_count; i++) {
        const Field *field = &keyword->fields[i];
        if (given[i]) {
            if (!field_push((Reading){lua, builder->level, entry, frame, field, .value = given[i]->value})) {
                read = false;
                continue;
            }
            if (field->of && lua_type(lua, -1) == LUA_TSTRING)
                read &= check_reference(builder, field, given[i]->value.place);
        } else if (lua_rawgeti(lua, -2, i + 1) != LUA_TNIL) {
            field_frame_default(lua, field, frame);
        } else {
            if (field->required && whole)
                read = level_error(builder->level, entry->place,
                                   field->plain ? "%s %s needs a value for \"%s\"" : "%s %s needs %s=...",
                                   article(keyword->name), keyword->name, field->name);
            lua_pop(lua, 1);
            continue;
        }
        lua_setfield(lua, -2, field->name);
    }
    return read;
}

bool keywords_call(lua_State *lua, Level *level, Place place, int arguments, int results) {
    if (host_catch(lua, arguments, results)) return true;
    const char *message = lua_isstring(lua, -1) ? lua_tostring(lua, -1) : "its script failed",
               *refusal = strstr(message, ": world:");
    const char *cause = refusal ? strpbrk(refusal + strlen(": world:"), ":'") : NULL;
    if (cause && strchr(cause, ' '))
        message = strchr(cause, ' ') + 1; /* the level's values are at fault, not the script */
    return level_error(level, place, "%s", message);
}

static void check_centers(Builder *builder, const Entry *entry, size_t first_new) {
    lua_State *lua = builder->lua;
    for (size_t i = first_new; i < builder->world->bodies.count; i++) {
        const Body *body = &builder->world->bodies.items[i];
        if (body->kind != BODY_BALL || !body_meets(body, body->layers, body->hits)) continue;
        Vec3 center = vec_add(body->path.position, VEC_ZERO); /* turns -0.0 into 0.0 */
        lua_pushlstring(lua, (const char *)&center, sizeof center);
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, builder->centers) != LUA_TNIL)
            level_error(builder->level, entry->place,
                        "two balls are at one point, so they overlap with no way apart; the other is on line %d",
                        (int)lua_tointeger(lua, -1));
        lua_pop(lua, 1);
        lua_pushinteger(lua, entry->place.line);
        lua_rawset(lua, builder->centers);
    }
}

/* Finds the place on top of the stack, if the level has it. */
static void locate(Builder *builder, Place *place) {
    ScriptPlace given = script_to_place(builder->lua, -1);
    level_locate(builder->level, given.file, given.line, given.column, place);
}

/* What a build blamed is on top of the stack: a field's name, a place, or nothing. */
static Place place_to_blame(Builder *builder, const Keyword *keyword, const Entry *entry,
                            const Argument *const *given) {
    lua_State *lua = builder->lua;
    Place place = entry->place;
    if (lua_istable(lua, -1)) {
        locate(builder, &place);
    } else if (lua_type(lua, -1) == LUA_TSTRING) {
        const Argument *blamed = argument_named(keyword, given, lua_tostring(lua, -1));
        if (blamed) place = blamed->value.place;
    }
    return place;
}

/* The entry's table is on top of the stack. */
static void build(Builder *builder, const Keyword *keyword, const Entry *entry, const Argument *const *given) {
    lua_State *lua = builder->lua;
    size_t body_count = builder->world->bodies.count;
    host_extend(lua, WORK_AN_ENTRY);
    lua_rawgeti(lua, builder->compiled, keyword->build);
    lua_pushvalue(lua, builder->match);
    lua_pushvalue(lua, -3);
    if (keywords_call(lua, builder->level, entry->place, 2, 2) && lua_type(lua, -2) == LUA_TSTRING) {
        const char *problem = lua_tostring(lua, -2);
        level_error(builder->level, place_to_blame(builder, keyword, entry, given), "%s", problem);
    }
    check_centers(builder, entry, body_count);
}

static void visit(void *context, const Entry *entry, const Pose *frame) {
    Builder *builder = context;
    int top = lua_gettop(builder->lua);
    Keyword *keyword = find_keyword(builder, entry);
    if (keyword &&
        (builder->pass == PASS_NAMES || (keyword->early == (builder->pass == PASS_EARLY) && !entry->broken))) {
        const Argument *given[MOST_FIELDS] = {0};
        bool whole = assign(builder, keyword, entry, given);
        if (builder->pass == PASS_NAMES) note_name(builder, keyword, entry, argument_named(keyword, given, "name"));
        else if (push_entry(builder, keyword, entry, given, frame, whole) && builder->building)
            build(builder, keyword, entry, given);
        else if (builder->pass == PASS_EARLY) builder->early_failed = true;
    } else if (keyword && keyword->early && entry->broken) {
        builder->early_failed = true;
    }
    lua_settop(builder->lua, top);
}

/* The list on top of the stack has what a keyword's `complete` found wrong. */
static void report_findings(Builder *builder, Place otherwise) {
    lua_State *lua = builder->lua;
    int list = lua_gettop(lua);
    for (lua_Integer i = 1; lua_istable(lua, list) && lua_rawgeti(lua, list, i) != LUA_TNIL;
         i++, lua_settop(lua, list)) {
        Options finding = options_open(lua, -1, "a problem from a keyword's complete", KEYS("text", "place"));
        const char *text;
        if (!options_string(&finding, "text", &text)) host_fail(lua, "%s needs a text", finding.owner);
        Place place = otherwise;
        if (options_push(&finding, "place")) locate(builder, &place);
        level_error(builder->level, place, "%s", text);
    }
}

/* Once a whole level is built without fault, each keyword may look over what its entries add up to. */
static void complete(Builder *builder) {
    lua_State *lua = builder->lua;
    Place place = builder->level->game ? builder->level->game->place : (Place){.line = 1};
    bool is_sequence;
    size_t count = order_count(lua, builder->declarations, &is_sequence);
    if (!order_keys(lua, builder->declarations, count)) return;
    int names = lua_gettop(lua);
    for (size_t i = 1; i <= count; i++, lua_settop(lua, names)) {
        lua_rawgeti(lua, names, (lua_Integer)i);
        if (lua_rawget(lua, builder->declarations) != LUA_TTABLE || lua_getfield(lua, -1, "complete") == LUA_TNIL)
            continue;
        host_renew(lua, BUDGET_LONG);
        lua_pushvalue(lua, builder->match);
        if (keywords_call(lua, builder->level, place, 1, 1)) report_findings(builder, place);
    }
}

void keywords_build(lua_State *lua, Level *level, int keywords, int match, const carom_World *world) {
    int top = lua_gettop(lua);
    luaL_checkstack(lua, 40, NULL);
    Builder builder = {
        lua,     level,   world,           lua_absindex(lua, keywords), lua_absindex(lua, match), top + 1,
        top + 2, top + 3, .building = true};
    for (int i = 0; i < 3; i++) lua_newtable(lua);
    for (builder.pass = PASS_NAMES; builder.pass <= PASS_REST; builder.pass++) {
        size_t known_errors = level->error_count;
        level_walk(level, visit, &builder);
        /* The rest are still checked, but building them would only repeat the complaint. */
        if (builder.pass == PASS_EARLY && (builder.early_failed || level->error_count > known_errors))
            builder.building = false;
    }
    if (level->error_count == 0) complete(&builder);
    lua_settop(lua, top);
}
