/* Pictures of a match, as PNG files. */
#ifndef APP_SCREENSHOT_H
#define APP_SCREENSHOT_H

#include "match/session.h"
#include "render/renderer.h"

/* Saves the session's present moment as a PNG. It needs no display. */
bool screenshot_save(Session *session, const char *path, Quality quality, Error *error);
/* From RGB rows, starting at the top. */
bool png_write(const char *path, const uint8_t *pixels, int width, int height, Error *error);

#endif
