/* Writes OpenEXR: 32-bit float scanlines, uncompressed, since noise hardly compresses. A crop
 * is the data window, and its whole picture the display window. */
#include "image/formats.h"

#include <openexr.h>
#include <string.h>

static int64_t write_at(exr_const_context_t context, void *user, const void *data, uint64_t size,
                        uint64_t offset, exr_stream_error_func_ptr_t report)
{
    GString *file = user;
    if (offset + size > file->len)
        g_string_set_size(file, offset + size);
    memcpy(file->str + offset, data, size);
    return (int64_t)size;
}

/* Adds each channel's name, with where its first value is. */
static void add_channels(GHashTable *channels, ltl_image_layer layer)
{
    for (int c = 0; layer.letters[c]; c++)
        g_hash_table_insert(
            channels,
            g_strdup_printf("%s%s%c", layer.name, layer.name[0] ? "." : "", layer.letters[c]),
            layer.image->values + c);
}

static exr_result_t write_header(exr_context_t context, const ltl_image *image,
                                 GHashTable *channels)
{
    int part = 0;
    exr_result_t result = exr_add_part(context, NULL, EXR_STORAGE_SCANLINE, &part);
    if (!result)
        result = exr_initialize_required_attr_simple(
            context, part, image->whole_width ? image->whole_width : image->width,
            image->whole_width ? image->whole_height : image->height, EXR_COMPRESSION_NONE);
    exr_attr_box2i_t window = {
        {.x = image->left, .y = image->top},
        {.x = image->left + image->width - 1, .y = image->top + image->height - 1}};
    if (!result)
        result = exr_set_data_window(context, part, &window);
    g_autoptr(GList) names = g_hash_table_get_keys(channels); /* the library sorts them */
    for (const GList *name = names; name && !result; name = name->next)
        result = exr_add_channel(context, part, name->data, EXR_PIXEL_FLOAT,
                                 EXR_PERCEPTUALLY_LOGARITHMIC, 1, 1);
    return result ? result : exr_write_header(context);
}

static exr_result_t write_row(exr_context_t context, const ltl_image *image, GHashTable *channels,
                              int y)
{
    exr_chunk_info_t chunk;
    exr_encode_pipeline_t encoder = EXR_ENCODE_PIPELINE_INITIALIZER;
    exr_result_t result = exr_write_scanline_chunk_info(context, 0, image->top + y, &chunk);
    if (!result)
        result = exr_encoding_initialize(context, 0, &chunk, &encoder);
    if (result)
        return result;
    for (int c = 0; c < encoder.channel_count; c++) {
        exr_coding_channel_info_t *channel = &encoder.channels[c];
        const float *first = g_hash_table_lookup(channels, channel->channel_name);
        channel->encode_from_ptr = (const uint8_t *)(first + 3 * (size_t)image->width * (size_t)y);
        channel->user_pixel_stride = 3 * sizeof(float);
        channel->user_line_stride = channel->user_pixel_stride * image->width;
    }
    result = exr_encoding_choose_default_routines(context, 0, &encoder);
    if (!result)
        result = exr_encoding_run(context, 0, &encoder);
    exr_encoding_destroy(context, &encoder);
    return result;
}

GBytes *ltl_exr_encode_layers(const ltl_image *image, const ltl_image_layer *layers, int count,
                              GError **error)
{
    g_autoptr(GHashTable) channels = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    add_channels(channels, (ltl_image_layer){"", "RGB", image});
    for (int i = 0; i < count; i++)
        add_channels(channels, layers[i]);
    g_autoptr(GString) file = g_string_new(NULL);
    exr_context_initializer_t setup = EXR_DEFAULT_CONTEXT_INITIALIZER;
    setup.user_data = file;
    setup.write_fn = write_at;
    exr_context_t context = NULL;
    exr_result_t result = exr_start_write(&context, "image", EXR_WRITE_FILE_DIRECTLY, &setup);
    if (!result)
        result = write_header(context, image, channels);
    for (int y = 0; y < image->height && !result; y++)
        result = write_row(context, image, channels, y);
    exr_result_t finished = exr_finish(&context);
    if (result || finished) {
        ltl_set_error(error, "cannot make an EXR: %s",
                      exr_get_default_error_message(result ? result : finished));
        return NULL;
    }
    return g_string_free_to_bytes(g_steal_pointer(&file));
}

GBytes *ltl_exr_encode(const ltl_image *image, GError **error)
{
    return ltl_exr_encode_layers(image, NULL, 0, error);
}
