#include "support/scenes.h"
#include "support/support.h"

#include "render/vertex.h"

static ltl_stage *stage_of(const ltl_scene *scene, const char *accelerator)
{
    g_autofree char *text = g_strconcat("path:accelerator=", accelerator, NULL);
    g_auto(ltl_instance) method = instance_of(LTL_INTEGRATOR, text);
    ltl_stage *stage = NULL;
    MUST((stage = ltl_stage_new(&(ltl_job){.scene = scene}, &method, &error)));
    return stage;
}

static ltl_vec3 point_in_cube(int item, int draw)
{
    ltl_vec4 u = random_numbers(item, draw);
    return (ltl_vec3){2 * u.x - 1, 2 * u.y - 1, 2 * u.z - 1};
}

/* Shapes of all kinds at random, in the middle of a room. */
static ltl_scene *jumble(int count)
{
    static const char *const shapes[] = {FLOOR, "Shape \"sphere\"\n",
                                         "Scale 1 3 1 Shape \"disk\"\n", CUBE};
    g_autoptr(GString) text = g_string_new("WorldBegin\n");
    for (int i = 0; i < count; i++) {
        ltl_vec3 at = ltl_scale(point_in_cube(i, 0), 0.5f), axis = point_in_cube(i, 1);
        g_string_append_printf(text,
                               "AttributeBegin Translate %f %f %f Rotate %d %f %f %f Scale .05 .05 "
                               ".05 %s AttributeEnd\n",
                               at.x, at.y, at.z, 7 * i, axis.x, axis.y, axis.z, shapes[i % 4]);
    }
    return scene_from_text(count ? g_string_append(text, "Scale 2 2 2 " CUBE)->str : text->str);
}

/* A batch of rays: from all over, or in a narrow beam. */
static void make_rays(int batch, ltl_query query, ltl_rays *rays)
{
    for (int i = 0; i < LTL_BATCH; i++) {
        int item = batch * LTL_BATCH + i;
        ltl_vec3 from = point_in_cube(item, 2), to = point_in_cube(item, 3);
        if (query == LTL_NEAREST_COHERENT) {
            from = ltl_scale(point_in_cube(batch, 2), 3);
            to = ltl_along(ltl_scale(point_in_cube(batch, 3), 0.5f), to, 0.1f);
        }
        ltl_vec3 direction =
            i % 50 ? ltl_normalise(ltl_sub(to, from)) : (ltl_vec3){0, batch % 2 ? -1 : 1, 0};
        ltl_set_ray(
            rays, i,
            (ltl_ray){from,
                      query == LTL_NEAREST_COHERENT ? ltl_normalise(ltl_sub(to, from)) : direction,
                      query == LTL_ANY ? (float)(i % 4) * 0.3f : INFINITY});
    }
}

static bool same_hit(ltl_hit a, ltl_hit b, ltl_query query)
{
    if (query == LTL_ANY || a.primitive < 0)
        return (a.primitive < 0) == (b.primitive < 0);
    return a.primitive == b.primitive && fabsf(a.distance - b.distance) < 1e-3f;
}

/* The kd-tree, in doubles, shares no triangle code with the others. A ray that passes within
 * rounding of an edge may go either way; about one in 100,000 does. */
START_TEST(all_agree_on_random_rays)
{
    enum { BATCHES = 90, MOST_AT_EDGES = 8 };
    static const int counts[] = {0, 1, 8, 300};
    static ltl_rays rays;
    static ltl_hits hits;
    g_autoptr(ltl_scene) scene = jumble(counts[_i]);
    g_autoptr(ltl_stage) truth = stage_of(scene, "kd-tree");
    g_autoptr(GPtrArray) names = names_of(LTL_ACCELERATOR);
    for (guint n = 0; n < names->len; n++) {
        g_autoptr(ltl_stage) stage = stage_of(scene, names->pdata[n]);
        int differ_in_lanes = 0, differ_alone = 0, found = 0;
        for (int batch = 0; batch < BATCHES; batch++) {
            ltl_query query = (ltl_query)(batch % 3);
            ltl_lanes lanes = {0, LTL_BATCH - batch,
                               (ltl_vector_unit)(1 + batch / 3 % (int)ltl_vector_unit_best())};
            make_rays(batch, query, &rays);
            ltl_stage_trace_lanes(stage, lanes, &rays, query, &hits);
            for (int i = 0; i < lanes.end; i++) {
                ltl_hit expected = ltl_stage_trace(truth, ltl_get_ray(&rays, i), query);
                differ_in_lanes +=
                    !same_hit(expected, (ltl_hit){hits.distance[i], hits.primitive[i]}, query);
                differ_alone += !same_hit(
                    expected, ltl_stage_trace(stage, ltl_get_ray(&rays, i), query), query);
                found += expected.primitive >= 0;
            }
        }
        ck_assert_msg(MAX(differ_in_lanes, differ_alone) <= MOST_AT_EDGES,
                      "%s: %d and %d rays differ", (char *)names->pdata[n], differ_in_lanes,
                      differ_alone);
        ck_assert((found > 0) == (counts[_i] > 0));
    }
}
END_TEST

/* Closed surfaces round the origin. The last is not made of parallelograms. */
static const char *const shells[] = {
    "WorldBegin " CUBE,
    "WorldBegin Rotate 37 1 2 3 Scale 1 3 0.7 " CUBE,
    "WorldBegin Rotate 11 3 1 2 Scale 1e-3 1e-3 1e-3 " CUBE,
    "WorldBegin Translate 30 -20 10 Rotate 71 1 1 0 " CUBE,
    "WorldBegin Rotate 23 1 0 3 Shape \"trianglemesh\" \"point3 P\" [1 0 0  -2 0 0  0 1.3 0  0 -1 "
    "0  0 0 9  0 0 -1]"
    " \"integer indices\" [0 2 4  2 1 4  1 3 4  3 0 4  2 0 5  1 2 5  3 1 5  0 3 5]",
};

/* From inside, or from just off a face so that they graze it, at an edge or a corner. */
static ltl_ray ray_at_an_edge(const ltl_scene *scene, int item)
{
    ltl_vec4 u = random_numbers(item, 0);
    const ltl_shape *shape =
        &ltl_scene_primitive(scene, (int)(u.x * (float)ltl_scene_primitive_count(scene)))->shape;
    const ltl_vec3 corners[] = {shape->a, shape->b, shape->c};
    ltl_vec3 start = corners[item % 3],
             to = ltl_along(start, ltl_sub(corners[(item + 1) % 3], start), item % 4 ? u.y : 0);
    ltl_vec3 centre = ltl_splat(0),
             on_face = ltl_shape_at(shape, (ltl_vec2){0.1f + 0.3f * u.z, 0.1f + 0.3f * u.w});
    for (int i = 0; i < ltl_scene_primitive_count(scene); i++)
        centre = ltl_along(
            centre, ltl_shape_at(&ltl_scene_primitive(scene, i)->shape, (ltl_vec2){0.33f, 0.33f}),
            1 / (float)ltl_scene_primitive_count(scene));
    ltl_vec3 from =
        ltl_along(on_face, ltl_sub(centre, on_face), ltl_exp2(-12 * random_numbers(item, 1).x));
    return (ltl_ray){from, ltl_normalise(ltl_sub(to, from)), INFINITY};
}

START_TEST(none_leaks_through_an_edge_or_a_corner)
{
    static ltl_rays rays;
    static ltl_hits hits;
    g_autoptr(ltl_scene) scene = scene_from_text(shells[_i]);
    g_autoptr(GPtrArray) names = names_of(LTL_ACCELERATOR);
    for (guint n = 0; n < names->len; n++) {
        g_autoptr(ltl_stage) stage = stage_of(scene, names->pdata[n]);
        int leaks = 0;
        for (int batch = 0; batch < 240; batch++) {
            ltl_query query = (ltl_query)(batch % 3);
            ltl_lanes lanes = {0, LTL_BATCH,
                               (ltl_vector_unit)(1 + batch / 3 % (int)ltl_vector_unit_best())};
            for (int i = 0; i < LTL_BATCH; i++)
                ltl_set_ray(&rays, i, ray_at_an_edge(scene, batch * LTL_BATCH + i));
            ltl_stage_trace_lanes(stage, lanes, &rays, query, &hits);
            for (int i = 0; i < LTL_BATCH; i++)
                leaks += hits.primitive[i] < 0 ||
                         ltl_stage_trace(stage, ltl_get_ray(&rays, i), query).primitive < 0;
        }
        ck_assert_msg(leaks == 0, "%s: %d leaks", (char *)names->pdata[n], leaks);
    }
}
END_TEST

void add_accelerators(TCase *tests)
{
    tcase_add_loop_test(tests, all_agree_on_random_rays, 0, 4);
    tcase_add_loop_test(tests, none_leaks_through_an_edge_or_a_corner, 0, COUNT(shells));
}
