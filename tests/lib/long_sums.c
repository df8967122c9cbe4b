/* The precision of a pixel's sum. */
#include "support/scenes.h"
#include "support/support.h"

/* A sample is uniform on (0, 1). In a float, their sum would stop growing near 2^24. */
START_TEST(a_hundred_million_samples_keep_their_mean)
{
    g_autoptr(ltl_scene) scene = scene_from_text(LOOKING_DOWN(1) SKY FLOOR);
    g_autoptr(ltl_image) image =
        render((ltl_job){scene, .spp = 100000000}, "direct:nee=off,directions=uniform");
    ck_assert_double_eq_tol(image->values[0], 0.5, 4 * sqrt(1 / 12e8));
}
END_TEST

void add_long_sums(TCase *tests)
{
    tcase_add_test(tests, a_hundred_million_samples_keep_their_mean);
}
