/* Planar shadows: draw the scene again, projected on to the ground from the lamp.
 *
 * The line from a lamp L through a point P meets the plane n at
 *
 *     S = (n . L) P - (n . P) L
 *
 * in homogeneous coordinates. That is linear in P, so it is one more matrix before the camera's.
 * For a distant lamp over z = 0 it is Blinn's S = P - (P_z / L_z) L.
 */
#include "shaders.h"
#include "shadows/ground.h"

struct planar {
    int planes;
    ltl_ground ground;
};

static bool prepare(void *planar, const ltl_job *job, GError **error)
{
    struct planar *self = planar;
    return ltl_ground_find(&self->ground, job->scene, self->planes, error);
}

static void release(void *planar)
{
    ltl_gl_release(&((struct planar *)planar)->ground.table);
}

/* (n . L) I - L n^T */
static ltl_matrix shadow_matrix(ltl_plane n, ltl_vec4 lamp)
{
    double height = ltl_plane_at4(n, lamp);
    return (ltl_matrix){ltl_plane_along((ltl_plane){{height, 0, 0}, 0}, n, -lamp.x),
                        ltl_plane_along((ltl_plane){{0, height, 0}, 0}, n, -lamp.y),
                        ltl_plane_along((ltl_plane){{0, 0, height}, 0}, n, -lamp.z),
                        ltl_plane_along((ltl_plane){{0, 0, 0}, height}, n, -lamp.w)};
}

/* The matrix also projects what is under the plane, and what is beyond the lamp, where S has a
 * negative w. Two clip planes cut those false shadows off. */
static void shade_plane(const struct planar *self, ltl_canvas *canvas, int number)
{
    const ltl_receiver_plane *receiver = &self->ground.planes[number];
    int side = ltl_lamp_side(&canvas->lamp,
                             &ltl_scene_primitive(canvas->job->scene, receiver->triangle)->shape);
    if (side == 0)
        return; /* the light runs along the plane, and the matrix is singular */
    ltl_plane plane = ltl_plane_scale(
        receiver->plane, copysign(1, ltl_plane_at4(receiver->plane, canvas->lamp.position)));
    ltl_matrix flatten = shadow_matrix(plane, canvas->lamp.position);
    ltl_mat4 to_picture = ltl_matrix_rounded(ltl_matrix_product(canvas->camera.matrix, flatten));
    ltl_vec4 above =
        ltl_plane_rounded((ltl_plane){plane.normal, plane.constant - receiver->thickness});
    ltl_vec4 before_lamp = ltl_plane_rounded(flatten.w);
    const ltl_gl_input inputs[] = {{"to_picture", .numbers = &to_picture, 16},
                                   {"above", .numbers = &above, 4},
                                   {"before_lamp", .numbers = &before_lamp, 4},
                                   {"planes", .texture = &self->ground.table},
                                   {"plane_number", .numbers = &(float){(float)number}, 1},
                                   {0}};
    ltl_canvas_draw(canvas,
                    (ltl_gl_call){{ltl_shader("ground"), ltl_shader("planar")},
                                  inputs,
                                  .vertices = 3 * (size_t)canvas->job->scene->primitives->len,
                                  .clip_planes = 2,
                                  .colour = &canvas->mask,
                                  .blend = LTL_GL_MULTIPLY});
}

static bool cast(void *planar, ltl_canvas *canvas, GError **error)
{
    const struct planar *self = planar;
    ltl_gl_fill(canvas->gl, &canvas->mask, 1);
    for (int number = 0; number < self->ground.count; number++)
        shade_plane(self, canvas, number);
    canvas->bytes = self->ground.table.bytes;
    return true;
}

static const ltl_parameter parameters[] = {
    {"planes", LTL_INT, offsetof(struct planar, planes), "1", 1, LTL_MOST_PLANES,
     .meaning = "How many of the largest planes get shadows; the first is the ground"},
    {0},
};

const ltl_shadows ltl_shadows_planar = {
    .module = {.name = "planar",
               .summary =
                   "Casters projected on to the ground by a matrix; nothing else is shadowed",
               .formula = "S = (n . L) P - (n . P) L",
               .citation = "Blinn 1988, Me and my (fake) shadow",
               .bias = LTL_BIASED,
               .parameters = parameters,
               .size = sizeof(struct planar),
               .prepare = prepare,
               .release = release},
    LTL_SHADOWS_FUNCTIONS(cast),
    .needs_solids = true,
    .limits = "Only the largest planes get shadows (one, unless shadows.planes says more); every "
              "other surface is lit.",
};
