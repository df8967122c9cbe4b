/* Reads JPEG through libjpeg, which reports errors by calling a function that must not return. */
#include "image/formats.h"

#include <setjmp.h>
#include <stdio.h>

#include <jerror.h>
#include <jpeglib.h>

struct reader {
    struct jpeg_error_mgr errors;
    struct jpeg_decompress_struct decoder;
    jmp_buf escape;
    GError **error;
    ltl_image *image;
};

static void give_up(j_common_ptr decoder)
{
    struct reader *reader = (struct reader *)decoder->err;
    char message[JMSG_LENGTH_MAX];
    decoder->err->format_message(decoder, message);
    ltl_set_error(reader->error, "not a whole JPEG image: %s", message);
    longjmp(reader->escape, 1);
}

/* After most warnings, such as that of a file cut short, the library would make up grey pixels. */
static void heed_warning(j_common_ptr decoder, int level)
{
    int code = decoder->err->msg_code;
    if (level < 0 && code != JWRN_EXTRANEOUS_DATA && code != JWRN_JFIF_MAJOR)
        give_up(decoder);
}

static bool read_image(struct reader *reader, GBytes *file)
{
    struct jpeg_decompress_struct *decoder = &reader->decoder;
    if (setjmp(reader->escape))
        return false;
    jpeg_create_decompress(decoder);
    jpeg_mem_src(decoder, g_bytes_get_data(file, NULL), g_bytes_get_size(file));
    jpeg_read_header(decoder, TRUE);
    /* A block of 64 pixels takes at least a bit. */
    ltl_image *image = reader->image =
        ltl_image_claimed(decoder->image_width, decoder->image_height, file, 512, reader->error);
    if (!image)
        return false;
    decoder->out_color_space = JCS_RGB;
    jpeg_start_decompress(decoder);
    JSAMPARRAY row =
        decoder->mem->alloc_sarray((j_common_ptr)decoder, JPOOL_IMAGE, 3 * decoder->image_width, 1);
    for (int y = 0; y < image->height; y++) {
        jpeg_read_scanlines(decoder, row, 1);
        for (int i = 0; i < 3 * image->width; i++)
            ltl_image_pixel(image, 0, y)[i] = (float)row[0][i] / 255;
    }
    return true;
}

ltl_image *ltl_jpeg_decode(GBytes *file, bool opacity, GError **error)
{
    struct reader reader = {.error = error};
    reader.decoder.err = jpeg_std_error(&reader.errors);
    reader.errors.error_exit = give_up;
    reader.errors.emit_message = heed_warning;
    if (!read_image(&reader, file))
        g_clear_pointer(&reader.image, ltl_image_free);
    jpeg_destroy_decompress(&reader.decoder);
    return reader.image;
}
