/* The window, its OpenGL context, and the devices that a person uses. */
#ifndef PLATFORM_WINDOW_H
#define PLATFORM_WINDOW_H

#include "base/error.h"

enum { WINDOW_WIDTH = 1280, WINDOW_HEIGHT = 720 };

typedef struct Window Window;

typedef enum {
    WINDOW_DOWN,
    WINDOW_UP,
    WINDOW_LEAN, /* a stick or a trigger */
    WINDOW_MOVE,
    WINDOW_WHEEL,
    WINDOW_BLUR,
    WINDOW_PLUG,
    WINDOW_UNPLUG,
    WINDOW_TEXT, /* `key` is what was typed */
    WINDOW_CLOSE,
} WindowEventKind;

typedef struct {
    WindowEventKind kind;
    char key[32]; /* in lower case, such as "a", "left shift", "mouse left" or "pad a"; or an axis, as "left stick x" */
    bool repeat;
    int pad;       /* a number above 0 for each gamepad */
    double x, y;   /* the pointer, as shares of the window's height. The wheel's clicks and a lean are y. */
    double dx, dy; /* how far the pointer moved */
} WindowEvent;

/* One that is not `shown` needs no display. */
Window *window_open(bool shown, Error *error);
void window_close(Window *window);
void *window_find_function(const char *name);

bool window_next_event(Window *window, WindowEvent *event);
void window_size(const Window *window, int *width, int *height); /* in pixels */
/* Waits for an event, for at most so long. */
void window_wait(double seconds);
void window_present(Window *window);
void window_set_title(Window *window, const char *title);
void window_set_fullscreen(Window *window, bool full);
/* Hides the pointer, and lets it move without end. */
void window_capture(bool captured);
/* As much of its text as fits. */
void window_read_clipboard(char *text, size_t room);

#endif
