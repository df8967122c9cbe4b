/* EXR files as other programs write them, put together here from the format's description. */
#include "support/support.h"

/* Each channel's name is one letter. Its value is a code for the letter and the place. */
static float value_of(char channel, int x, int y)
{
    return 1e5f + (float)(100 * channel + 10 * y + x);
}

static void append_words(GString *file, const gint32 *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        g_string_append_len(file, (const char *)&(gint32){GINT32_TO_LE(words[i])}, 4);
}

#define WORDS(file, ...)                                                                           \
    append_words(file, (const gint32[]){__VA_ARGS__}, sizeof((gint32[]){__VA_ARGS__}) / 4)

static void begin_attribute(GString *file, const char *name, const char *type, int size)
{
    g_string_append_printf(file, "%s%c%s%c", name, 0, type, 0);
    WORDS(file, size);
}

enum { WIDTH = 2, HEIGHT = 3, ONE = 0x3f800000 };

static const struct variant {
    const char *channels, *rgb;
    int left, top;
    char is_decreasing;
} variants[] = {{"BGR", "RGB", 0, 0, false},
                {"Y", "YYY", 0, 0, false},
                {"ABGRYZ", "RGB", 0, 0, false},
                {"BGR", "RGB", 0, 0, true},
                {"BGR", "RGB", 5, -7, false}};

static void append_header(GString *file, struct variant v)
{
    WORDS(file, 20000630, 2);
    begin_attribute(file, "channels", "chlist", 18 * (int)strlen(v.channels) + 1);
    for (const char *name = v.channels; *name; name++) {
        g_string_append_printf(file, "%c%c", *name, 0);
        WORDS(file, 2, 0, 1, 1); /* floats, not subsampled */
    }
    g_string_append_c(file, 0);
    begin_attribute(file, "compression", "compression", 1);
    g_string_append_c(file, 0);
    begin_attribute(file, "lineOrder", "lineOrder", 1);
    g_string_append_c(file, v.is_decreasing);
    begin_attribute(file, "dataWindow", "box2i", 16);
    WORDS(file, v.left, v.top, v.left + WIDTH - 1, v.top + HEIGHT - 1);
    begin_attribute(file, "displayWindow", "box2i", 16);
    WORDS(file, 0, 0, 9, 9);
    begin_attribute(file, "pixelAspectRatio", "float", 4);
    WORDS(file, ONE);
    begin_attribute(file, "screenWindowCenter", "v2f", 8);
    WORDS(file, 0, 0);
    begin_attribute(file, "screenWindowWidth", "float", 4);
    WORDS(file, ONE);
    g_string_append_c(file, 0);
}

START_TEST(channels_are_found_by_name_and_rows_by_number)
{
    struct variant v = variants[_i];
    g_autoptr(GString) file = g_string_new(NULL);
    append_header(file, v);
    int size = 4 * WIDTH * (int)strlen(v.channels), start = (int)file->len + 8 * HEIGHT;
    for (int y = 0; y < HEIGHT; y++)
        WORDS(file, start + (8 + size) * (v.is_decreasing ? HEIGHT - 1 - y : y), 0);
    for (int i = 0; i < HEIGHT; i++) {
        int y = v.is_decreasing ? HEIGHT - 1 - i : i;
        WORDS(file, v.top + y, size);
        for (const char *name = v.channels; *name; name++)
            WORDS(file, (gint32)ltl_bits_of(value_of(*name, 0, y)),
                  (gint32)ltl_bits_of(value_of(*name, 1, y)));
    }
    g_autoptr(ltl_image) image =
        image_from((sized_text){file->str, file->len}, "a.exr", (ltl_decoding){0});
    ck_assert(image->width == WIDTH && image->height == HEIGHT);
    for (int i = 0; i < 3 * WIDTH * HEIGHT; i++)
        ck_assert_float_eq(image->values[i], value_of(v.rgb[i % 3], i / 3 % WIDTH, i / 3 / WIDTH));
}
END_TEST

void add_exr_files(TCase *tests)
{
    tcase_add_loop_test(tests, channels_are_found_by_name_and_rows_by_number, 0, COUNT(variants));
}
