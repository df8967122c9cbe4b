#include "render/projection.h"

/* Where a perspective camera's near plane is, as a share of the depth of the scene. Reversed
 * floating-point depth loses nothing by its being so near. */
#define NEAR_SHARE 1e-7

ltl_vec4 ltl_plane_rounded(ltl_plane plane)
{
    ltl_vec3 normal = ltl_point_rounded(plane.normal);
    return (ltl_vec4){normal.x, normal.y, normal.z, (float)plane.constant};
}

ltl_mat4 ltl_matrix_rounded(ltl_matrix matrix)
{
    return (ltl_mat4){{ltl_plane_rounded(matrix.x), ltl_plane_rounded(matrix.y),
                       ltl_plane_rounded(matrix.z), ltl_plane_rounded(matrix.w)}};
}

static ltl_plane row_times(ltl_plane row, ltl_matrix matrix)
{
    ltl_plane sum = ltl_plane_scale(matrix.w, row.constant);
    sum = ltl_plane_along(sum, matrix.x, row.normal.x);
    sum = ltl_plane_along(sum, matrix.y, row.normal.y);
    return ltl_plane_along(sum, matrix.z, row.normal.z);
}

ltl_matrix ltl_matrix_product(ltl_matrix outer, ltl_matrix inner)
{
    return (ltl_matrix){row_times(outer.x, inner), row_times(outer.y, inner),
                        row_times(outer.z, inner), row_times(outer.w, inner)};
}

void ltl_plane_range(ltl_plane plane, ltl_box box, double *least, double *most)
{
    ltl_point n = plane.normal, low = ltl_point_of(box.low);
    ltl_point size = ltl_point_sub(ltl_point_of(box.high), low);
    double middle = ltl_plane_at(plane, ltl_point_along(low, size, 0.5));
    double half = ltl_point_dot((ltl_point){fabs(n.x), fabs(n.y), fabs(n.z)}, size) / 2;
    *least = middle - half;
    *most = middle + half;
}

static ltl_matrix matrix_of(ltl_transform t)
{
    return (ltl_matrix){{{t.x.x, t.y.x, t.z.x}, t.origin.x},
                        {{t.x.y, t.y.y, t.z.y}, t.origin.y},
                        {{t.x.z, t.y.z, t.z.z}, t.origin.z},
                        {{0, 0, 0}, 1}};
}

/* Along the camera's axis; 1 if nothing is ahead. */
static double depth_of(const ltl_scene *scene, ltl_plane forwards)
{
    double least = 0, most = 0;
    if (scene->primitives->len)
        ltl_plane_range(forwards, scene->bounds, &least, &most);
    return most > 0 ? most : 1;
}

/* The ray through the point s of the screen and l of the lens is, at depth z, at
 *
 *     (x, y) = s w + l (1 - z / focal distance),  where w is z in perspective, and else 1.
 *
 * So s w is linear in (x, y, z): a lens only shears the view (Haeberli and Akeley 1990). */
ltl_projection ltl_camera_projection(const ltl_scene *scene, ltl_region region, ltl_vec4 u)
{
    const ltl_camera *camera = &scene->camera;
    ltl_transform to_world = {ltl_point_of(camera->axes.x), ltl_point_of(camera->axes.y),
                              ltl_point_of(camera->axes.z), ltl_point_of(camera->position)};
    ltl_matrix to_camera = matrix_of(ltl_inverse(to_world));
    ltl_vec2 disc = ltl_square_to_disc((ltl_vec2){u.z, u.w});
    ltl_point lens = ltl_point_scale((ltl_point){disc.x, disc.y, 0}, camera->lens_radius);
    ltl_point shear = ltl_point_scale(lens, 1 / (double)camera->focal_distance);

    /* The region on the screen: its middle, and half its size. */
    ltl_point pixel = {camera->pixel_size.x, -camera->pixel_size.y, 0};
    ltl_point half = {pixel.x * region.width / 2, pixel.y * region.height / 2, 0};
    ltl_point middle = {
        camera->centre.x + (region.x - camera->width / 2.0 + u.x) * pixel.x + half.x,
        camera->centre.y + (region.y - camera->height / 2.0 + u.y) * pixel.y + half.y, 0};

    double p = camera->perspective, depth = depth_of(scene, to_camera.z);
    ltl_plane w = {{0, 0, p}, 1 - p};
    ltl_plane x = ltl_plane_along((ltl_plane){{1, 0, shear.x}, -lens.x}, w, -middle.x);
    ltl_plane y = ltl_plane_along((ltl_plane){{0, 1, shear.y}, -lens.y}, w, -middle.y);
    ltl_plane z =
        p > 0 ? (ltl_plane){{0, 0, 0}, NEAR_SHARE * depth} : (ltl_plane){{0, 0, -0.5 / depth}, 1};
    ltl_matrix to_clip = {ltl_plane_scale(x, 1 / half.x), ltl_plane_scale(y, 1 / half.y), z, w};

    ltl_point ahead = {p * middle.x - shear.x, p * middle.y - shear.y, 1};
    ltl_transform rays = {ltl_point_scale(to_world.x, p * half.x),
                          ltl_point_scale(to_world.y, p * half.y),
                          {0, 0, 0},
                          ltl_transform_vector(&to_world, ahead)};
    ltl_point eye = p > 0 ? ltl_transform_point(&to_world, lens) : ltl_point_scale(rays.origin, -1);
    ltl_plane one = {{0, 0, 0}, 1};
    ltl_plane near = camera->near > 0 ? ltl_plane_along(to_camera.z, one, -camera->near) : one;
    ltl_plane far =
        camera->far > 0 ? ltl_plane_along(ltl_plane_scale(one, camera->far), to_camera.z, -1) : one;
    return (ltl_projection){ltl_matrix_product(to_clip, to_camera),
                            ltl_plane_rounded((ltl_plane){eye, p}),
                            ltl_matrix_rounded(matrix_of(rays)),
                            ltl_determinant(to_world) * half.x * half.y > 0,
                            {ltl_plane_rounded(near), ltl_plane_rounded(far)}};
}
