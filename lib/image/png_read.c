/* Reads PNG. libpng's simplified interface would convert the values by rules of its own, which
 * is wrong for a map of roughness or opacity. */
#include "image/formats.h"

#include <png.h>
#include <string.h>

struct reader {
    GBytes *file;
    size_t position;
    GError **error;
    ltl_image *image;
};

static void give_up(png_structp png, const char *message)
{
    ltl_set_error(((struct reader *)png_get_error_ptr(png))->error, "not a whole PNG image: %s",
                  message);
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, const char *message)
{
}

static void read_bytes(png_structp png, png_bytep data, size_t size)
{
    struct reader *reader = png_get_io_ptr(png);
    const void *bytes = g_bytes_get_region(reader->file, 1, reader->position, size);
    if (!bytes)
        png_error(png, "the file is cut short");
    memcpy(data, bytes, size);
    reader->position += size;
}

/* Rows of 16-bit red, green, blue and alpha are read into the image's own, which are longer, and
 * then widened in place from the right. */
static void widen_row(float *row, int width, bool opacity)
{
    for (ptrdiff_t x = width - 1; x >= 0; x--) {
        png_byte bytes[4][2];
        memcpy(bytes, (char *)row + 8 * x, sizeof bytes);
        for (int c = 0; c < 3; c++)
            row[3 * x + c] = (float)png_get_uint_16(bytes[opacity ? 3 : c]) / 65535;
    }
}

static bool read_image(struct reader *reader, png_structp png, png_infop info, bool opacity)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_read_fn(png, reader, read_bytes);
    png_read_info(png, info);
    double bits = png_get_bit_depth(png, info) * png_get_channels(png, info);
    ltl_image *image = reader->image =
        ltl_image_claimed(png_get_image_width(png, info), png_get_image_height(png, info),
                          reader->file, LTL_BEST_DEFLATION * 8 / bits, reader->error);
    if (!image)
        return false;
    png_set_expand_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int i = 0; i < passes * image->height; i++)
        png_read_row(png, (png_bytep)ltl_image_pixel(image, 0, i % image->height), NULL);
    for (int y = 0; y < image->height; y++)
        widen_row(ltl_image_pixel(image, 0, y), image->width, opacity);
    png_read_end(png, NULL);
    return true;
}

ltl_image *ltl_png_decode(GBytes *file, bool opacity, GError **error)
{
    struct reader reader = {file, .error = error};
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, &reader, give_up, ignore_warning);
    png_infop info = png_create_info_struct(png);
    if (!info)
        ltl_set_error(error, "libpng cannot start");
    else if (!read_image(&reader, png, info, opacity))
        g_clear_pointer(&reader.image, ltl_image_free);
    png_destroy_read_struct(&png, &info, NULL);
    return reader.image;
}
