/* Radiance pictures (.hdr): lines of text, a blank line, a line that gives the size and the order
 * of the pixels, then rows of RGBE. A row is flat, or has each of its four planes in runs. */
#include "image/formats.h"

#include <string.h>

#include "core/text.h"
#include "image/colour_space.h"
#include "image/rgbe.h"

enum { SHORTEST_PACKED = 8, LONGEST_PACKED = 0x7fff, LONGEST_LITERAL = 128 };

struct reader {
    const uint8_t *at, *end;
    double gain[3];         /* what the values were multiplied by */
    ltl_colour_space space; /* all 0 unless it is given; some programs write just that */
    /* Of the rows, then along a row. */
    bool is_x[2], is_reversed[2];
    int count[2];
};

static char *next_line(struct reader *reader, GError **error)
{
    const uint8_t *newline = memchr(reader->at, '\n', (size_t)(reader->end - reader->at));
    if (!newline) {
        ltl_set_error(error, "the file is cut short in its header");
        return NULL;
    }
    char *line = g_strstrip(g_strndup((const char *)reader->at, (gsize)(newline - reader->at)));
    reader->at = newline + 1;
    return line;
}

static bool read_gain(struct reader *reader, char *text, guint count, GError **error)
{
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    ltl_split_words(text, words);
    if (words->len != count)
        return ltl_fail(error, "it needs %u", count);
    for (guint c = 0; c < 3; c++) {
        double factor = 0;
        if (!ltl_parse_real(words->pdata[c % count], 1e-30, 1e30, &factor, error))
            return false;
        reader->gain[c] *= factor;
    }
    return true;
}

static bool read_primaries(struct reader *reader, char *text, GError **error)
{
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    ltl_split_words(text, words);
    if (words->len != 8)
        return ltl_fail(error, "it needs 8");
    float numbers[8];
    for (guint i = 0; i < 8; i++) {
        double number = 0;
        if (!ltl_parse_real(words->pdata[i], -10, 10, &number, error))
            return false;
        numbers[i] = (float)number;
    }
    memcpy(&reader->space, numbers, sizeof numbers);
    return true;
}

static bool read_variable(struct reader *reader, char *line, GError **error)
{
    char *value = strchr(line, '=');
    if (!value)
        return true;
    *value++ = '\0';
    if (strcmp(line, "FORMAT") == 0 && strcmp(g_strchug(value), "32-bit_rle_rgbe") != 0)
        return ltl_fail(error, "its FORMAT is '%.40s'; only 32-bit_rle_rgbe is read", value);
    if (strcmp(line, "PRIMARIES") == 0)
        return read_primaries(reader, value, error) ||
               ltl_fail_at(error, "the numbers of PRIMARIES: ");
    guint count = strcmp(line, "EXPOSURE") == 0 ? 1 : strcmp(line, "COLORCORR") == 0 ? 3 : 0;
    return count == 0 || read_gain(reader, value, count, error) ||
           ltl_fail_at(error, "the numbers of %s: ", line);
}

/* Such as "-Y 512 +X 1024". Y points up. */
static bool read_size(struct reader *reader, GError **error)
{
    static const char *const axes[] = {"-Y", "+Y", "+X", "-X", NULL};
    g_autofree char *line = next_line(reader, error);
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    if (!line)
        return false;
    ltl_split_words(line, words);
    for (size_t i = 0; i < 2 && words->len == 4; i++) {
        int axis = ltl_find_name("axis", words->pdata[2 * i], axes, error);
        if (axis < 0 ||
            !ltl_parse_int(words->pdata[2 * i + 1], 1, LTL_LONGEST_SIDE, &reader->count[i], error))
            return ltl_fail_at(error, "in its size: ");
        reader->is_x[i] = axis >= 2;
        reader->is_reversed[i] = axis % 2;
    }
    return reader->is_x[0] != reader->is_x[1] ||
           ltl_fail(error, "its size does not have the form -Y HEIGHT +X WIDTH");
}

static bool read_header(struct reader *reader, GError **error)
{
    if (reader->end - reader->at < 2 || memcmp(reader->at, "#?", 2) != 0)
        return ltl_fail(error, "not a Radiance picture: it does not begin with #?");
    for (;;) {
        g_autofree char *line = next_line(reader, error);
        if (line && !line[0])
            return read_size(reader, error);
        if (!line || !read_variable(reader, line, error))
            return false;
    }
}

static bool read_planes(struct reader *reader, uint8_t (*row)[4], int length, GError **error)
{
    for (int plane = 0; plane < 4; plane++)
        for (int x = 0; x < length;) {
            int code = reader->at < reader->end ? *reader->at++ : 1;
            bool is_run = code > LONGEST_LITERAL;
            int count = is_run ? code - LONGEST_LITERAL : code, bytes = is_run ? 1 : count;
            if (reader->end - reader->at < bytes)
                return ltl_fail(error, "the file is cut short");
            if (count == 0 || count > length - x)
                return ltl_fail(error, "a run does not fit it");
            for (int i = 0; i < count; i++)
                row[x++][plane] = reader->at[is_run ? 0 : i];
            reader->at += bytes;
        }
    return true;
}

/* Old files repeat the last pixel with (1, 1, 1, count), a byte of the count at a time. */
static bool read_flat(struct reader *reader, uint8_t (*row)[4], int length, GError **error)
{
    for (int x = 0, shift = 0; x < length; reader->at += 4) {
        if (reader->end - reader->at < 4)
            return ltl_fail(error, "the file is cut short");
        bool repeats = x > 0 && memcmp(reader->at, "\1\1\1", 3) == 0;
        int count = repeats ? reader->at[3] << shift : 1;
        if (count > length - x || (repeats && shift > 8))
            return ltl_fail(error, "a run does not fit it");
        for (int i = 0; i < count; i++, x++)
            memcpy(row[x], repeats ? row[x - 1] : reader->at, 4);
        shift = repeats ? shift + 8 : 0;
    }
    return true;
}

static bool read_row(struct reader *reader, uint8_t (*row)[4], int length, GError **error)
{
    const uint8_t *at = reader->at;
    if (length < SHORTEST_PACKED || length > LONGEST_PACKED || reader->end - at < 4 || at[0] != 2 ||
        at[1] != 2 || at[2] >= 128)
        return read_flat(reader, row, length, error);
    reader->at += 4;
    return (at[2] << 8 | at[3]) == length ? read_planes(reader, row, length, error)
                                          : ltl_fail(error, "it has the wrong length");
}

static void store_row(const struct reader *reader, uint8_t (*row)[4], int number, ltl_image *image)
{
    for (int i = 0; i < reader->count[1]; i++) {
        int place[2] = {number, i};
        for (int k = 0; k < 2; k++)
            place[k] = reader->is_reversed[k] ? reader->count[k] - 1 - place[k] : place[k];
        float *pixel = ltl_image_pixel(image, place[reader->is_x[1]], place[reader->is_x[0]]);
        ltl_rgb colour = ltl_rgbe_value((ltl_rgbe){row[i][0], row[i][1], row[i][2], row[i][3]});
        for (int c = 0; c < 3; c++)
            pixel[c] = (float)((double)ltl_component(colour, c) / reader->gain[c]);
    }
}

ltl_image *ltl_hdr_decode(GBytes *file, bool opacity, GError **error)
{
    size_t size = 0;
    const uint8_t *data = g_bytes_get_data(file, &size);
    struct reader reader = {data, size ? data + size : data, .gain = {1, 1, 1}};
    if (!read_header(&reader, error))
        return NULL;
    g_autoptr(ltl_image) image = ltl_image_claimed(reader.count[reader.is_x[1]],
                                                   reader.count[reader.is_x[0]], file, 32, error);
    g_autofree void *row = g_malloc0_n((gsize)reader.count[1], 4);
    for (int number = 0; image && number < reader.count[0]; number++) {
        if (!read_row(&reader, row, reader.count[1], error)) {
            g_prefix_error(error, "row %d of %d: ", number + 1, reader.count[0]);
            return NULL;
        }
        store_row(&reader, row, number, image);
    }
    if (image && reader.space.white.y > 0 && !ltl_image_convert_to_srgb(image, reader.space, error))
        return NULL;
    return g_steal_pointer(&image);
}

/* Flat rows, since noise has no runs. No pixel looks like a marker: a mantissa is at least 128. */
GBytes *ltl_hdr_encode(const ltl_image *image, GError **error)
{
    GString *file = g_string_new(NULL);
    g_string_printf(file, "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y %d +X %d\n", image->height,
                    image->width);
    for (size_t i = 0; i < ltl_image_length(image); i += 3) {
        const float *pixel = &image->values[i];
        ltl_rgbe code = ltl_rgbe_of((ltl_rgb){pixel[0], pixel[1], pixel[2]}, 0.5f);
        g_string_append_len(file, (const char *)&code, sizeof code);
    }
    return g_string_free_to_bytes(file);
}
