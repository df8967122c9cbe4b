/* A white canvas that pictures and lines of text are laid on, and that grows downwards. Places are
 * in its pixels, from the top left. */
#ifndef LTL_REPORT_FIGURES_CANVAS_H
#define LTL_REPORT_FIGURES_CANVAS_H

#include "image/image.h"

enum { CANVAS_LINE = 30, CANVAS_LETTER = 13 }; /* the height of a line, and the width of a letter */

typedef struct {
    int width, height;
    GByteArray *pixels; /* sRGB */
    GString *places;    /* for each text, a line with x, y and whether it is centred */
    GPtrArray *texts;
} canvas;

canvas canvas_new(int width);
void canvas_clear(canvas *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(canvas, canvas_clear)

/* Stretches part of an image over a box, with sharp pixels. `gain` multiplies its radiance. */
void canvas_paste(canvas *self, ltl_region box, const ltl_image *image, ltl_region part,
                  double gain);

/* Inside the box's edge, in the colour of that crop. */
void canvas_outline(canvas *self, ltl_region box, int crop);

/* Breaks the text into lines as wide as the box, whose height is not used. Returns their height. */
int canvas_write(canvas *self, ltl_region box, const char *text, bool is_centred);

/* Saves FOLDER/NAME.pixels.png, and returns the gnuplot script that adds the text. */
char *canvas_script(canvas *self, const char *folder, const char *name, GError **error);

#endif
