/* Standard error: what is about to happen, how far it has got, and warnings. */
#ifndef LTL_SUPPORT_CONSOLE_H
#define LTL_SUPPORT_CONSOLE_H

#include "scene/scene.h"

typedef struct {
    bool quiet;         /* only warnings and errors */
    double total, done; /* work, in seconds as estimated beforehand; no bar while total is 0 */
    gint64 started, drawn;
    bool bar_is_showing;
    bool is_mute; /* not even warnings: another process gives the same ones */
} console;

void console_say(console *out, const char *format, ...) G_GNUC_PRINTF(2, 3);
void console_warn(console *out, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Warns of what the reader noticed in a scene. */
void console_notices(console *out, const char *name, const ltl_scene *scene);

/* The bar is drawn only on a terminal. */
void console_start_bar(console *out, double total);
void console_advance(console *out, double work);
void console_erase_bar(console *out);

/* Such as "40 s" or "2.5 min". */
char *duration_text(double seconds);

#endif
