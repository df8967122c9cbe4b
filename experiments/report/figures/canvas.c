#include "report/figures/canvas.h"

#include <string.h>

#include "core/file.h"
#include "image/formats.h"
#include "report/plots/gnuplot.h"

enum { MOST_LINES = 8, OUTLINE = 4 };

canvas canvas_new(int width)
{
    return (canvas){width, 0, g_byte_array_new(), g_string_new(NULL),
                    g_ptr_array_new_with_free_func(g_free)};
}

void canvas_clear(canvas *self)
{
    g_byte_array_unref(self->pixels);
    g_string_free(self->places, TRUE);
    g_ptr_array_unref(self->texts);
}

static void grow_to(canvas *self, int height)
{
    guint before = self->pixels->len;
    self->height = MAX(self->height, height);
    g_byte_array_set_size(self->pixels, 3 * (guint)self->width * (guint)self->height);
    memset(self->pixels->data + before, 255, self->pixels->len - before);
}

static uint8_t *pixel_at(const canvas *self, int x, int y)
{
    return self->pixels->data + 3 * ((ptrdiff_t)y * self->width + x);
}

/* Where the image is the larger, each of the canvas's pixels is a mean of several. */
static ltl_rgb mean_over(const ltl_image *image, ltl_region part, ltl_region box, int x, int y)
{
    int left = x * part.width / box.width, right = MAX((x + 1) * part.width / box.width, left + 1);
    int top = y * part.height / box.height,
        bottom = MAX((y + 1) * part.height / box.height, top + 1);
    ltl_rgb sum = {0};
    for (int v = top; v < bottom; v++)
        for (int u = left; u < right; u++)
            sum = ltl_add(sum, ltl_image_colour(image, part.x + u, part.y + v));
    return ltl_scale(sum, 1 / (float)((right - left) * (bottom - top)));
}

void canvas_paste(canvas *self, ltl_region box, const ltl_image *image, ltl_region part,
                  double gain)
{
    grow_to(self, box.y + box.height);
    for (int y = 0; y < box.height; y++)
        for (int x = 0; x < box.width; x++) {
            ltl_rgb colour = ltl_scale(mean_over(image, part, box, x, y), (float)gain);
            for (int c = 0; c < 3; c++) {
                float value = fminf(fmaxf(ltl_component(colour, c), 0), 1);
                pixel_at(self, box.x + x, box.y + y)[c] =
                    (uint8_t)lroundf(255 * ltl_to_srgb(value));
            }
        }
}

void canvas_outline(canvas *self, ltl_region box, int crop)
{
    static const uint8_t colours[][3] = {
        {230, 159, 0}, {86, 180, 233}, {0, 158, 115}, {204, 121, 167}};
    for (int y = 0; y < box.height; y++)
        for (int x = 0; x < box.width; x++)
            if (MIN(MIN(x, box.width - 1 - x), MIN(y, box.height - 1 - y)) < OUTLINE)
                memcpy(pixel_at(self, box.x + x, box.y + y), colours[crop % 4], 3);
}

/* After the last blank, comma or colon that fits, or else in the middle of a word. An interval in
 * brackets stays whole if it can. */
static const char *end_of_line(const char *text, int letters)
{
    const char *at = text, *gap = NULL;
    bool in_brackets = false;
    for (int count = 0; *at && count < letters; count++) {
        in_brackets = *at == '[' ? gap != NULL : in_brackets && *at != ']';
        at = g_utf8_next_char(at);
        gap = !in_brackets && (strchr(" ,:", at[-1]) || *at == ' ') ? at : gap;
    }
    return *at && gap ? gap : at;
}

int canvas_write(canvas *self, ltl_region box, const char *text, bool is_centred)
{
    int lines = 0;
    for (; *text && lines < MOST_LINES; lines++) {
        const char *end = end_of_line(text, MAX(box.width / CANVAS_LETTER, 4));
        g_autofree char *line = g_strstrip(g_strndup(text, (gsize)(end - text)));
        text = end + strspn(end, " ");
        g_ptr_array_add(self->texts,
                        g_strconcat(line, *text && lines == MOST_LINES - 1 ? "…" : "", NULL));
        g_string_append_printf(self->places, "%d %d %d\n", box.x + (is_centred ? box.width / 2 : 0),
                               box.y + lines * CANVAS_LINE + CANVAS_LINE / 2, is_centred);
    }
    grow_to(self, box.y + lines * CANVAS_LINE + 1);
    return lines * CANVAS_LINE;
}

char *canvas_script(canvas *self, const char *folder, const char *name, GError **error)
{
    g_autofree char *path = g_strdup_printf("%s/%s.pixels.png", folder, name);
    g_autoptr(GBytes) png =
        ltl_png_encode_bytes(self->pixels->data, self->width, self->height, error);
    if (!png || !ltl_file_write(path, g_bytes_get_data(png, NULL), g_bytes_get_size(png), error))
        return NULL;
    g_autoptr(GString) script = g_string_new(NULL);
    g_string_printf(script, "width = %d\nheight = %d\n$places << END\n%sEND\narray texts[%u]\n",
                    self->width, self->height, self->places->str, self->texts->len);
    for (guint i = 0; i < self->texts->len; i++) {
        g_autofree char *variable = g_strdup_printf("texts[%u]", i + 1);
        gnuplot_assign(script, variable, self->texts->pdata[i]);
    }
    return gnuplot_script(name, script->str, (const char *const[]){"panels.gp", NULL});
}
