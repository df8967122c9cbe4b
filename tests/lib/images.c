#include "support/support.h"

#include <png.h>
#include <unistd.h>

#include "core/file.h"
#include "image/formats.h"

static ltl_image *noise(int width, int height)
{
    ltl_image *image = ltl_image_new(width, height, NULL);
    for (size_t i = 0; i < ltl_image_length(image); i++)
        image->values[i] = ltl_exp2(40 * random_numbers((int)i, 0).x - 20);
    return image;
}

static const char *const float_files[] = {"é x.exr", "a.PFM"};

START_TEST(float_formats_keep_every_bit_and_notice_every_cut)
{
    g_autoptr(ltl_image) image = noise(5, 3), back = NULL;
    MUST(ltl_image_write(image, float_files[_i], &error));
    MUST((back = ltl_image_read(float_files[_i], &error)));
    ck_assert(same_bits(image, back));

    g_autoptr(GBytes) file = ltl_file_read(float_files[_i], NULL);
    for (size_t size = 0; size < g_bytes_get_size(file); size++) {
        g_autoptr(GBytes) cut = g_bytes_new(g_bytes_get_data(file, NULL), size);
        g_autoptr(GError) error = NULL;
        ck_assert_msg(!(_i ? ltl_pfm_decode : ltl_exr_decode)(cut, false, &error) && error,
                      "at %zu", size);
    }
}
END_TEST

#define BYTES(text) g_bytes_new(text, sizeof(text) - 1)

START_TEST(pfm_is_upright_in_either_byte_order)
{
    GBytes *files[] = {BYTES("Pf\n1 2\n-1.0\n\0\0\x80\x3f\0\0\0\x40"),
                       BYTES("Pf\r\n1 2\r\n1\r\n\x3f\x80\0\0\x40\0\0\0")};
    for (int i = 0; i < COUNT(files); i++) {
        g_autoptr(ltl_image) image = NULL;
        MUST((image = ltl_pfm_decode(files[i], false, &error)));
        float expected[] = {2, 2, 2, 1, 1, 1};
        ck_assert(same_bits(image, &(ltl_image){1, 2, .values = expected}));
        g_bytes_unref(files[i]);
    }
    g_autoptr(GBytes) no_scale = BYTES("Pf\n1 1\n0\n\0\0\0\0");
    ck_assert(!ltl_pfm_decode(no_scale, false, NULL));
}
END_TEST

START_TEST(png_is_srgb)
{
    float values[] = {-1, 0.002f, 0.18f, 0.5f, 7, NAN};
    MUST(ltl_image_write(&(ltl_image){2, 1, .values = values}, "a.png", &error));
    png_image png = {.version = PNG_IMAGE_VERSION};
    uint8_t pixels[6], expected[] = {0, 7, 118, 188, 255, 0}; /* by IEC 61966-2-1 */
    ck_assert(png_image_begin_read_from_file(&png, "a.png") && png.format == PNG_FORMAT_RGB);
    ck_assert(png_image_finish_read(&png, NULL, pixels, 0, NULL));
    ck_assert_mem_eq(pixels, expected, sizeof expected);
}
END_TEST

START_TEST(writing_follows_a_link_and_reports_a_full_disk)
{
    write_text("target", "old");
    ck_assert(symlink("target", "link") == 0);
    write_text("link", "new");
    g_autofree char *text = read_text("target");
    ck_assert_str_eq(text, "new");
    g_autoptr(GError) error = NULL;
    ck_assert(!ltl_file_write("/dev/full", "x", 1, &error));
    ASSERT_CONTAINS(error->message, "No space");
}
END_TEST

void add_images(TCase *tests)
{
    tcase_add_loop_test(tests, float_formats_keep_every_bit_and_notice_every_cut, 0,
                        COUNT(float_files));
    tcase_add_test(tests, pfm_is_upright_in_either_byte_order);
    tcase_add_test(tests, png_is_srgb);
    tcase_add_test(tests, writing_follows_a_link_and_reports_a_full_disk);
}
