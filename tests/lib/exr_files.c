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

enum { WIDTH = 2, HEIGHT = 3, ONE = 0x3f800000, B44 = 6 };

static const struct variant {
    const char *channels, *rgb;
    int left, top;
    char is_decreasing, compression;
    float chromaticities[8];
} variants[] = {
    {"BGR", "RGB", 0, 0, .is_decreasing = false},
    {"Y", "YYY", 0, 0, .is_decreasing = false},
    {"ABGRYZ", "RGB", 0, 0, .is_decreasing = false},
    {"BGR", "RGB", 0, 0, .is_decreasing = true},
    {"BGR", "RGB", 5, -7, .is_decreasing = false},
    {"BGR", "RGB", .chromaticities = {0.64f, 0.33f, 0.3f, 0.6f, 0.15f, 0.06f, 0.3127f, 0.329f}}};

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
    g_string_append_c(file, v.compression);
    if (v.chromaticities[0] > 0) {
        begin_attribute(file, "chromaticities", "chromaticities", 32);
        for (int i = 0; i < 8; i++)
            WORDS(file, (gint32)ltl_bits_of(v.chromaticities[i]));
    }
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
    ck_assert(image->left == v.left && image->top == v.top && image->whole_width == 10);
}
END_TEST

/* Every pixel has this colour. B44 holds all three rows in one chunk, which stays as it is. */
static ltl_image *even_image(struct variant v, ltl_rgb colour)
{
    v.channels = "BGR";
    v.compression = B44;
    g_autoptr(GString) file = g_string_new(NULL);
    append_header(file, v);
    WORDS(file, (int)file->len + 8, 0, 0, 12 * WIDTH * HEIGHT);
    for (int i = 0; i < 3 * WIDTH * HEIGHT; i++)
        WORDS(file, (gint32)ltl_bits_of(ltl_component(colour, 2 - i / WIDTH % 3)));
    return image_from((sized_text){file->str, file->len}, "a.exr", (ltl_decoding){0});
}

START_TEST(floats_in_b44_keep_their_values)
{
    g_autoptr(ltl_image) image = even_image((struct variant){0}, (ltl_rgb){1e5f, 0.1f, 3});
    const float *last = ltl_image_pixel(image, WIDTH - 1, HEIGHT - 1);
    ck_assert(last[0] == 1e5f && last[1] == 0.1f && last[2] == 3);
}
END_TEST

/* sRGB's 0.2 0.4 1 in ACES2065-1, by the Academy's matrix, and in CIE XYZ, by IEC's. */
START_TEST(other_primaries_become_srgb)
{
    const struct variant spaces[] = {
        {.chromaticities = {0.7347f, 0.2653f, 0, 1, 0.0001f, -0.077f, 0.32168f, 0.33767f}},
        {.chromaticities = {1, 0, 0, 1, 0, 0, 1.f / 3, 1.f / 3}}};
    const ltl_rgb stored[] = {{0.4185f, 0.4401f, 0.9191f}, {0.4060f, 0.4008f, 1.0020f}};
    g_autoptr(ltl_image) image = even_image(spaces[_i], stored[_i]);
    ltl_rgb error = ltl_sub(ltl_image_colour(image, 1, 2), (ltl_rgb){0.2f, 0.4f, 1});
    ck_assert_float_lt(ltl_largest(ltl_abs(error)), 5e-4f);
}
END_TEST

/* Written by OpenEXR's C++ library: 8x8 pixels of 1 + x / 16, 2 + y / 16 and 0.5, at 4,2. */
static const struct {
    float tolerance;
    const char *base64;
} lossy_files[] = {
    /* B44A, with G in floats. It holds such short ramps exactly. */
    {1e-6f,
     "di8xAQIAAABjaGFubmVscwBjaGxpc3QANwAAAEIAAQAAAAAAAAABAAAAAQAAAEcAAgAAAAAAAAABAAAAAQAAAFIAAQAA"
     "AAAAAAABAAAAAQAAAABjb21wcmVzc2lvbgBjb21wcmVzc2lvbgABAAAAB2RhdGFXaW5kb3cAYm94MmkAEAAAAAQAAAAC"
     "AAAACwAAAAkAAABkaXNwbGF5V2luZG93AGJveDJpABAAAAAAAAAAAAAAAGMAAABjAAAAbGluZU9yZGVyAGxpbmVPcmRl"
     "cgABAAAAAHBpeGVsQXNwZWN0UmF0aW8AZmxvYXQABAAAAAAAgD9zY3JlZW5XaW5kb3dDZW50ZXIAdjJmAAgAAAAAAAAA"
     "AAAAAHNjcmVlbldpbmRvd1dpZHRoAGZsb2F0AAQAAAAAAIA/AEEBAAAAAAAAAgAAAEQBAAC4APy4APy4APy4APwAAABA"
     "AAAAQAAAAEAAAABAAAAAQAAAAEAAAABAAAAAQAAABEAAAARAAAAEQAAABEAAAARAAAAEQAAABEAAAARAAAAIQAAACEAA"
     "AAhAAAAIQAAACEAAAAhAAAAIQAAACEAAAAxAAAAMQAAADEAAAAxAAAAMQAAADEAAAAxAAAAMQAAAEEAAABBAAAAQQAAA"
     "EEAAABBAAAAQQAAAEEAAABBAAAAUQAAAFEAAABRAAAAUQAAAFEAAABRAAAAUQAAAFEAAABhAAAAYQAAAGEAAABhAAAAY"
     "QAAAGEAAABhAAAAYQAAAHEAAABxAAAAcQAAAHEAAABxAAAAcQAAAHEAAABxAvAAKCCDDDDDDDDDDDDC9AAoIIMMMMMMM"
     "MMMMMLwACgggwwwwwwwwwwwwvQAKCCDDDDDDDDDDDDA="},
    /* DWAB, with A and Z too. Its default level allows an error of about 1%. */
    {0.02f,
     "di8xAQIAAABjaGFubmVscwBjaGxpc3QAWwAAAEEAAgAAAAAAAAABAAAAAQAAAEIAAgAAAAAAAAABAAAAAQAAAEcAAgAA"
     "AAAAAAABAAAAAQAAAFIAAgAAAAAAAAABAAAAAQAAAFoAAgAAAAAAAAABAAAAAQAAAABjb21wcmVzc2lvbgBjb21wcmVz"
     "c2lvbgABAAAACWRhdGFXaW5kb3cAYm94MmkAEAAAAAQAAAACAAAACwAAAAkAAABkaXNwbGF5V2luZG93AGJveDJpABAA"
     "AAAAAAAAAAAAAGMAAABjAAAAbGluZU9yZGVyAGxpbmVPcmRlcgABAAAAAHBpeGVsQXNwZWN0UmF0aW8AZmxvYXQABAAA"
     "AAAAgD9zY3JlZW5XaW5kb3dDZW50ZXIAdjJmAAgAAAAAAAAAAAAAAHNjcmVlbldpbmRvd1dpZHRoAGZsb2F0AAQAAAAA"
     "AIA/AGUBAAAAAAAAAgAAAJUCAAACAAAAAAAAAAABAAAAAAAADwAAAAAAAAAAAgAAAAAAAA4AAAAAAAAADgAAAAAAAAAG"
     "AAAAAAAAAAABAAAAAAAAJAAAAAAAAAADAAAAAAAAAAAAAAAAAAAAEgBSABQCRwAkAkIANAJBAAgCeNpjYGCwZxjBGADR"
     "qQ/BAAAAAAb/AADXAQAApQAAAAAAAAAT///////////////////////////////////+uF/////////////////9YT//"
     "////////5Rf///////+oX/5F///////////////////8RF////////ahf//sX///////////////////////////////"
     "////////////////////////////////////////////////////////////////////////////////////////////"
     "////////////////////////////////////////////////////////////////////////////////////////////"
     "////////////////9CF////////6hf///0F////QX/5F//////vF/+Rf/kX/////28X///dBf////////////////+mF"
     "////////chf//90F////////////////////////////////////////////////////////////////////////////"
     "////////////////////////////////////////////////////////////////////////////////////////////"
     "/////+vEAEAEFFCMk2tvPP6PVpC5eB4WzNluhw6M8Gh4XuNgeXzrexUACMwDO3jaq2ewZ7C3BwAEuQE9"}};

START_TEST(lossy_files_are_read_whole_or_not_at_all)
{
    gsize size = 0;
    g_autofree char *bytes = (char *)g_base64_decode(lossy_files[_i].base64, &size);
    g_autoptr(ltl_image) image = image_from((sized_text){bytes, size}, "a.exr", (ltl_decoding){0});
    ck_assert(image->width == 8 && image->height == 8 && image->left == 4 && image->top == 2);
    for (int y = 0; y < 8; y++)
        for (int x = 0; x < 8; x++) {
            ltl_rgb expected = {1 + (float)x / 16, 2 + (float)y / 16, 0.5f};
            ltl_rgb error = ltl_sub(ltl_image_colour(image, x, y), expected);
            ck_assert_float_lt(ltl_largest(ltl_abs(error)), lossy_files[_i].tolerance);
        }
    for (gsize length = 0; length < size; length += 7) {
        g_autoptr(GBytes) cut = g_bytes_new(bytes, length);
        g_autoptr(GError) error = NULL;
        ck_assert(!ltl_image_decode(cut, "a.exr", (ltl_decoding){0}, &error) && error);
    }
}
END_TEST

/* By the same library: 0.8 0.4 0.2 as luminance and subsampled chroma, rounded to 7 and 5 bits. */
START_TEST(luminance_and_chroma_give_colours)
{
    gsize size = 0;
    g_autofree char *bytes =
        (char *)g_base64_decode("di8xAQIAAABjaGFubmVscwBjaGxpc3QAOQAAAEJZAAEAAAABAAAAAgAAAAIAAABSWQ"
                                "ABAAAAAQAAAAIAAAACAAAAWQAB"
                                "AAAAAAAAAAEAAAABAAAAAGNvbXByZXNzaW9uAGNvbXByZXNzaW9uAAEAAAAEZGF0YV"
                                "dpbmRvdwBib3gyaQAQAAAAAAAA"
                                "AAAAAAAHAAAABwAAAGRpc3BsYXlXaW5kb3cAYm94MmkAEAAAAAAAAAAAAAAABwAAAA"
                                "cAAABsaW5lT3JkZXIAbGluZU9y"
                                "ZGVyAAEAAAAAcGl4ZWxBc3BlY3RSYXRpbwBmbG9hdAAEAAAAAACAP3NjcmVlbldpbm"
                                "Rvd0NlbnRlcgB2MmYACAAAAAAA"
                                "AAAAAAAAc2NyZWVuV2luZG93V2lkdGgAZmxvYXQABAAAAAAAgD8AQwEAAAAAAAAAAA"
                                "AAwAAAAKC4oLiguKC4oDmgOaA5"
                                "oDmIN4g3iDeIN4g3iDeIN4g3iDeIN4g3iDeIN4g3iDeIN6C4oLiguKC4oDmgOaA5oD"
                                "mIN4g3iDeIN4g3iDeIN4g3iDeI"
                                "N4g3iDeIN4g3iDeIN6C4oLiguKC4oDmgOaA5oDmIN4g3iDeIN4g3iDeIN4g3iDeIN4"
                                "g3iDeIN4g3iDeIN6C4oLiguKC4"
                                "oDmgOaA5oDmIN4g3iDeIN4g3iDeIN4g3iDeIN4g3iDeIN4g3iDeINw==",
                                &size);
    g_autoptr(ltl_image) image = image_from((sized_text){bytes, size}, "a.exr", (ltl_decoding){0});
    ltl_rgb error = ltl_sub(ltl_image_colour(image, 3, 4), (ltl_rgb){0.8f, 0.4f, 0.2f});
    ck_assert_float_lt(ltl_largest(ltl_abs(error)), 0.8f / 64);
}
END_TEST

void add_exr_files(TCase *tests)
{
    tcase_add_loop_test(tests, channels_are_found_by_name_and_rows_by_number, 0, COUNT(variants));
    tcase_add_test(tests, floats_in_b44_keep_their_values);
    tcase_add_loop_test(tests, other_primaries_become_srgb, 0, 2);
    tcase_add_loop_test(tests, lossy_files_are_read_whole_or_not_at_all, 0, COUNT(lossy_files));
    tcase_add_test(tests, luminance_and_chroma_give_colours);
}
