#include "level/parse.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"

typedef struct {
    Level *level;
    uint32_t text, line;
    const char *start, *at, *end;
    int depth; /* of the brackets that are open */
    ARRAY(Value) items;
    ARRAY(Argument) arguments;
    Buffer string;
} Parser;

static uint32_t peek(const Parser *parser) {
    const char *at = parser->at;
    if (at == parser->end) return '\n';
    return (unsigned char)*at < 0x80 ? (uint32_t)*at : text_next(&at, parser->end);
}

static void advance(Parser *parser) {
    if (parser->at < parser->end && text_next(&parser->at, parser->end) == '\n') parser->line++;
}

bool level_is_space(uint32_t c) {
    return c == ' ' || c == '\t' || c == '\f' || c == 0xa0 || (c >= 0x2000 && c <= 0x200b) || c == 0x202f ||
           c == 0x3000;
}

static bool is_quote(uint32_t c) { return c == '"' || (c >= 0x201c && c <= 0x201e); }

static Place here(const Parser *parser) {
    return (Place){parser->text, parser->line, (uint32_t)(parser->at - parser->start), 1};
}

static Place until_here(const Parser *parser, Place place) {
    place.length = (uint32_t)(parser->at - parser->start) - place.offset;
    return place;
}

static void skip_spaces(Parser *parser) {
    while (level_is_space(peek(parser))) advance(parser);
}

static void skip_line(Parser *parser) {
    const char *newline = memchr(parser->at, '\n', (size_t)(parser->end - parser->at));
    parser->at = newline ? newline : parser->end;
}

/* Says whether it passed a line's end. */
static bool skip_blank(Parser *parser) {
    for (uint32_t line = parser->line;; advance(parser)) {
        skip_spaces(parser);
        if (peek(parser) == '#') skip_line(parser);
        if (parser->at == parser->end || peek(parser) != '\n') return parser->line != line;
    }
}

static bool at_line_end(Parser *parser) {
    skip_spaces(parser);
    return peek(parser) == '\n' || peek(parser) == '#';
}

static bool finish_text(Parser *parser, Value *value, ValueKind kind, const char *text, size_t length) {
    *value =
        (Value){kind, 0, until_here(parser, value->place), .text = arena_text(&parser->level->arena, text, length)};
    return (value->text && !parser->string.failed) || level_out_of_memory(parser->level);
}

static bool ends_word(const Parser *parser, uint32_t c) {
    return c <= ' ' || level_is_space(c) || is_quote(c) || (c < 0x80 && strchr("=()[]#", (int)c)) ||
           (c == ',' && parser->depth > 0);
}

static bool parse_word(Parser *parser, Value *value, ValueKind kind) {
    const char *first = parser->at;
    if (kind == VALUE_COLOR) advance(parser);
    while (!ends_word(parser, peek(parser))) advance(parser);
    if (parser->at > first) return finish_text(parser, value, kind, first, (size_t)(parser->at - first));
    uint32_t found = peek(parser);
    if (found == '\n') return level_error(parser->level, value->place, "a value is missing here");
    if (found < ' ')
        return level_error(parser->level, value->place, "this is not text: it has the control character %u", found);
    return level_error(parser->level, value->place,
                       found == ')' || found == ']' ? "this \"%c\" closes nothing"
                                                    : "a value was expected here, not \"%c\"",
                       (int)found);
}

static bool take_triple_quote(Parser *parser) {
    const char *at = parser->at;
    for (int i = 0; i < 3; i++)
        if (at == parser->end || !is_quote(text_next(&at, parser->end))) return false;
    parser->at = at;
    return true;
}

/* A block loses the line break after its opening quotes, and the spaces before its closing ones. */
static bool parse_block(Parser *parser, Value *value) {
    const char *first = parser->at, *last;
    skip_spaces(parser);
    if (peek(parser) == '\n' && parser->at < parser->end) first = parser->at + 1;
    for (last = parser->at; !take_triple_quote(parser); last = parser->at) {
        if (parser->at == parser->end)
            return level_error(parser->level, value->place, "this block is never closed; end it with \"\"\"");
        advance(parser);
    }
    while (last > first && (last[-1] == ' ' || last[-1] == '\t')) last--;
    return finish_text(parser, value, VALUE_BLOCK, first, (size_t)(last - first));
}

static bool parse_string(Parser *parser, Value *value) {
    bool curly = peek(parser) != '"'; /* then straight and curly quotes both close it */
    buffer_truncate(&parser->string, 0);
    advance(parser);
    bool straight = !curly && parser->at[strcspn(parser->at, "\"\n")] == '"';
    for (;; advance(parser)) {
        uint32_t c = peek(parser);
        if (straight ? c == '"' : is_quote(c)) break;
        if (c == '\n' || c == 0)
            return level_error(parser->level, value->place, "this string is never closed; end it with \"");
        if (c == '\\' && (parser->at[1] == '"' || parser->at[1] == '\\')) c = (uint32_t) * ++parser->at;
        text_put(&parser->string, c);
    }
    advance(parser);
    return finish_text(parser, value, VALUE_STRING, buffer_text(&parser->string), parser->string.size);
}

static bool parse_value(Parser *parser, Value *value);

/* Whether what follows looks like the next entry, as it does when a bracket was left open. */
static bool looks_like_an_entry(Parser parser) {
    if (peek(&parser) >= 0x80 || !isalpha((int)peek(&parser))) return false;
    while (!ends_word(&parser, peek(&parser))) advance(&parser);
    return !at_line_end(&parser) && !strchr(",)]", (int)(peek(&parser) & 0x7f));
}

static bool parse_items(Parser *parser, Place opening, char closer) {
    for (bool separated = true;;) {
        Parser before = *parser;
        bool new_line = skip_blank(parser);
        bool lone_keyword = closer == ')' && !separated && peek(parser) < 0x80 && isalpha((int)peek(parser));
        if (parser->at == parser->end || (new_line && (lone_keyword || looks_like_an_entry(*parser)))) {
            *parser = before;
            parser->depth = 0;
            return level_error(parser->level, opening, "this bracket is never closed; end it with \"%c\"", closer);
        }
        uint32_t c = peek(parser);
        if (c == (uint32_t)closer) return true;
        if (c == ')' || c == ']')
            return level_error(parser->level, here(parser), "this should be \"%c\", to match its opening bracket",
                               closer);
        if (c == ',' && !separated) {
            advance(parser);
            separated = true;
            continue;
        }
        Value item;
        if (!parse_value(parser, &item)) return false;
        if (!separated && !new_line)
            return level_error(
                parser->level, item.place,
                item.kind == VALUE_WORD && isalpha((unsigned char)item.text[0])
                    ? "a comma or \"%c\" is missing before this; if it is a unit, it must touch its number"
                    : "a comma or \"%c\" is missing before this",
                closer);
        if (!array_push(&parser->items, item)) return level_out_of_memory(parser->level);
        separated = false;
    }
}

static bool parse_brackets(Parser *parser, Value *value) {
    bool is_tuple = peek(parser) == '(';
    if (parser->depth == LEVEL_DEEPEST_BRACKET)
        return level_error(parser->level, value->place, "brackets are past the limit of %d deep",
                           LEVEL_DEEPEST_BRACKET);
    size_t first = parser->items.count;
    advance(parser);
    parser->depth++;
    if (!parse_items(parser, value->place, is_tuple ? ')' : ']')) return false;
    parser->depth--;
    advance(parser);
    size_t count = parser->items.count - first;
    parser->items.count = first;
    *value = (Value){is_tuple ? VALUE_TUPLE : VALUE_LIST, (uint32_t)count, until_here(parser, value->place),
                     .items = arena_copy(&parser->level->arena, count > 0 ? parser->items.items + first : NULL,
                                         count * sizeof(Value))};
    return value->items || level_out_of_memory(parser->level);
}

static bool parse_value(Parser *parser, Value *value) {
    *value = (Value){.place = here(parser)};
    if (peek(parser) == '(' || peek(parser) == '[') return parse_brackets(parser, value);
    if (take_triple_quote(parser)) return parse_block(parser, value);
    if (is_quote(peek(parser))) return parse_string(parser, value);
    return parse_word(parser, value, peek(parser) == '#' ? VALUE_COLOR : VALUE_WORD);
}

static const char *lowered(const Value *word) {
    for (char *letter = (char *)word->text; *letter; letter++)
        if (*letter >= 'A' && *letter <= 'Z') *letter += 'a' - 'A'; /* tolower would follow the locale */
    return word->text;
}

static bool parse_argument(Parser *parser) {
    Argument argument = {0};
    if (!parse_value(parser, &argument.value)) return false;
    skip_spaces(parser);
    if (argument.value.kind == VALUE_WORD && peek(parser) == '=') {
        argument.key = lowered(&argument.value);
        argument.key_place = argument.value.place;
        advance(parser);
        skip_spaces(parser);
        if (!parse_value(parser, &argument.value)) return false;
        skip_spaces(parser);
        if (peek(parser) == '=')
            return level_error(parser->level, argument.key_place, "\"%s\" has no value after its \"=\"", argument.key);
    }
    return array_push(&parser->arguments, argument) || level_out_of_memory(parser->level);
}

/* After an error, passes over the rest of the entry, with any lines that its open brackets span. */
static void recover(Parser *parser) {
    while (parser->depth > 0 && parser->at < parser->end) {
        if (peek(parser) == '\n') {
            Parser ahead = *parser;
            skip_blank(&ahead);
            if (looks_like_an_entry(ahead)) break;
            *parser = ahead;
        }
        parser->depth += (peek(parser) == '(' || peek(parser) == '[') - (peek(parser) == ')' || peek(parser) == ']');
        advance(parser);
    }
    parser->depth = 0;
    parser->items.count = 0;
    skip_line(parser);
}

static Entry *parse_entry(Parser *parser) {
    Value keyword;
    parser->arguments.count = 0;
    bool named = parse_value(parser, &keyword);
    if (named && keyword.kind != VALUE_WORD)
        named = level_error(parser->level, keyword.place,
                            "a line starts with a keyword; to go on to a new line, do it inside brackets");
    if (named && !at_line_end(parser) && peek(parser) == '=')
        named = level_error(parser->level, keyword.place,
                            "a line starts with a keyword and no \"=\", and all of an entry goes on that line");
    bool whole = named;
    while (whole && !at_line_end(parser)) whole = parse_argument(parser);
    uint32_t size = until_here(parser, keyword.place).length;
    recover(parser);
    if (!named) return NULL;
    Arena *arena = &parser->level->arena;
    Entry entry = {lowered(&keyword),
                   keyword.place,
                   arena_copy(arena, parser->arguments.items, parser->arguments.count * sizeof(Argument)),
                   (uint32_t)parser->arguments.count,
                   size + 1,
                   !whole};
    Entry *kept = entry.arguments ? arena_copy(arena, &entry, sizeof entry) : NULL;
    if (!kept) level_out_of_memory(parser->level);
    return kept;
}

Entry *level_parse(Level *level, uint32_t text) {
    const Buffer *buffer = &level->texts.items[text].text;
    Parser parser = {level, text, 1, buffer_text(buffer), buffer_text(buffer), buffer_text(buffer) + buffer->size};
    Entry *first = NULL, **link = &first;
    for (skip_blank(&parser); parser.at < parser.end && !level->exhausted; skip_blank(&parser)) {
        *link = parse_entry(&parser);
        if (*link) link = &(*link)->next;
    }
    array_free(&parser.items);
    array_free(&parser.arguments);
    buffer_free(&parser.string);
    return first;
}
