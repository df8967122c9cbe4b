/* TGA, PNG and JPEG, read as colours, as plain numbers and as opacity. */
#include "support/support.h"

#include <stdio.h> /* jpeglib.h needs it first */

#include <jpeglib.h>
#include <png.h>

#define GREY_128 0.2158605f /* by IEC 61966-2-1 */

/* One column: red above blue. */
#define SIZE "\0\0\0\0\1\0\2\0"
static const sized_text targas[] = {
    SIZED("\0\0\2\0\0\0\0\0" SIZE "\30\0"
          "\377\0\0"
          "\0\0\377"),
    SIZED("\2\0\2\0\0\0\0\0" SIZE "\30\40id"
          "\0\0\377"
          "\377\0\0"),
    SIZED("\0\0\12\0\0\0\0\0" SIZE "\40\10"
          "\200\377\0\0\63"
          "\0\0\0\377\377"),
    SIZED("\0\0\2\0\0\0\0\0" SIZE "\20\0"
          "\37\0"
          "\0\174"),
    SIZED("\0\1\1\5\0\2\0\30" SIZE "\10\0"
          "\0\0\377\377\0\0"
          "\6\5"),
};

START_TEST(every_kind_of_tga_is_upright)
{
    g_autoptr(ltl_image) image = image_from(targas[_i], "a.tga", (ltl_decoding){0});
    ck_assert(same_bits(image, &(ltl_image){1, 2, .values = (float[]){1, 0, 0, 0, 0, 1}}));
    g_autoptr(ltl_image) alpha = image_from(targas[_i], "a.tga", (ltl_decoding){.opacity = true});
    ck_assert(alpha->values[0] == 1 && alpha->values[3] == (_i == 2 ? 0.2f : 1));
}
END_TEST

START_TEST(png_gives_colour_numbers_or_opacity)
{
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = 1,
                     .height = 2,
                     .format = _i ? PNG_FORMAT_GA : PNG_FORMAT_RGBA};
    const uint8_t rgba[] = {128, 128, 128, 51, 0, 0, 255, 255}, grey[] = {128, 51, 255, 255};
    char bytes[500];
    sized_text file = {bytes, sizeof bytes};
    ck_assert(png_image_write_to_memory(&png, bytes, &file.size, 0, _i ? grey : rgba, 0, NULL));
    const ltl_decoding ways[] = {{0}, {.gamma = 1}, {.opacity = true}};
    const float expected[] = {GREY_128, 128.f / 255, 0.2f};
    for (int i = 0; i < COUNT(ways); i++) {
        g_autoptr(ltl_image) image = image_from(file, "misnamed.jpg", ways[i]);
        ck_assert_float_eq_tol(image->values[1], expected[i], 1e-6);
        ck_assert_float_eq(image->values[5], 1);
    }
}
END_TEST

/* Even blocks of grey lose nothing. */
START_TEST(jpeg_is_upright_and_a_cut_one_is_refused)
{
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct coder = {.err = jpeg_std_error(&errors)};
    unsigned char *bytes = NULL;
    unsigned long size = 0;
    jpeg_create_compress(&coder);
    jpeg_mem_dest(&coder, &bytes, &size);
    coder.image_width = coder.input_components = 1;
    coder.image_height = 16;
    coder.in_color_space = JCS_GRAYSCALE;
    jpeg_set_defaults(&coder);
    jpeg_start_compress(&coder, TRUE);
    for (int y = 0; y < 16; y++)
        jpeg_write_scanlines(&coder, &(JSAMPROW){&(JSAMPLE){y < 8 ? 128 : 0}}, 1);
    jpeg_finish_compress(&coder);
    jpeg_destroy_compress(&coder);

    g_autoptr(ltl_image) image =
        image_from((sized_text){(char *)bytes, size}, "a.jpeg", (ltl_decoding){0});
    ck_assert_float_eq_tol(image->values[2], GREY_128, 1e-6);
    ck_assert_float_eq(ltl_image_pixel(image, 0, 15)[0], 0);
    for (size_t length = 0; length < size; length++) {
        g_autoptr(GBytes) cut = g_bytes_new(bytes, length);
        ck_assert_msg(!ltl_image_decode(cut, "a.jpg", (ltl_decoding){0}, NULL), "at %zu", length);
    }
    free(bytes);
}
END_TEST

void add_byte_images(TCase *tests)
{
    tcase_add_loop_test(tests, every_kind_of_tga_is_upright, 0, COUNT(targas));
    tcase_add_loop_test(tests, png_gives_colour_numbers_or_opacity, 0, 2);
    tcase_add_test(tests, jpeg_is_upright_and_a_cut_one_is_refused);
}
