#include "platform/window.h"

#include <SDL.h>
#include <stb_image.h>

#include "icon.h"
#include "platform/gamepad.h"

enum { LEAST_FRAME_MS = 4 }; /* in case the driver does not wait for the screen */

struct Window {
    SDL_Window *handle;
    SDL_GLContext context;
    Uint32 presented;
};

static void set_icon(SDL_Window *handle) {
    int width, height, channels;
    stbi_uc *pixels = stbi_load_from_memory(ICON_PNG, sizeof ICON_PNG, &width, &height, &channels, 4);
    SDL_Surface *icon =
        pixels ? SDL_CreateRGBSurfaceWithFormatFrom(pixels, width, height, 32, 4 * width, SDL_PIXELFORMAT_RGBA32)
               : NULL;
    if (icon) SDL_SetWindowIcon(handle, icon);
    SDL_FreeSurface(icon);
    stbi_image_free(pixels);
}

static bool create(Window *window, bool shown, Error *error) {
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, shown ? "0" : "1");
    bool started = (!shown && SDL_VideoInit("offscreen") == 0) || SDL_InitSubSystem(SDL_INIT_VIDEO) == 0;
    bool fell_back =
        started && shown && !SDL_getenv("SDL_VIDEODRIVER") &&
        (!strcmp(SDL_GetCurrentVideoDriver(), "offscreen") || !strcmp(SDL_GetCurrentVideoDriver(), "dummy"));
    if (!started || fell_back)
        return error_add(error, "there is no display to open a window on; \"carom sim\" plays without one");
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    Uint32 flags = SDL_WINDOW_OPENGL | (shown ? SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI : SDL_WINDOW_HIDDEN);
    window->handle = SDL_CreateWindow("Carom", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                      shown ? WINDOW_WIDTH : 16, shown ? WINDOW_HEIGHT : 16, flags);
    if (window->handle) window->context = SDL_GL_CreateContext(window->handle);
    if (!window->context)
        return error_add(error,
                         "Carom needs OpenGL 3.3, and could not get it (%s). Install a graphics driver, or Mesa's "
                         "software one: on Debian, libgl1, libegl1 and libgl1-mesa-dri",
                         SDL_GetError());
    if (shown) SDL_SetWindowMinimumSize(window->handle, WINDOW_WIDTH / 2, WINDOW_HEIGHT / 2);
    if (shown) set_icon(window->handle);
    SDL_GL_SetSwapInterval(1);
    return true;
}

Window *window_open(bool shown, Error *error) {
    Window *window = calloc(1, sizeof *window);
    if (window ? create(window, shown, error) : error_out_of_memory(error)) return window;
    window_close(window);
    return NULL;
}

void window_close(Window *window) {
    if (!window) return;
    if (window->context) SDL_GL_DeleteContext(window->context);
    if (window->handle) SDL_DestroyWindow(window->handle);
    SDL_VideoQuit();
    SDL_Quit();
    free(window);
}

void *window_find_function(const char *name) { return SDL_GL_GetProcAddress(name); }

static WindowEvent pointer_move(const Window *window, const SDL_MouseMotionEvent *motion) {
    int width, height;
    SDL_GetWindowSize(window->handle, &width, &height);
    double unit = 1.0 / SDL_max(height, 1);
    return (WindowEvent){WINDOW_MOVE, .x = motion->x * unit, .y = motion->y * unit, .dx = motion->xrel * unit,
                         .dy = motion->yrel * unit};
}

static bool translate(const Window *window, const SDL_Event *raw, WindowEvent *event) {
    switch (raw->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        *event = (WindowEvent){raw->type == SDL_KEYDOWN ? WINDOW_DOWN : WINDOW_UP, .repeat = raw->key.repeat};
        SDL_strlcpy(event->key, SDL_GetKeyName(raw->key.keysym.sym), sizeof event->key);
        SDL_strlwr(event->key);
        return true;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: {
        const char *const buttons[] = {"", "mouse left", "mouse middle", "mouse right"};
        *event = (WindowEvent){raw->type == SDL_MOUSEBUTTONDOWN ? WINDOW_DOWN : WINDOW_UP};
        SDL_strlcpy(event->key, buttons[raw->button.button % 4], sizeof event->key);
        return raw->button.button <= SDL_BUTTON_RIGHT;
    }
    case SDL_MOUSEMOTION: *event = pointer_move(window, &raw->motion); return true;
    case SDL_MOUSEWHEEL: *event = (WindowEvent){WINDOW_WHEEL, .y = raw->wheel.y}; return true;
    case SDL_WINDOWEVENT: *event = (WindowEvent){WINDOW_BLUR}; return raw->window.event == SDL_WINDOWEVENT_FOCUS_LOST;
    case SDL_TEXTINPUT:
        *event = (WindowEvent){WINDOW_TEXT};
        return SDL_strlcpy(event->key, raw->text.text, sizeof event->key);
    case SDL_QUIT: *event = (WindowEvent){WINDOW_CLOSE}; return true;
    default: return gamepads_translate(raw, event);
    }
}

bool window_next_event(Window *window, WindowEvent *event) {
    for (SDL_Event raw; SDL_PollEvent(&raw);)
        if (translate(window, &raw, event)) return true;
    return false;
}

void window_size(const Window *window, int *width, int *height) {
    SDL_GL_GetDrawableSize(window->handle, width, height);
    *width = SDL_max(*width, 1);
    *height = SDL_max(*height, 1);
}

void window_wait(double seconds) { SDL_WaitEventTimeout(NULL, (int)(seconds * 1000)); }

void window_present(Window *window) {
    SDL_GL_SwapWindow(window->handle);
    if (SDL_GetTicks() - window->presented < LEAST_FRAME_MS) SDL_Delay(LEAST_FRAME_MS);
    window->presented = SDL_GetTicks();
}

void window_set_title(Window *window, const char *title) {
    if (strcmp(SDL_GetWindowTitle(window->handle), title) != 0) SDL_SetWindowTitle(window->handle, title);
}

void window_set_fullscreen(Window *window, bool full) {
    SDL_SetWindowFullscreen(window->handle, full ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

void window_capture(bool captured) { SDL_SetRelativeMouseMode(captured ? SDL_TRUE : SDL_FALSE); }

void window_read_clipboard(char *text, size_t room) {
    char *held = SDL_GetClipboardText();
    SDL_utf8strlcpy(text, held ? held : "", room);
    SDL_free(held);
}
