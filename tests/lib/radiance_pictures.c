/* .hdr files. A mantissa m with exponent e stands for m 2^(e - 136). */
#include "support/support.h"

#include "image/formats.h"

#define TOP "\200\100\40\201"   /* 1, 0.5, 0.25 */
#define BOTTOM "\200\0\300\203" /* 4, 0, 6 */
#define FORMAT "FORMAT=32-bit_rle_rgbe\n"

static const struct {
    sized_text file;
    float divisor;
} columns[] = {
    {SIZED("#?RADIANCE\n" FORMAT "\n-Y 2 +X 1\n" TOP BOTTOM), 1},
    {SIZED("#?RGBE\n# made by hand\nGAMMA=1\n\n-Y 2 +X 1\n" TOP BOTTOM), 1},
    {SIZED("#?RADIANCE\r\nFORMAT=32-bit_rle_rgbe\r\n\r\n-Y 2 +X 1\r\n" TOP BOTTOM), 1},
    {SIZED("#?RADIANCE\n" FORMAT "\n+Y 2 +X 1\n" BOTTOM TOP), 1},
    {SIZED("#?RADIANCE\n" FORMAT "\n-X 1 +Y 2\n" BOTTOM TOP), 1},
    {SIZED("#?RADIANCE\nEXPOSURE=2\n" FORMAT "EXPOSURE= 4e0\n\n-Y 2 +X 1\n" TOP BOTTOM), 8},
    {SIZED("#?RADIANCE\n#EXPOSURE=2\n\n-Y 2 +X 1\n" TOP BOTTOM), 1},
};

START_TEST(every_header_gives_the_upright_picture)
{
    g_autoptr(ltl_image) image = image_from(columns[_i].file, "a.hdr", (ltl_decoding){0});
    float expected[] = {1, 0.5f, 0.25f, 4, 0, 6};
    for (int i = 0; i < 6; i++)
        expected[i] /= columns[_i].divisor;
    ck_assert(same_bits(image, &(ltl_image){1, 2, .values = expected}));
}
END_TEST

START_TEST(runs_give_the_same_row_as_flat_pixels)
{
#define ROW "#?RADIANCE\n\n-Y 1 +X 8\n"
    const sized_text files[] = {SIZED(ROW BOTTOM TOP TOP TOP TOP TOP TOP TOP),
                                SIZED(ROW BOTTOM TOP "\1\1\1\6"),
                                SIZED(ROW "\2\2\0\10"
                                          "\210\200"
                                          "\1\0\207\100"
                                          "\2\300\40\206\40"
                                          "\201\203\207\201")};
    g_autoptr(ltl_image) flat = image_from(files[0], "a.hdr", (ltl_decoding){0});
    for (int i = 1; i < COUNT(files); i++) {
        g_autoptr(ltl_image) image = image_from(files[i], "a.hdr", (ltl_decoding){0});
        ck_assert(same_bits(image, flat));
    }
}
END_TEST

/* The largest mantissa is at least 128, and is rounded to the nearest. */
START_TEST(writing_keeps_eight_bits)
{
    g_autoptr(ltl_image) image = ltl_image_new(40, 25, NULL), back = NULL;
    for (int i = 0; i < 1000; i++) {
        ltl_vec4 u = random_numbers(i, 0);
        ltl_image_set(image, i % 40, i / 40,
                      ltl_scale((ltl_rgb){u.x, u.y, u.z}, ltl_exp2(60 * u.w - 30)));
    }
    MUST(ltl_image_write(image, "a.hdr", &error));
    MUST((back = ltl_image_read("a.hdr", &error)));
    for (int i = 0; i < 1000; i++) {
        ltl_rgb colour = ltl_image_colour(image, i % 40, i / 40);
        ltl_rgb miss = ltl_abs(ltl_sub(ltl_image_colour(back, i % 40, i / 40), colour));
        ck_assert(ltl_largest(miss) <= ltl_largest(colour) / 255);
    }
}
END_TEST

void add_radiance_pictures(TCase *tests)
{
    tcase_add_loop_test(tests, every_header_gives_the_upright_picture, 0, COUNT(columns));
    tcase_add_test(tests, runs_give_the_same_row_as_flat_pixels);
    tcase_add_test(tests, writing_keeps_eight_bits);
}
