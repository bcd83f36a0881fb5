/* Formulas of x and y, such as "0.3 * sin(x / 4) + exp(-(x^2 + y^2))". */
#ifndef LEVEL_FORMULA_H
#define LEVEL_FORMULA_H

#include <stdbool.h>
#include <stddef.h>

enum { FORMULA_LONGEST = 2048 };

/* Steps of a stack machine. It holds no pointer. */
typedef struct {
    int count;
    struct {
        int operation;
        double number;   /* its own, or a function's last answer */
        double argument; /* of that answer */
    } steps[FORMULA_LONGEST];
} Formula;

bool formula_compile(Formula *formula, const char *text, char *problem, size_t problem_size);
/* Along a row, the functions of y alone are worked out once. */
double formula_at(Formula *formula, double x, double y);

#endif
