#include "level/formula.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "level/number.h"

static double add(double a, double b) { return a + b; }
static double subtract(double a, double b) { return a - b; }
static double multiply(double a, double b) { return a * b; }
static double divide(double a, double b) { return a / b; }
static double negate(double a) { return -a; }
static double arctangent(double a) { return maths_atan2(a, 1); }
static double hypotenuse(double a, double b) { return sqrt(a * a + b * b); }

/* 1 at its middle, and level where it meets 0 at its radius. */
static double hill(double dx, double dy, double radius) {
    double rest = greater(1 - (dx * dx + dy * dy) / (radius * radius), 0);
    return rest * rest;
}

enum { NUMBER, X, Y, NEGATE, HILL };

static const struct {
    const char *name;
    double (*unary)(double);
    double (*binary)(double, double);
} OPERATIONS[] = {
    {""},
    {"x"},
    {"y"},
    {"", negate},
    {"hill"},
    {"+", NULL, add},
    {"-", NULL, subtract},
    {"*", NULL, multiply},
    {"/", NULL, divide},
    {"^", NULL, maths_pow},
    {"sin", maths_sin},
    {"cos", maths_cos},
    {"tan", maths_tan},
    {"atan", arctangent},
    {"exp", maths_exp},
    {"log", maths_log},
    {"sqrt", sqrt},
    {"abs", fabs},
    {"floor", floor},
    {"min", NULL, lesser},
    {"max", NULL, greater},
    {"hypot", NULL, hypotenuse},
};

typedef struct {
    Formula *formula;
    const char *at;
    char *problem;
    size_t problem_size;
} Compiler;

static bool fail(Compiler *compiler, const char *problem) {
    snprintf(compiler->problem, compiler->problem_size, *compiler->at ? "%s at \"%.20s\"" : "%s at the formula's end",
             problem, compiler->at);
    return false;
}

static bool emit(Compiler *compiler, int operation, double number) {
    Formula *formula = compiler->formula;
    if (formula->count == FORMULA_LONGEST) return fail(compiler, "the formula is past the limit of 2,048 terms");
    formula->steps[formula->count].operation = operation;
    formula->steps[formula->count].argument = NAN;
    formula->steps[formula->count++].number = number;
    return true;
}

static int find(const char *name) {
    for (size_t i = 0; i < COUNT_OF(OPERATIONS); i++)
        if (strcasecmp(OPERATIONS[i].name, name) == 0) return (int)i;
    return -1;
}

static char peek(Compiler *compiler) {
    while (isspace((unsigned char)*compiler->at) || strncmp(compiler->at, "\u00a0", 2) == 0)
        compiler->at += isspace((unsigned char)*compiler->at) ? 1 : 2;
    return *compiler->at;
}

static bool expect(Compiler *compiler, char symbol) {
    if (peek(compiler) != symbol)
        return fail(compiler, *compiler->at == ',' ? "a decimal comma, or one argument too many, is"
                              : symbol == ','      ? "a comma is missing"
                                                   : "a bracket or an operator is missing");
    compiler->at += symbol != '\0';
    return true;
}

static bool compile(Compiler *compiler, int binding, int depth);

static bool compile_name(Compiler *compiler, int depth) {
    char name[32];
    size_t length = strspn(compiler->at, LEVEL_NAME_LETTERS);
    snprintf(name, sizeof name, "%.*s", (int)length, compiler->at);
    compiler->at += length;
    if (strcasecmp(name, "pi") == 0) return emit(compiler, NUMBER, PI);
    int operation = find(name);
    if (operation < 0) {
        Suggestion suggestion = {.wrong = name};
        for (size_t i = 0; i < COUNT_OF(OPERATIONS); i++) suggestion_offer(&suggestion, OPERATIONS[i].name);
        snprintf(compiler->problem, compiler->problem_size, "formulas have no \"%s\"%s", name,
                 suggestion_hint(&suggestion));
        return false;
    }
    if (operation <= Y) return emit(compiler, operation, 0);
    int count = operation == HILL ? 3 : OPERATIONS[operation].unary ? 1 : 2;
    for (int i = 0; i < count; i++)
        if (!expect(compiler, i == 0 ? '(' : ',') || !compile(compiler, 0, depth + 1)) return false;
    return expect(compiler, ')') && emit(compiler, operation, 0);
}

enum { SUM = 1, PRODUCT, POWER };

static bool compile_operand(Compiler *compiler, int depth) {
    char first = peek(compiler);
    if (depth > LEVEL_DEEPEST_BRACKET) return fail(compiler, "the formula is past the limit of 32 deep");
    if (isalpha((unsigned char)first)) return compile_name(compiler, depth);
    if (first == '(' || first == '-' || first == '+') {
        compiler->at++;
        if (first == '(') return compile(compiler, 0, depth + 1) && expect(compiler, ')');
        return compile(compiler, PRODUCT, depth + 1) && (first == '+' || emit(compiler, NEGATE, 0));
    }
    double number;
    const char *end = number_scan(compiler->at, 0, &number);
    if (end == compiler->at) return fail(compiler, "a number, x, y or a function is missing");
    compiler->at = end;
    return emit(compiler, NUMBER, number);
}

/* Compiles an operand, and all operators after it that bind more tightly than `binding`. */
static bool compile(Compiler *compiler, int binding, int depth) {
    if (!compile_operand(compiler, depth)) return false;
    for (;;) {
        char symbol[2] = {peek(compiler)};
        int strength = *symbol == '^'                     ? POWER
                       : *symbol == '*' || *symbol == '/' ? PRODUCT
                       : *symbol == '+' || *symbol == '-' ? SUM
                                                          : 0;
        if (strength <= binding) return true;
        compiler->at++;
        if (!compile(compiler, strength == POWER ? PRODUCT : strength, depth + (strength == POWER)) ||
            !emit(compiler, find(symbol), 0))
            return false;
    }
}

bool formula_compile(Formula *formula, const char *text, char *problem, size_t problem_size) {
    Compiler compiler = {formula, text, problem, problem_size};
    formula->count = 0;
    problem[0] = '\0';
    return compile(&compiler, 0, 0) && expect(&compiler, '\0');
}

double formula_at(Formula *formula, double x, double y) {
    double stack[FORMULA_LONGEST + 1], top = 0;
    int below = 0;
    for (int i = 0; i < formula->count; i++) {
        int operation = formula->steps[i].operation;
        if (OPERATIONS[operation].unary) {
            bool is_new = top != formula->steps[i].argument || top == 0; /* 0 may have changed its sign */
            formula->steps[i].argument = top;
            if (is_new) formula->steps[i].number = OPERATIONS[operation].unary(top);
            top = formula->steps[i].number;
        } else if (OPERATIONS[operation].binary && below > 0) {
            top = OPERATIONS[operation].binary(stack[--below], top);
        } else if (operation == HILL && below > 1) {
            below -= 2;
            top = hill(x - stack[below], y - stack[below + 1], top);
        } else {
            stack[below++] = top;
            top = operation == X ? x : operation == Y ? y : formula->steps[i].number;
        }
    }
    return top;
}
