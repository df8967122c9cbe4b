/* Images to and from files, each in its format. */
#include "image/image.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

#include "core/file.h"
#include "image/formats.h"

static const char *const endings[] = {".exr", ".pfm",  ".hdr", ".png",
                                      ".jpg", ".jpeg", ".tga", NULL};
static const struct format {
    ltl_image_decoder *decode;
    ltl_image_encoder *encode;
    bool is_srgb, may_have_alpha;
} formats[] = {{ltl_exr_decode, ltl_exr_encode, false, true},
               {ltl_pfm_decode, ltl_pfm_encode, false, false},
               {ltl_hdr_decode, ltl_hdr_encode, false, false},
               {ltl_png_decode, ltl_png_encode, true, true},
               {ltl_jpeg_decode, NULL, true, false},
               {ltl_jpeg_decode, NULL, true, false},
               {ltl_tga_decode, NULL, true, true}};

static const struct format *format_of(const char *path, GError **error)
{
    g_autofree char *ending = ltl_path_ending(path);
    int found = ltl_find_name("image type", ending, endings, error);
    if (found < 0)
        g_prefix_error(error, "%s: ", path);
    return found < 0 ? NULL : &formats[found];
}

/* Textures and photographs often have the ending of the other of these two. */
static const char *true_name(GBytes *file, const char *name)
{
    const char *start = g_bytes_get_region(file, 1, 0, 4);
    if (start && memcmp(start, "\x89PNG", 4) == 0)
        return ".png";
    return start && memcmp(start, "\xff\xd8\xff", 3) == 0 ? ".jpg" : name;
}

static float decoded(float code, float gamma)
{
    return gamma > 0 ? powf(code, gamma) : ltl_from_srgb(code);
}

/* Most values are one of 256, whose powers are worked out once. */
static void linearise(ltl_image *image, float gamma)
{
    float table[256];
    for (int i = 0; i < 256; i++)
        table[i] = decoded((float)i / 255, gamma);
    for (size_t i = 0, length = ltl_image_length(image); i < length; i++) {
        float code = image->values[i];
        int byte = (int)(255 * code + 0.5f);
        image->values[i] = (float)byte / 255 == code ? table[byte] : decoded(code, gamma);
    }
}

ltl_image *ltl_image_decode(GBytes *file, const char *name, ltl_decoding how, GError **error)
{
    const struct format *format = format_of(true_name(file, name), error);
    if (!format)
        return NULL;
    ltl_image *image = format->decode(file, how.opacity, error);
    if (!image)
        g_prefix_error(error, "%s: ", name);
    else if (how.opacity && !format->may_have_alpha)
        for (size_t i = 0; i < ltl_image_length(image); i++)
            image->values[i] = 1;
    else if (!how.opacity && format->is_srgb && how.gamma != 1)
        linearise(image, how.gamma);
    return image;
}

ltl_image *ltl_image_read(const char *path, GError **error)
{
    g_autoptr(GBytes) file = format_of(path, error) ? ltl_file_read(path, error) : NULL;
    return file ? ltl_image_decode(file, path, (ltl_decoding){0}, error) : NULL;
}

bool ltl_image_is_clipped(const char *path)
{
    const struct format *format = format_of(path, NULL);
    return format && format->is_srgb;
}

static ltl_image_encoder *encoder_of(const char *path, GError **error)
{
    const struct format *format = format_of(path, error);
    if (format && !format->encode)
        ltl_set_error(error, "%s: only .exr, .pfm, .hdr and .png images can be written", path);
    return format ? format->encode : NULL;
}

bool ltl_image_write(const ltl_image *image, const char *path, GError **error)
{
    ltl_image_encoder *encode = encoder_of(path, error);
    g_autoptr(GBytes) file = encode ? encode(image, error) : NULL;
    return file &&
           ltl_file_write(path, g_bytes_get_data(file, NULL), g_bytes_get_size(file), error);
}

bool ltl_image_check_target(const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (!encoder_of(path, error))
        return false;
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return ltl_fail(error, "cannot write %s: it is a folder", path);
    return access(folder, W_OK) == 0 ||
           ltl_fail(error, "cannot write into %s: %s", folder, g_strerror(errno));
}
