#include "shadows/pairs.h"

#include <stdlib.h>

enum { MOST_TESTS = 500000000, GRID_BITS = 10 };

/* On the sphere, a triangle bulges out from the flat one between its corners, by no more than it
 * takes to lift that to radius 1. */
static ltl_box footprint_of(const ltl_caster *caster, const ltl_lamp *lamp)
{
    bool is_distant = lamp->position.w == 0;
    ltl_vec3 corners[3], sum = ltl_splat(0);
    ltl_box box = ltl_box_empty();
    for (int i = 0; i < 3; i++) {
        ltl_point at = caster->corners[i], way = ltl_point_unit(ltl_lamp_from(lamp, at));
        corners[i] =
            ltl_point_rounded(is_distant ? ltl_point_along(at, way, -ltl_point_dot(at, way)) : way);
        sum = ltl_add(sum, corners[i]);
        box = ltl_box_union(box, (ltl_box){corners[i], corners[i]});
    }
    float least = 1;
    for (int i = 0; !is_distant && i < 3; i++)
        least = ltl_min(least, ltl_dot(corners[i], ltl_normalise(sum)));
    return ltl_box_grow(box, 1 - least + 0x1p-21f * ltl_box_reach(box));
}

/* The bits of three coordinates in turn: boxes that are near in this order are near in space. */
static uint64_t morton_code(ltl_box box, ltl_box all)
{
    ltl_vec3 middle = ltl_sub(ltl_scale(ltl_add(box.low, box.high), 0.5f), all.low);
    float scale = ltl_ratio((1 << GRID_BITS) - 1, ltl_largest(ltl_sub(all.high, all.low)));
    uint64_t code = 0;
    for (int axis = 0; axis < 3; axis++) {
        uint64_t cell = (uint64_t)ltl_max(ltl_component(middle, axis) * scale, 0);
        for (int bit = 0; bit < GRID_BITS; bit++)
            code |= (cell >> bit & 1) << (3 * bit + axis);
    }
    return code;
}

static int ascending(const void *a, const void *b)
{
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

static void build_tree(ltl_pairs *pairs, ltl_box all)
{
    for (int i = 0; i < pairs->count; i++) {
        uint64_t code = pairs->casters[i].side ? morton_code(pairs->footprints[i], all) : 0;
        pairs->order[i] = code << 32 | (uint64_t)i;
    }
    qsort(pairs->order, (size_t)pairs->count, sizeof *pairs->order, ascending);
    for (int leaf = 0; leaf < pairs->leaves; leaf++)
        pairs->tree[pairs->leaves + leaf] =
            leaf < pairs->count ? pairs->footprints[(uint32_t)pairs->order[leaf]] : ltl_box_empty();
    for (ptrdiff_t node = pairs->leaves - 1; node > 0; node--)
        pairs->tree[node] = ltl_box_union(pairs->tree[2 * node], pairs->tree[2 * node + 1]);
}

bool ltl_pairs_init(ltl_pairs *pairs, const ltl_scene *scene, const ltl_lamp *lamp, GError **error)
{
    size_t count = scene->primitives->len;
    *pairs = (ltl_pairs){(int)count, 1 << g_bit_storage(count),
                         ltl_allocate(count, sizeof(ltl_caster), error),
                         .margin = 0x1p-36 * (double)ltl_box_reach(scene->bounds)};
    pairs->footprints = pairs->casters ? ltl_allocate(count, sizeof(ltl_box), error) : NULL;
    pairs->order = pairs->footprints ? ltl_allocate(count, sizeof(uint64_t), error) : NULL;
    pairs->tree =
        pairs->order ? ltl_allocate(2 * (size_t)pairs->leaves, sizeof(ltl_box), error) : NULL;
    if (!pairs->tree)
        return false;
    ltl_box all = ltl_box_empty();
    for (int i = 0; i < pairs->count; i++) {
        ltl_caster *caster = &pairs->casters[i];
        *caster = ltl_caster_of(&ltl_scene_primitive(scene, i)->shape, lamp);
        pairs->footprints[i] = caster->side ? footprint_of(caster, lamp) : ltl_box_empty();
        all = ltl_box_union(all, pairs->footprints[i]);
    }
    build_tree(pairs, all);
    return true;
}

void ltl_pairs_clear(ltl_pairs *pairs)
{
    free(pairs->casters);
    free(pairs->footprints);
    free(pairs->tree);
    free(pairs->order);
}

size_t ltl_pairs_bytes(const ltl_pairs *pairs)
{
    return (size_t)pairs->count * (sizeof(ltl_caster) + sizeof(ltl_box) + sizeof(uint64_t)) +
           2 * (size_t)pairs->leaves * sizeof(ltl_box);
}

static bool overlap(const ltl_box *a, const ltl_box *b)
{
    return a->low.x <= b->high.x && b->low.x <= a->high.x && a->low.y <= b->high.y &&
           b->low.y <= a->high.y && a->low.z <= b->high.z && b->low.z <= a->high.z;
}

/* The caster must rise above the receiver by more than rounding, so that neither the receiver
 * itself counts, nor its neighbours on a flat or convex surface. And no edge may separate them. */
static bool may_shade(const ltl_caster *caster, const ltl_caster *receiver, double margin)
{
    double height = 0;
    for (int i = 0; i < 3; i++)
        height = MAX(height, -ltl_plane_at(receiver->planes[LTL_OWN_PLANE], caster->corners[i]));
    return height > (double)(caster->offset + receiver->offset) &&
           !ltl_planes_exclude(caster->planes, LTL_SHADOW_PLANES, receiver->corners, 3, margin) &&
           !ltl_planes_exclude(receiver->planes, 3, caster->corners, 3, margin);
}

bool ltl_pairs_find(ltl_pairs *pairs, int receiver, ltl_array *casters, GError **error)
{
    int waiting[32] = {1};
    uint64_t tests = 0;
    for (int count = 1; count > 0; tests++) {
        int node = waiting[--count];
        if (!overlap(&pairs->tree[node], &pairs->footprints[receiver]))
            continue;
        if (node < pairs->leaves) {
            waiting[count++] = 2 * node + 1;
            waiting[count++] = 2 * node;
            continue;
        }
        int caster = (int)(uint32_t)pairs->order[node - pairs->leaves];
        if (may_shade(&pairs->casters[caster], &pairs->casters[receiver], pairs->margin) &&
            !ltl_array_add(casters, &caster, 1, error))
            return false;
    }
    return ltl_pairs_spend(pairs, tests, error);
}

bool ltl_pairs_spend(ltl_pairs *pairs, uint64_t tests, GError **error)
{
    pairs->tests += tests;
    return pairs->tests <= MOST_TESTS ||
           ltl_fail(error,
                    "so many triangles overlap, as one lamp sees them, that it takes over %d "
                    "tests; try shadows=volume or map",
                    MOST_TESTS);
}

bool ltl_pairs_check_size(const ltl_scene *scene, int most_triangles, GError **error)
{
    return ltl_scene_primitive_count(scene) <= most_triangles ||
           ltl_fail(error, "it takes at most %d triangles, and this scene has %d", most_triangles,
                    ltl_scene_primitive_count(scene));
}
