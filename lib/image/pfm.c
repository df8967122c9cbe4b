/* Portable float maps: "PF" (or "Pf", grey), width, height, a scale whose sign gives the byte
 * order, one blank byte, then rows from the bottom. Values are multiplied by |scale|, as in pbrt.
 */
#include "image/formats.h"

#include <float.h>
#include <string.h>

#include "core/scalar.h"
#include "core/text.h"

struct header {
    int width, height, channels;
    double scale;
};

static bool read_header(const char *data, size_t size, struct header *header, size_t *length,
                        GError **error)
{
    char words[4][40] = {""};
    size_t at = 0;
    for (int i = 0; i < 4; i++) {
        while (at < size && g_ascii_isspace(data[at]))
            at++;
        for (size_t n = 0; at < size && !g_ascii_isspace(data[at]) && n + 1 < sizeof *words; n++)
            words[i][n] = data[at++];
    }
    if (strcmp(words[0], "PF") != 0 && strcmp(words[0], "Pf") != 0)
        return ltl_fail(error, "not a PFM image: it does not begin with PF or Pf");
    header->channels = words[0][1] == 'F' ? 3 : 1;
    if (!ltl_parse_int(words[1], 1, LTL_LONGEST_SIDE, &header->width, error) ||
        !ltl_parse_int(words[2], 1, LTL_LONGEST_SIDE, &header->height, error) ||
        !ltl_parse_real(words[3], -FLT_MAX, FLT_MAX, &header->scale, error))
        return ltl_fail_at(error, "in the PFM header: ");
    if (header->scale == 0)
        return ltl_fail(error, "the PFM scale is 0, so the byte order is unknown");

    /* A header with CRLF line ends has two bytes here; the first line tells. */
    *length = at + (data[2] == '\r' && at + 1 < size && data[at + 1] == '\n' ? 2 : 1);
    size_t needed = 4 * (size_t)header->channels * (size_t)header->width * (size_t)header->height;
    if (*length > size || size - *length < needed)
        return ltl_fail(error, "the file is cut short: %dx%d pixels need %zu bytes", header->width,
                        header->height, needed);
    return true;
}

ltl_image *ltl_pfm_decode(GBytes *file, bool opacity, GError **error)
{
    size_t size = 0, at = 0;
    const char *data = g_bytes_get_data(file, &size);
    struct header header;
    if (!read_header(data, size, &header, &at, error))
        return NULL;
    ltl_image *image = ltl_image_new(header.width, header.height, error);
    for (int y = header.height - 1; image && y >= 0; y--)
        for (int x = 0; x < header.width; x++, at += 4 * (size_t)header.channels)
            for (int c = 0; c < 3; c++) {
                uint32_t bits = 0;
                memcpy(&bits, data + at + 4 * (size_t)(c % header.channels), 4);
                bits = header.scale < 0 ? GUINT32_FROM_LE(bits) : GUINT32_FROM_BE(bits);
                ltl_image_pixel(image, x, y)[c] = ltl_float_of(bits) * (float)fabs(header.scale);
            }
    return image;
}

GBytes *ltl_pfm_encode(const ltl_image *image, GError **error)
{
    GString *file = g_string_sized_new(sizeof(float) * ltl_image_length(image) + 32);
    g_string_printf(file, "PF\n%d %d\n%s\n", image->width, image->height,
                    G_BYTE_ORDER == G_LITTLE_ENDIAN ? "-1" : "1");
    for (int y = image->height - 1; y >= 0; y--)
        g_string_append_len(file, (const char *)ltl_image_pixel(image, 0, y),
                            (gssize)(3 * sizeof(float)) * image->width);
    return g_string_free_to_bytes(file);
}
