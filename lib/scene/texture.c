#include "scene/scene.h"

int ltl_texture_add(ltl_scene *scene, ltl_texture texture, GError **error)
{
    texture.cost = 1;
    for (int i = 0; i < ltl_texture_input_count(texture.kind); i++)
        texture.cost += ltl_scene_texture(scene, texture.inputs[i])->cost;
    if (texture.cost > LTL_COSTLIEST_TEXTURE)
        ltl_set_error(error, "a texture may be made of at most %d others", LTL_COSTLIEST_TEXTURE);
    else if (ltl_array_add(scene->textures, &texture, 1, error))
        return (int)scene->textures->len - 1;
    return -1;
}

int ltl_texture_add_constant(ltl_scene *scene, ltl_rgb value, GError **error)
{
    return ltl_texture_add(scene, (ltl_texture){LTL_CONSTANT, .value = value}, error);
}

int ltl_texture_add_product(ltl_scene *scene, int first, int second, GError **error)
{
    if (first < 0 || second < 0)
        return -1;
    const ltl_texture *a = ltl_scene_texture(scene, first), *b = ltl_scene_texture(scene, second);
    if (a->kind == LTL_CONSTANT && b->kind == LTL_CONSTANT)
        return ltl_texture_add_constant(scene, ltl_mul(a->value, b->value), error);
    return ltl_texture_add(scene, (ltl_texture){LTL_PRODUCT, .inputs = {first, second}}, error);
}

ltl_site ltl_site_at(const ltl_scene *scene, int primitive, ltl_vec3 point)
{
    const ltl_shape *shape = &ltl_scene_primitive(scene, primitive)->shape;
    ltl_vec2 at = shape->kind == LTL_TRIANGLE ? ltl_shape_coordinates(shape, point) : (ltl_vec2){0};
    const ltl_site *corner = ltl_scene_marks(scene, primitive)->corners;
    ltl_site site = corner[0];
    for (int i = 1; i < 3; i++) {
        float weight = ltl_clamp(i == 1 ? at.x : at.y, 0, 1);
        site.uv.x += weight * (corner[i].uv.x - corner[0].uv.x);
        site.uv.y += weight * (corner[i].uv.y - corner[0].uv.y);
        site.colour = ltl_along(site.colour, ltl_sub(corner[i].colour, corner[0].colour), weight);
        site.transparency += weight * (corner[i].transparency - corner[0].transparency);
    }
    return site;
}

/* The whole number below x, kept well inside the range of an int. */
static int cell_of(float x)
{
    return (int)floorf(ltl_clamp(x, -1e9f, 1e9f));
}

/* -1 where the image is black. */
static int wrapped(int cell, int size, ltl_wrap wrap)
{
    if (cell >= 0 && cell < size)
        return cell;
    if (wrap == LTL_CLAMP || wrap == LTL_BLACK)
        return wrap == LTL_BLACK ? -1 : CLAMP(cell, 0, size - 1);
    int period = wrap == LTL_MIRROR ? 2 * size : size, phase = (cell % period + period) % period;
    return phase < size ? phase : period - 1 - phase;
}

static ltl_rgb texel(const ltl_texture *texture, const ltl_image *image, int x, int y)
{
    x = wrapped(x, image->width, texture->wrap[0]);
    y = wrapped(y, image->height, texture->wrap[1]);
    return x < 0 || y < 0 ? ltl_splat(0) : ltl_image_colour(image, x, y);
}

static ltl_rgb blend(ltl_rgb a, ltl_rgb b, float share_of_b)
{
    return ltl_along(a, ltl_sub(b, a), share_of_b);
}

static ltl_rgb look_up(const ltl_texture *texture, const ltl_image *image, float s, float t)
{
    float x = s * (float)image->width, y = (1 - t) * (float)image->height;
    if (texture->nearest)
        return texel(texture, image, cell_of(x), cell_of(y));
    int left = cell_of(x - 0.5f), top = cell_of(y - 0.5f);
    float across = ltl_clamp(x - 0.5f - (float)left, 0, 1);
    ltl_rgb rows[2];
    for (int i = 0; i < 2; i++)
        rows[i] = blend(texel(texture, image, left, top + i),
                        texel(texture, image, left + 1, top + i), across);
    return blend(rows[0], rows[1], ltl_clamp(y - 0.5f - (float)top, 0, 1));
}

static ltl_rgb cut_off(const ltl_texture *texture, ltl_rgb colour)
{
    return texture->cutoff > 0 ? ltl_splat(colour.x >= texture->cutoff ? 1 : 0) : colour;
}

ltl_rgb ltl_texture_adjust(const ltl_texture *texture, ltl_rgb colour)
{
    if (texture->channel == LTL_MEAN)
        colour = ltl_splat(ltl_mean(colour));
    else if (texture->channel != LTL_RGB_CHANNELS)
        colour = ltl_splat(ltl_component(colour, (int)texture->channel - LTL_RED));
    colour = ltl_mul(colour, texture->value);
    if (texture->inverted)
        colour = ltl_max3(ltl_sub(ltl_splat(1), colour), ltl_splat(0));
    return cut_off(texture, colour);
}

ltl_rgb ltl_texture_value(const ltl_scene *scene, int texture, ltl_site site)
{
    const ltl_texture *self = ltl_scene_texture(scene, texture);
    const int *inputs = self->inputs;
    ltl_vec3 uv = {site.uv.x, site.uv.y, 1};
    float s = ltl_dot(uv, self->mapping.s), t = ltl_dot(uv, self->mapping.t);
    switch (self->kind) {
    case LTL_CONSTANT:
        break;
    case LTL_IMAGE:
        return ltl_texture_adjust(self, look_up(self, scene->images->pdata[self->image], s, t));
    case LTL_VERTEX_COLOUR:
        return self->channel == LTL_VERTEX_ALPHA ? ltl_splat(1 - site.transparency) : site.colour;
    case LTL_CHECKER:
        return ltl_texture_value(scene, inputs[(cell_of(s) + cell_of(t)) & 1], site);
    case LTL_PRODUCT:
        return cut_off(self, ltl_mul(ltl_texture_value(scene, inputs[0], site),
                                     ltl_texture_value(scene, inputs[1], site)));
    case LTL_BLEND: {
        ltl_rgb first = ltl_texture_value(scene, inputs[0], site);
        ltl_rgb change = ltl_sub(ltl_texture_value(scene, inputs[1], site), first);
        return ltl_add(first, ltl_mul(change, ltl_texture_value(scene, inputs[2], site)));
    }
    }
    return self->value;
}
