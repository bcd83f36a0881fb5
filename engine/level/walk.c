/* Walking a level's entries: moving and repeating groups, and filling in $names. */
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "level/number.h"

enum { MOST_REPEATED_ERRORS = 1000 }; /* more copies would only say the same again */

typedef struct {
    Level *level;
    void (*visit)(void *context, const Entry *entry, const Pose *frame);
    void *context;
    double size; /* of the text walked so far */
} Walk;

typedef struct {
    Pose place, step;
    double count;
    const char *counter;
} Group;

static const Value *find_constant(const Level *level, const char *name) {
    size_t index;
    if (!directory_find(&level->constant_names, name, &index)) return NULL;
    return &level->constants.items[index]->arguments[1].value;
}

static bool resolve(Level *level, Value *value, int depth);

static bool look_up(Level *level, const char *name, Value *value, int depth) {
    Place place = value->place;
    for (int i = level->counter_count; i-- > 0;) {
        if (strcmp(level->counters[i].name, name) != 0) continue;
        char digits[16];
        value->text =
            arena_text(&level->arena, digits, (size_t)snprintf(digits, sizeof digits, "%d", level->counters[i].number));
        return value->text || level_out_of_memory(level);
    }
    const Value *found = find_constant(level, name);
    if (!found) {
        Suggestion suggestion = {.wrong = name};
        for (size_t i = 0; i < level->constants.count; i++)
            suggestion_offer(&suggestion, level->constants.items[i]->arguments->value.text);
        return level_error(level, place, "there is no constant \"%s\"%s", name, suggestion_hint(&suggestion));
    }
    if (depth == LEVEL_DEEPEST_BRACKET) return level_error(level, place, "\"%s\" is defined by way of itself", name);
    *value = *found;
    if (value->kind != VALUE_BLOCK) value->place = place; /* a block's rows are blamed where they are drawn */
    return resolve(level, value, depth + 1);
}

/* A word that is only a $name becomes that value. In a longer word, such as post$n or -$width, the text is put in. */
static bool resolve(Level *level, Value *value, int depth) {
    if (value->kind != VALUE_WORD || !strchr(value->text, '$')) return true;
    char joined[256] = "";
    size_t length = 0;
    for (const char *at = value->text; *at && length < sizeof joined;) {
        if (*at != '$') {
            length += (size_t)snprintf(joined + length, sizeof joined - length, "%c", *at++);
            continue;
        }
        char name[sizeof joined];
        size_t name_length = strspn(at + 1, LEVEL_NAME_LETTERS);
        snprintf(name, sizeof name, "%.*s", (int)name_length, at + 1);
        if (at == value->text && !at[1 + name_length]) return look_up(level, name, value, depth);
        Value part = *value;
        if (!look_up(level, name, &part, depth)) return false;
        if (part.kind > VALUE_STRING || !part.text[0])
            return level_error(level, value->place, "\"%s\" cannot be part of a word; only a number or a word can",
                               name);
        bool minuses_cancel = length == 1 && joined[0] == '-' && part.text[0] == '-';
        length -= minuses_cancel;
        length += (size_t)snprintf(joined + length, sizeof joined - length, "%s", part.text + minuses_cancel);
        at += 1 + name_length;
    }
    if (length >= sizeof joined)
        return level_error(level, value->place, "with its constants put in, this word is too long");
    value->text = arena_text(&level->arena, joined, length);
    return value->text || level_out_of_memory(level);
}

bool level_resolve(Level *level, Value *value) { return resolve(level, value, 0); }

static bool read_turn(Level *level, const Argument *argument, Quat *rotation) {
    Vec3 angles;
    bool read = level_vector(level, argument->value, argument->key, MEASURE_ANGLE, &angles);
    *rotation = quat_from_angles(angles);
    return read;
}

static bool read_group_field(Level *level, const Entry *entry, const Argument *argument, Group *group) {
    const char *key = argument->key;
    bool repeats = strcmp(entry->keyword, "repeat") == 0;
    if (!key)
        return level_error(level, argument->value.place, "\"%s\" takes one plain value; the rest are written key=value",
                           entry->keyword);
    for (const Argument *earlier = entry->arguments; earlier < argument; earlier++)
        if (earlier->key && strcmp(earlier->key, key) == 0)
            return level_error(level, argument->key_place, "\"%s\" is given twice", key);
    if (strcmp(key, "at") == 0)
        return level_vector(level, argument->value, key, MEASURE_LENGTH, &group->place.position);
    if (strcmp(key, "rotate") == 0) return read_turn(level, argument, &group->place.rotation);
    if (strcmp(entry->keyword, "script") == 0) return true; /* the rest are the script's own */
    if (repeats && strcmp(key, "step") == 0)
        return level_vector(level, argument->value, key, MEASURE_LENGTH, &group->step.position);
    if (repeats && strcmp(key, "turn") == 0) return read_turn(level, argument, &group->step.rotation);
    if (repeats && strcmp(key, "counter") == 0) {
        if (argument->value.kind != VALUE_WORD)
            return level_error(level, argument->value.place, "a counter needs a name");
        group->counter = argument->value.text;
        return true;
    }
    const char *const keys[] = {"at", "rotate", "step", "turn", "counter"};
    Suggestion suggestion = {.wrong = key};
    for (int i = 0; i < (repeats ? 5 : 2); i++) suggestion_offer(&suggestion, keys[i]);
    return level_error(level, argument->key_place, "\"%s\" has no field \"%s\"%s", entry->keyword, key,
                       suggestion_hint(&suggestion));
}

static bool read_count(Level *level, const Entry *entry, double *count) {
    if (entry->argument_count == 0 || entry->arguments->key)
        return level_error(level, entry->place, "this needs a count, as in: repeat 5 step=(1, 0, 0)");
    if (!level_number(level, entry->arguments->value, "repeat", MEASURE_NONE, count)) return false;
    return (*count >= 0 && *count == floor(*count)) ||
           level_error(level, entry->arguments->value.place, "a repeat's count is a whole number, 0 or more");
}

static void walk_entries(Walk *walk, const Entry *entry, const Pose *frame, double copies);

static void walk_group(Walk *walk, const Entry *entry, const Pose *frame, double copies) {
    Level *level = walk->level;
    Group group = {POSE_IDENTITY, POSE_IDENTITY, 1, "n"};
    bool repeats = strcmp(entry->keyword, "repeat") == 0,
         read = !entry->broken && (!repeats || read_count(level, entry, &group.count));
    for (uint32_t i = 1; i < entry->argument_count && !entry->broken; i++)
        read &= read_group_field(level, entry, &entry->arguments[i], &group);
    if (!read) group.count = 1;
    double size = 1;
    for (const Entry *inner = entry->entries; inner; inner = inner->next) size += inner->size;
    walk->size += size * group.count;
    if (walk->size > (double)SOURCE_LIMIT || size * group.count * copies > (double)SOURCE_LIMIT) {
        level_error(level, entry->place,
                    "the level is past the limit of 64 MiB of text, with repeats and includes counted each time");
        level->exhausted = true;
        return;
    }
    if (repeats && level->counter_count == LEVEL_DEEPEST_GROUP) {
        level_error(level, entry->place, "repeats are past the limit of %d deep", LEVEL_DEEPEST_GROUP);
        return;
    }
    Pose start = pose_compose(frame, &group.place), copy = POSE_IDENTITY;
    level->counter_count += repeats;
    size_t too_many = level->error_count + MOST_REPEATED_ERRORS;
    for (int i = 0; i < group.count && !level->exhausted && level->error_count < too_many; i++) {
        if (repeats) level->counters[level->counter_count - 1] = (Counter){group.counter, i + 1};
        copy.position = vec_scale(group.step.position, i);
        Pose placed = pose_compose(&start, &copy);
        walk_entries(walk, entry->entries, &placed, copies * group.count);
        copy.rotation = quat_unit(quat_mul(group.step.rotation, copy.rotation));
    }
    level->counter_count -= repeats;
}

static void walk_entries(Walk *walk, const Entry *entry, const Pose *frame, double copies) {
    for (; entry && !walk->level->exhausted; entry = entry->next) {
        bool is_group = strcmp(entry->keyword, "include") == 0 || strcmp(entry->keyword, "repeat") == 0 ||
                        strcmp(entry->keyword, "script") == 0;
        if (is_group) walk_group(walk, entry, frame, copies);
        else walk->visit(walk->context, entry, frame);
    }
}

void level_walk(Level *level, void (*visit)(void *context, const Entry *entry, const Pose *frame), void *context) {
    walk_entries(&(Walk){level, visit, context, 0}, level->entries, &POSE_IDENTITY, 1);
}
