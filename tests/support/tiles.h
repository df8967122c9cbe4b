/* Every material and texture, laid out for holding shaders against the C modules. */
#ifndef TESTS_TILES_H
#define TESTS_TILES_H

#include <glib.h>

#define FILM(width, height)                                                                        \
    "Film \"rgb\" \"integer xresolution\" " #width " \"integer yresolution\" " #height "\n"
#define FROM_ABOVE "LookAt 1 -3 9  0 0 0  0 0 1 Camera \"perspective\" \"float fov\" 50 "
#define LAMP "LightSource \"point\" \"point3 from\" [1 2 6] \"rgb I\" [30 20 10]\n"

static const char *const materials[] = {
    "\"diffuse\" \"rgb reflectance\" [.2 .5 .9]",
    "\"phong\" \"rgb Kd\" [.9 .2 .1] \"rgb Ks\" [.4 .5 .6] \"float exponent\" 12",
    "\"conductor\" \"float roughness\" 0.4 \"bool remaproughness\" false",
    "\"conductor\" \"rgb reflectance\" [.9 .5 .1] \"float roughness\" 0.1",
    "\"conductor\" \"rgb eta\" [1 2 3] \"rgb k\" [3 1 0] \"float roughness\" 0.3",
    "\"dielectric\" \"float roughness\" 0.3 \"float eta\" 1.7",
    "\"dielectric\"",
    "\"thindielectric\"",
    "\"principledglass\" \"rgb transmittance\" [.9 .5 .1] \"float roughness\" 0.1",
    "\"principledglass\" \"float eta\" 1 \"float roughness\" 0.2 \"rgb f0\" [.1 .2 .3]",
    "\"mirror\"",
    "\"blinn\" \"rgb Kd\" [.9 .2 .1] \"rgb Ks\" [.4 .5 .6] \"float exponent\" 20",
    "\"principled\" \"rgb reflectance\" [.9 .4 .1] \"rgb f0\" [.1 .2 .3] \"float specular\" 0.7",
    "\"principled\" \"float metallic\" 0.6 \"float roughness\" 0.3 \"bool multiscatter\" true",
    "\"diffusetransmission\" \"rgb transmittance\" [.1 .4 .9] \"float scale\" 1.5",
    "\"coateddiffuse\" \"rgb reflectance\" [.9 .4 .1] \"float eta\" 1.3 \"integer maxdepth\" 3",
    "\"coateddiffuse\" \"bool darkening\" false \"float roughness\" 0.2",
    "\"coatedconductor\"",
    "\"matte\" \"float sigma\" 30",
    "\"plastic\" \"rgb Ks\" [.9 .4 .1]",
    "\"substrate\" \"rgb Ks\" [.3 .1 .6]",
    "\"uber\" \"rgb Kr\" [.9 .4 .1] \"rgb Kt\" [.2 .4 .6] \"rgb opacity\" [.9 .7 .5]",
    "\"translucent\" \"rgb transmit\" [.9 .4 .1]",
    "\"glass\" \"rgb Kt\" [.9 .4 .1] \"float roughness\" 0.2",
    "\"glass\" \"rgb Kr\" [.9 .4 .1]",
    "\"metal\" \"float roughness\" 0.1",
    "\"mirror\" \"rgb Kr\" [2 1 .5]",
    /* The last STOCHASTIC_MATERIALS. */
    "\"coateddiffuse\" \"float roughness\" 0.1 \"float thickness\" 0.2",
    "\"coatedconductor\" \"float conductor.roughness\" 0.1 \"float interface.roughness\" 0.02",
    "\"coatedconductor\" \"rgb reflectance\" [.3 .9 .6] \"float interface.roughness\" 0.3",
    "\"coatedconductor\" \"float conductor.roughness\" 0.3 \"integer maxdepth\" 20",
};

enum { STOCHASTIC_MATERIALS = 4 };

/* Tiles with leaning normals, five to a row. Every other one shows its back. */
static inline char *tiles_of(const char *start, const char *const *looks, int count)
{
    GString *text = g_string_new(start);
    for (int i = 0; i < count; i++) {
        int row = i / 5;
        g_string_append_printf(text, "%s%s\n", looks[i][0] == '"' ? "Material " : "", looks[i]);
        for (int side = -1; side <= 1; side += 2)
            g_string_append_printf(
                text,
                "AttributeBegin Translate %g %g 0 Shape \"trianglemesh\" \"point3 P\" "
                "[0 0 0  1.4 0 0  1.4 .7 0  0 .7 0] \"integer indices\" [0 1 2 0 2 3] \"point2 "
                "uv\" "
                "[-1.3 -1.1  2.2 -1.1  2.2 1.9  -1.3 1.9] \"normal N\" [-.5 0 %d  .4 -.3 %d  0 .6 "
                "%d  "
                ".1 .1 %d] AttributeEnd\n",
                1.5 * (i % 5) - 3.7, 1.6 * row - 2.4 + 0.4 * side, side, side, side, side);
    }
    return g_string_free(text, FALSE);
}

#define MAP(name, more)                                                                            \
    "Texture \"" name "\" \"spectrum\" \"imagemap\" \"string filename\" \"picture.png\" " more "\n"
#define PAINTED(name) "Material \"diffuse\" \"texture reflectance\" \"" name "\""

/* These need the fixtures. */
static const char *const textured[] = {
    MAP("a", "") PAINTED("a"),
    MAP("b", "\"string filter\" \"point\" \"float uscale\" -0.7 \"float vdelta\" 0.3") PAINTED("b"),
    MAP("c", "\"string wrap\" \"clamp\" \"float scale\" 0.5") PAINTED("c"),
    MAP("d", "\"string wrap\" \"black\" \"bool invert\" true") PAINTED("d"),
    "Texture \"e\" \"spectrum\" \"checkerboard\" \"texture tex1\" \"a\" \"rgb tex2\" [0 1 "
    "1] " PAINTED("e"),
    "Texture \"f\" \"float\" \"imagemap\" \"string filename\" \"picture.png\" "
    "Material \"conductor\" \"texture roughness\" \"f\" \"texture reflectance\" \"c\"",
    "Texture \"g\" \"spectrum\" \"scale\" \"texture tex\" \"e\" \"texture scale\" \"f\" "
    "Texture \"h\" \"spectrum\" \"mix\" \"texture tex1\" \"d\" \"texture tex2\" \"g\" "
    "\"texture amount\" \"f\" " PAINTED("h"),
    "Material \"coateddiffuse\" \"texture reflectance\" \"b\" \"texture roughness\" \"f\" "
    "\"bool darkening\" false",
    "Texture \"i\" \"float\" \"checkerboard\" MakeNamedMaterial \"x\" \"string type\" \"phong\" "
    "MakeNamedMaterial \"y\" \"string type\" \"diffuse\" \"texture reflectance\" \"a\" "
    "Material \"mix\" \"string materials\" [\"x\" \"y\"] \"texture amount\" \"i\"",
    MAP("j", "") PAINTED("j"),
};

#endif
