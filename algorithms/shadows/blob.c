/* Blob shadows: a soft dark ellipse on the ground, straight under each object.
 *
 * It ignores the lamp and the object's shape. It is only a visual cue, which tells the eye where a
 * thing stands for the price of one quad. An object is a set of triangles that hang together by
 * their corners; emitters, and whatever is a good part of the ground's size, get no blob.
 */
#include <stdlib.h>

#include "shaders.h"
#include "shadows/ground.h"
#include "shadows/weld.h"

/* An object whose footprint is over this share of the ground is scenery. */
#define LARGEST_SHARE 0.25

struct blob {
    float darkness, size;
    ltl_ground ground;
    ltl_gl_texture ellipses; /* three for each: its centre, and its two semi-axes */
};

enum { ORIENTATIONS = 12 }; /* of an object's box, within a right angle */

typedef struct {
    ltl_box box; /* round what is above the ground, in these axes */
    ltl_basis axes;
    ltl_box trial;
    bool emits;
} object;

static int root_of(int *parents, int corner)
{
    while (parents[corner] != corner)
        corner = parents[corner] = parents[parents[corner]];
    return corner;
}

/* Replaces each corner's entry by its object's number, and returns how many there are. */
static int number_objects(int *corners, int count)
{
    for (int i = 0; i < count; i++) {
        int own = root_of(corners, i), next = root_of(corners, ltl_next_corner(i));
        corners[MAX(own, next)] = MIN(own, next);
    }
    int objects = 0;
    for (int i = 0; i < count; i++) /* a parent comes before its children */
        corners[i] = corners[i] == i ? objects++ : corners[corners[i]];
    return objects;
}

static float footprint_of(ltl_box box)
{
    return (box.high.x - box.low.x) * (box.high.y - box.low.y);
}

/* Gives each object its box in these axes, if that stands on less ground than the one it has. */
static void try_axes(const ltl_scene *scene, const int *numbers, const ltl_receiver_plane *ground,
                     ltl_basis axes, object *objects, int count)
{
    for (int i = 0; i < count; i++)
        objects[i].trial = ltl_box_empty();
    for (int i = 0; i < 3 * ltl_scene_primitive_count(scene); i++) {
        object *thing = &objects[numbers[i]];
        ltl_vec3 corner = ltl_corner(scene, i), at = ltl_to_local(axes, corner);
        thing->emits |= ltl_scene_primitive(scene, i / 3)->light >= 0;
        if (ltl_plane_at(ground->plane, ltl_point_of(corner)) >= -2 * (double)ground->thickness)
            thing->trial = ltl_box_union(thing->trial, (ltl_box){at, at});
    }
    for (object *thing = objects; thing < objects + count; thing++)
        if (footprint_of(thing->trial) < footprint_of(thing->box)) {
            thing->box = thing->trial;
            thing->axes = axes;
        }
}

static bool add_ellipse(const struct blob *self, const object *thing, ltl_array *ellipses,
                        GError **error)
{
    const ltl_receiver_plane *receiver = &self->ground.planes[0];
    ltl_vec3 size = ltl_sub(thing->box.high, thing->box.low);
    ltl_vec3 middle = ltl_along(thing->box.low, size, 0.5f);
    middle.z = (float)-receiver->plane.constant;
    if (thing->emits || thing->box.high.z <= middle.z + 2 * receiver->thickness ||
        (double)footprint_of(thing->box) > LARGEST_SHARE * receiver->area)
        return true;
    ltl_basis axes = thing->axes;
    float least = 0.2f * size.z; /* so that a post or a pane has one too */
    const ltl_vec3 rows[] = {ltl_to_world(axes, middle),
                             ltl_scale(axes.x, self->size * ltl_max(size.x, least) / 2),
                             ltl_scale(axes.y, self->size * ltl_max(size.y, least) / 2)};
    for (int i = 0; i < 3; i++)
        if (!ltl_array_add(ellipses, &(ltl_vec4){rows[i].x, rows[i].y, rows[i].z, 0}, 1, error))
            return false;
    return true;
}

static bool place_ellipses(const struct blob *self, const ltl_scene *scene, int *corners,
                           ltl_array *ellipses, GError **error)
{
    int count = number_objects(corners, 3 * ltl_scene_primitive_count(scene));
    object *objects = ltl_allocate((size_t)count, sizeof(object), error);
    if (!objects)
        return false;
    const ltl_receiver_plane *receiver = &self->ground.planes[0];
    ltl_basis ground = ltl_basis_around(ltl_point_rounded(receiver->plane.normal));
    for (int i = 0; i < count; i++)
        objects[i].box = ltl_box_empty();
    for (int turn = 0; turn < ORIENTATIONS; turn++) {
        ltl_angle angle = ltl_turn((float)turn / (4 * ORIENTATIONS));
        ltl_vec3 x = ltl_to_world(ground, (ltl_vec3){angle.cos, angle.sin, 0});
        try_axes(scene, corners, receiver, (ltl_basis){x, ltl_cross(ground.z, x), ground.z},
                 objects, count);
    }
    bool placed = true;
    for (int i = 0; placed && i < count; i++)
        placed = add_ellipse(self, &objects[i], ellipses, error);
    free(objects);
    return placed;
}

static bool prepare(void *blob, const ltl_job *job, GError **error)
{
    struct blob *self = blob;
    if (!ltl_ground_find(&self->ground, job->scene, 1, error))
        return false;
    g_autoptr(ltl_array) ellipses = ltl_array_new(sizeof(ltl_vec4));
    int *corners = ltl_weld_corners(job->scene, error);
    bool placed = corners && place_ellipses(self, job->scene, corners, ellipses, error);
    free(corners);
    if (placed)
        ltl_gl_table(ltl_gl_open(NULL), &self->ellipses, LTL_GL_VEC4, ellipses->data,
                     ellipses->len);
    return placed;
}

static void release(void *blob)
{
    struct blob *self = blob;
    ltl_gl_release(&self->ground.table);
    ltl_gl_release(&self->ellipses);
}

static bool cast(void *blob, ltl_canvas *canvas, GError **error)
{
    const struct blob *self = blob;
    const ltl_gl_input inputs[] = {{"ellipses", .texture = &self->ellipses},
                                   {"darkness", .numbers = &self->darkness, 1},
                                   {"planes", .texture = &self->ground.table},
                                   {"plane_number", .numbers = &(float){0}, 1},
                                   {0}};
    ltl_gl_fill(canvas->gl, &canvas->mask, 1);
    ltl_canvas_draw(canvas, (ltl_gl_call){{ltl_shader("ground"), ltl_shader("blob")},
                                          inputs,
                                          .vertices = 2 * (size_t)self->ellipses.width,
                                          .colour = &canvas->mask,
                                          .blend = LTL_GL_MULTIPLY});
    canvas->bytes = self->ground.table.bytes + self->ellipses.bytes;
    return true;
}

static const ltl_parameter parameters[] = {
    {"darkness", LTL_FLOAT, offsetof(struct blob, darkness), "0.8", 0, 1,
     .meaning = "The share of light that is taken away in the middle"},
    {"size", LTL_FLOAT, offsetof(struct blob, size), "1.8", 0.01, 100,
     .meaning = "The blob's width over that of its object"},
    {0},
};

const ltl_shadows ltl_shadows_blob = {
    .module = {.name = "blob",
               .summary = "A soft patch on the ground under each object, wherever the lamp is",
               .formula = "mask = 1 - darkness x (1 - smoothstep(1/2, 1, r))",
               .bias = LTL_BIASED,
               .parameters = parameters,
               .size = sizeof(struct blob),
               .prepare = prepare,
               .release = release},
    LTL_SHADOWS_FUNCTIONS(cast),
    .limits = "It is only a look: blobs ignore the lamp and the caster's shape, and fall on the "
              "ground alone.",
};
