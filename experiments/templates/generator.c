/* A generator: a scene that is computed from parameters.
 *
 *     ltlab check NAME.c
 *     ltlab render NAME:count=5 --plugin NAME.c -o NAME.png
 *
 * The same parameters must give the same scene; core/random.h has keyed random numbers.
 */
#include "scene/generator.h"

struct settings {
    int count;
};

/* Appends the scene in pbrt's language. */
static bool write_scene(const void *self, GString *text, GError **error)
{
    int count = ((const struct settings *)self)->count;
    g_string_append_printf(text, "LookAt 0 %d %d  0 0 0  0 1 0\n", count, -4 * count);
    g_string_append(
        text, "Camera \"perspective\" \"float fov\" 25\nWorldBegin\nLightSource \"infinite\"\n");
    for (int i = 0; i < count; i++)
        g_string_append_printf(text, "Identity Translate %d 0 0 Shape \"sphere\"\n",
                               2 * i + 1 - count);
    return true;
}

/* Name, type, field, default and range. */
static const ltl_parameter parameters[] = {
    {"count", LTL_INT, offsetof(struct settings, count), "3", 1, 1000, .meaning = "Of the balls"},
    {0},
};

static const ltl_generator descriptor = {
    .module = {.name = "NAME",
               .summary = "A row of balls",
               .parameters = parameters,
               .size = sizeof(struct settings)},
    LTL_GENERATOR_FUNCTIONS(write_scene),
};

LTL_PLUGIN(descriptor);
