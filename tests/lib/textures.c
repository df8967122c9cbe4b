/* Textures, mixes and cut-outs. Under an even sky, a floor shows its own albedo. */
#include "support/parsers.h"
#include "support/scenes.h"
#include "support/support.h"

/* The middle of the picture is at (u, v) = (0.25, 0.75). */
#define SQUARE "Shape \"bilinearmesh\" \"point3 P\" [-1 -3 0  3 -3 0  -1 1 0  3 1 0] "
#define PAINTED " Material \"diffuse\" \"texture reflectance\" \"t\" " SQUARE
/* Red and green, above blue and white. */
#define MAP(more)                                                                                  \
    "Texture \"t\" \"spectrum\" \"imagemap\" \"string filename\" \"picture.png\" " more
#define CHECKS(more)                                                                               \
    "Texture \"t\" \"spectrum\" \"checkerboard\" \"rgb tex1\" [1 0 0] \"rgb tex2\" [0 0 1] " more
#define NAMED(name, rest) "MakeNamedMaterial \"" name "\" \"string type\" " rest " "
#define TWO                                                                                        \
    NAMED("a", "\"diffuse\" \"rgb reflectance\" [1 0 0]")                                          \
    NAMED("b", "\"mirror\" \"rgb Kr\" [0 0 1]")

static const struct {
    const char *world;
    ltl_rgb seen;
} floors[] = {
    {MAP("\"string filter\" \"point\"") PAINTED, {1, 0, 0}},
    {MAP("\"string filter\" \"point\" \"float vdelta\" 2.5 \"float scale\" 0.5") PAINTED,
     {0, 0, 0.5f}},
    {MAP("\"float udelta\" 0.125 \"float vscale\" 0 \"float vdelta\" 0.75") PAINTED,
     {0.75f, 0.25f, 0}},
    {MAP("\"string filter\" \"point\" \"string wrap\" \"clamp\" \"float udelta\" 3") PAINTED,
     {0, 1, 0}},
    {MAP("\"string wrap\" \"black\" \"float udelta\" 3 \"bool invert\" true") PAINTED, {1, 1, 1}},
    {CHECKS("") PAINTED, {1, 0, 0}},
    {CHECKS("\"float uscale\" -1") PAINTED, {0, 0, 1}},
    {"Texture \"c\" \"spectrum\" \"checkerboard\" \"rgb tex1\" [1 0.5 0] "
     "Texture \"s\" \"spectrum\" \"scale\" \"texture tex\" \"c\" \"float scale\" 0.5 "
     "Texture \"k\" \"float\" \"constant\" \"float value\" 0.25 "
     "Texture \"t\" \"spectrum\" \"mix\" \"texture tex1\" \"s\" \"texture amount\" \"k\"" PAINTED,
     {0.625f, 0.4375f, 0.25f}},
    {TWO "Material \"mix\" \"string materials\" [\"a\" \"b\"] \"float amount\" 0.25 " SQUARE,
     {0.75f, 0, 0.25f}},
    {TWO NAMED("m", "\"mix\" \"string materials\" [\"a\" \"b\"]") "Material \"mix\" \"string "
                                                                  "materials\" [\"m\" \"a\"] "
                                                                  "\"float amount\" 0.25 " SQUARE,
     {0.625f, 0, 0.375f}},
    {BLACK SQUARE "\"float alpha\" 0.25", {0.75f, 0.75f, 0.75f}},
    {"Texture \"a\" \"float\" \"checkerboard\" \"float udelta\" 1 " BLACK SQUARE
     "\"texture alpha\" \"a\"",
     {1, 1, 1}},
    /* Two veils above the camera shade the floor. */
    {WHITE SQUARE BLACK "Translate 0 0 1 Scale 1e4 1e4 1 " SQUARE
                        "\"float alpha\" 0.5 Translate 0 0 1 " SQUARE "\"float alpha\" 0.25",
     {0.375f, 0.375f, 0.375f}},
};

START_TEST(a_floor_shows_its_albedo)
{
    static const char *const methods[] = {"path", "path-simple", "path:nee=off",
                                          "direct:accelerator=embree",
                                          "direct:accelerator=kd-tree"};
    MUST(write_fixtures(&error));
    g_autofree char *text = g_strconcat(LOOKING_DOWN(24) SKY, floors[_i].world, NULL);
    g_autoptr(ltl_scene) scene = scene_from_text(text);
    for (int i = 0; i < COUNT(methods); i++) {
        g_autoptr(ltl_image) image = render((ltl_job){scene, .spp = 64}, methods[i]);
        for (int c = 0; c < 3; c++)
            assert_agrees(tally_of(image, c), ltl_component(floors[_i].seen, c), methods[i]);
    }
}
END_TEST

void add_textures(TCase *tests)
{
    tcase_add_loop_test(tests, a_floor_shows_its_albedo, 0, COUNT(floors));
}
