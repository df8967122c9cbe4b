/* Textures. pbrt keeps those of numbers apart from those of colours, so one may be written twice.
 */
#include "scene/formats/export/writer.h"

static bool is_grey(const ltl_scene *scene, int index)
{
    const ltl_texture *texture = ltl_scene_texture(scene, index);
    bool grey = texture->value.x == texture->value.y && texture->value.x == texture->value.z;
    for (int i = 0; i < ltl_texture_input_count(texture->kind); i++)
        grey = grey && is_grey(scene, texture->inputs[i]);
    return grey && ((texture->kind != LTL_VERTEX_COLOUR && texture->kind != LTL_IMAGE) ||
                    texture->channel != LTL_RGB_CHANNELS);
}

/* `shrink` is for an image that has been doubled by mirroring. */
static void append_mapping(export_writer *writer, GString *line, ltl_mapping mapping,
                           ltl_vec2 shrink)
{
    if (mapping.s.y != 0 || mapping.t.x != 0)
        export_warn(writer, "pbrt cannot rotate a texture, so it is left unrotated");
    export_float(line, "uscale",
                 shrink.x * copysignf(hypotf(mapping.s.x, mapping.t.x), mapping.s.x));
    export_float(line, "udelta", shrink.x * mapping.s.z);
    export_float(line, "vscale",
                 shrink.y * copysignf(hypotf(mapping.s.y, mapping.t.y), mapping.t.y));
    export_float(line, "vdelta", 1 - shrink.y + shrink.y * mapping.t.z);
}

/* The channel, scale, cut-off and mirroring are worked into the pixels. */
static void append_image(export_writer *writer, GString *line, const ltl_texture *texture,
                         const char *name)
{
    static const char *const wraps[] = {"repeat", "clamp", "black", "repeat"};
    const ltl_image *source = writer->scene->images->pdata[texture->image];
    int across = texture->wrap[0] == LTL_MIRROR ? 2 : 1,
        down = texture->wrap[1] == LTL_MIRROR ? 2 : 1;
    ltl_image *image =
        ltl_image_new(across * source->width, down * source->height, export_problem(writer));
    for (int y = 0; image && y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            ltl_image_set(image, x, y,
                          ltl_texture_adjust(
                              texture, ltl_image_colour(source, MIN(x, 2 * source->width - 1 - x),
                                                        MIN(y, 2 * source->height - 1 - y))));
    if (texture->wrap[0] % LTL_MIRROR != texture->wrap[1] % LTL_MIRROR)
        export_warn(writer, "pbrt wraps a texture in one way only, so v is wrapped as u is");
    if (texture->cutoff > 0 && !texture->nearest)
        export_warn(writer, "pbrt has no cut-off for alpha, so its edges are a texel softer");
    g_string_append(line, "\"imagemap\"");
    export_image(writer, line, image, name);
    g_string_append_printf(line, " \"string wrap\" \"%s\" \"string filter\" \"%s\"",
                           wraps[texture->wrap[0]], texture->nearest ? "point" : "bilinear");
    append_mapping(writer, line, texture->mapping, (ltl_vec2){1 / (float)across, 1 / (float)down});
}

static void append_product(export_writer *writer, GString *line, const int inputs[2],
                           bool is_colour)
{
    int factor = is_grey(writer->scene, inputs[1]);
    if (!is_grey(writer->scene, inputs[factor]))
        export_warn(writer, "pbrt cannot multiply two colour textures, so one is taken as grey");
    g_string_append(line, "\"scale\"");
    export_varying(writer, line, "tex", inputs[!factor], is_colour);
    export_varying(writer, line, "scale", inputs[factor], false);
}

static void write_texture(export_writer *writer, const ltl_texture *texture, const char *name,
                          bool is_colour)
{
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "Texture \"%s\" \"%s\" ", name, is_colour ? "spectrum" : "float");
    if (texture->kind == LTL_IMAGE) {
        append_image(writer, line, texture, name);
    } else if (texture->kind == LTL_PRODUCT) {
        append_product(writer, line, texture->inputs, is_colour);
    } else {
        g_string_append(line, texture->kind == LTL_BLEND ? "\"mix\"" : "\"checkerboard\"");
        export_varying(writer, line, "tex1", texture->inputs[0], is_colour);
        export_varying(writer, line, "tex2", texture->inputs[1], is_colour);
        if (texture->kind == LTL_BLEND)
            export_varying(writer, line, "amount", texture->inputs[2], false);
        else
            append_mapping(writer, line, texture->mapping, (ltl_vec2){1, 1});
    }
    g_string_append_printf(writer->text, "%s\n", line->str);
}

void export_varying(export_writer *writer, GString *line, const char *name, int texture,
                    bool is_colour)
{
    const ltl_texture *source = ltl_scene_texture(writer->scene, texture);
    if (source->kind == LTL_VERTEX_COLOUR)
        export_warn(writer, "pbrt has no vertex colours, so they are grey and opaque");
    if (source->kind == LTL_CONSTANT || source->kind == LTL_VERTEX_COLOUR) {
        ltl_rgb value = source->kind == LTL_CONSTANT
                            ? source->value
                            : ltl_splat(source->channel == LTL_VERTEX_ALPHA ? 1 : 0.5f);
        if (is_colour)
            export_rgb(line, name, value);
        else
            export_float(line, name, value.x);
        return;
    }
    g_autofree char *own = g_strdup_printf("%s-%d", is_colour ? "colour" : "number", texture);
    if (g_hash_table_add(writer->textures, g_strdup(own)))
        write_texture(writer, source, own, is_colour);
    g_string_append_printf(line, " \"texture %s\" \"%s\"", name, own);
}
