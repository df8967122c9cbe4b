/* Conversions to sRGB, against the matrices that the standards publish. */
#include "image/colour_space.h"
#include "support/support.h"

/* clang-format off */
#define ACES {{0.7347f, 0.2653f}, {0, 1}, {0.0001f, -0.077f}, {0.32168f, 0.33767f}}
#define REC_2020 {{0.708f, 0.292f}, {0.170f, 0.797f}, {0.131f, 0.046f}, {0.3127f, 0.3290f}}
#define CIE_XYZ {{1, 0}, {0, 1}, {0, 0}, {1.f / 3, 1.f / 3}}

static const struct {
    ltl_colour_space space;
    ltl_white_rule rule;
    float rows[3][3];
} published[] = {
    /* ITU-R BT.2407 */
    {REC_2020, LTL_KEEP_XYZ,
     {{1.6605f, -0.5876f, -0.0728f}, {-0.1246f, 1.1329f, -0.0083f}, {-0.0182f, -0.1006f, 1.1187f}}},
    /* IEC 61966-2-1 */
    {CIE_XYZ, LTL_KEEP_XYZ,
     {{3.2406f, -1.5372f, -0.4986f}, {-0.9689f, 1.8758f, 0.0415f}, {0.0557f, -0.2040f, 1.0570f}}},
    /* OpenColorIO's configuration for ACES */
    {ACES, LTL_ADAPT_WHITE,
     {{2.5217f, -1.1341f, -0.3876f}, {-0.2765f, 1.3727f, -0.0962f}, {-0.0154f, -0.1530f, 1.1684f}}}};
/* clang-format on */

START_TEST(matrices_are_the_published_ones)
{
    ltl_colour_matrix m;
    MUST(ltl_colour_matrix_to_srgb(published[_i].space, published[_i].rule, &m, &error));
    const ltl_rgb columns[] = {m.red, m.green, m.blue};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++) /* IEC rounded before it inverted */
            ck_assert_float_eq_tol(ltl_component(columns[column], row),
                                   published[_i].rows[row][column], 5e-4f);
}
END_TEST

START_TEST(primaries_in_a_line_are_refused)
{
    const ltl_colour_space flat[] = {{{0, 0}, {0.5f, 0.5f}, {1, 1}, {0.3f, 0.3f}},
                                     {{1, 0}, {0, 1}, {0, 0}, {0.3f, 0}},
                                     {{NAN, 0}, {0, 1}, {0, 0}, {0.3f, 0.3f}}};
    for (int i = 0; i < COUNT(flat); i++)
        ck_assert(
            !ltl_colour_matrix_to_srgb(flat[i], LTL_ADAPT_WHITE, &(ltl_colour_matrix){0}, NULL));
}
END_TEST

/* Rec. 2020's green, and the zeros that some programs write for "unknown". */
START_TEST(a_radiance_picture_may_name_its_primaries)
{
    const sized_text files[] = {
        SIZED("#?RADIANCE\nPRIMARIES= .708 .292 .17 .797 .131 .046 .3127 .329\n\n-Y 1 +X "
              "1\n\0\200\0\201"),
        SIZED("#?RADIANCE\nPRIMARIES=0 0 0 0 0 0 0 0\n\n-Y 1 +X 1\n\0\200\0\201")};
    g_autoptr(ltl_image) image = image_from(files[_i], "a.hdr", (ltl_decoding){0});
    ck_assert_float_eq_tol(image->values[0], _i ? 0 : -0.5876f, 0.01f);
    ck_assert_float_eq_tol(image->values[1], _i ? 1 : 1.1329f, 0.01f);
}
END_TEST

void add_colour_spaces(TCase *tests)
{
    tcase_add_loop_test(tests, matrices_are_the_published_ones, 0, COUNT(published));
    tcase_add_loop_test(tests, a_radiance_picture_may_name_its_primaries, 0, 2);
    tcase_add_test(tests, primaries_in_a_line_are_refused);
}
