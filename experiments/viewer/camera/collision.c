#include "viewer/camera/collision.h"

/* All points within `radius` of the convex hull of some corners. */
typedef struct {
    ltl_point corners[8], normals[3], edges[3];
    int corner_count, normal_count, edge_count;
    double radius;
} solid;

/* What the axes so far have shown. */
typedef struct {
    double first, last; /* the times between which all shadows overlap */
    ltl_point normal;   /* the axis on which they are last to meet */
    double depth;       /* the least overlap at the start */
    ltl_point way_out;  /* its axis */
} verdict;

static const contact no_contact = {.time = 1};

static void try_axis(verdict *so_far, ltl_point axis, const oriented_box *box, ltl_point move,
                     const solid *other)
{
    if (!isnormal(ltl_point_length(axis))) /* from parallel edges */
        return;
    axis = ltl_point_unit(axis);

    /* The box's centre starts at 0, and the shadows overlap while it is from low to high. */
    double reach = other->radius, low = INFINITY, high = -INFINITY;
    for (int i = 0; i < 3; i++)
        reach += fabs(ltl_point_dot(box->half[i], axis));
    for (int i = 0; i < other->corner_count; i++) {
        double place = ltl_point_dot(ltl_point_sub(other->corners[i], box->centre), axis);
        low = fmin(low, place - reach);
        high = fmax(high, place + reach);
    }
    if (fmin(-low, high) < so_far->depth) {
        so_far->depth = fmin(-low, high);
        so_far->way_out = ltl_point_scale(axis, high < -low ? 1 : -1);
    }
    double speed = ltl_point_dot(move, axis);
    if (speed == 0) {
        if (low >= 0 || high <= 0)
            so_far->last = -INFINITY;
        return;
    }
    double meets = (speed > 0 ? low : high) / speed, parts = (speed > 0 ? high : low) / speed;
    if (meets > so_far->first) {
        so_far->first = meets;
        so_far->normal = ltl_point_scale(axis, speed > 0 ? -1 : 1);
    }
    so_far->last = fmin(so_far->last, parts);
}

static ltl_point face_normal(const oriented_box *box, int face)
{
    return ltl_point_cross(box->half[(face + 1) % 3], box->half[(face + 2) % 3]);
}

/* A slide along a surface is not quite square to its normal, after rounding. */
static bool goes_against(ltl_point move, ltl_point normal)
{
    return ltl_point_dot(move, normal) < -1e-9 * ltl_point_length(move);
}

static contact sweep(const oriented_box *box, ltl_point move, const solid *other)
{
    verdict found = {.first = -INFINITY, .last = INFINITY, .depth = INFINITY};
    for (int j = 0; j < other->normal_count; j++)
        try_axis(&found, other->normals[j], box, move, other);
    for (int i = 0; i < 3 && found.first <= found.last && found.first < 1; i++) {
        try_axis(&found, face_normal(box, i), box, move, other);
        for (int j = 0; j < other->edge_count; j++)
            try_axis(&found, ltl_point_cross(box->half[i], other->edges[j]), box, move, other);
    }
    if (found.depth > 0)
        return goes_against(move, found.way_out) ? (contact){0, found.way_out} : no_contact;
    bool touches = found.first <= found.last && found.first < 1 && found.last > 0;
    return touches ? (contact){found.first, found.normal} : no_contact;
}

contact sweep_against_box(const oriented_box *box, ltl_point move, const oriented_box *other)
{
    solid hull = {.corner_count = 8, .normal_count = 3, .edge_count = 3};
    for (int corner = 0; corner < 8; corner++) {
        hull.corners[corner] = other->centre;
        for (int i = 0; i < 3; i++)
            hull.corners[corner] =
                ltl_point_along(hull.corners[corner], other->half[i], corner >> i & 1 ? 1 : -1);
    }
    for (int i = 0; i < 3; i++) {
        hull.normals[i] = face_normal(other, i);
        hull.edges[i] = other->half[i];
    }
    return sweep(box, move, &hull);
}

/* The box is taken for the ball round it, whose centre must stay within `room` of the sphere's. */
static contact sweep_within(ltl_point from_centre, ltl_point move, double room)
{
    double a = ltl_point_dot(move, move), b = ltl_point_dot(from_centre, move),
           c = fmin(ltl_point_dot(from_centre, from_centre) - room * room, 0);
    double time = (sqrt(b * b - a * c) - b) / a;
    if (!(time < 1))
        return no_contact;
    return (contact){time,
                     ltl_point_scale(ltl_point_unit(ltl_point_along(from_centre, move, time)), -1)};
}

static contact sweep_against_sphere(const oriented_box *box, ltl_point move, ltl_point centre,
                                    double radius)
{
    ltl_point outwards = ltl_point_sub(box->centre, centre), corner = {0, 0, 0};
    for (int i = 0; i < 3; i++)
        corner = ltl_point_along(corner, box->half[i], 1);
    double room = radius - ltl_point_length(corner);
    if (room > 0 && ltl_point_length(outwards) < radius)
        return sweep_within(outwards, move, room);

    /* Its normals towards the box, and towards the line that the box moves along. */
    ltl_point to_line = ltl_point_cross(move, ltl_point_cross(outwards, move));
    return sweep(box, move,
                 &(solid){{centre}, {outwards, to_line}, .corner_count = 1, 2, .radius = radius});
}

contact sweep_against_shape(const oriented_box *box, ltl_point move, const ltl_shape *shape)
{
    ltl_point a = ltl_point_of(shape->a), b = ltl_point_of(shape->b), c = ltl_point_of(shape->c);
    if (shape->kind == LTL_SPHERE)
        return sweep_against_sphere(box, move, a, b.x);
    if (shape->kind == LTL_DISK) {
        ltl_point thickness = ltl_point_scale(ltl_point_unit(ltl_point_cross(b, c)), shape->offset);
        return sweep_against_box(box, move, &(oriented_box){a, {b, c, thickness}});
    }
    ltl_point ab = ltl_point_sub(b, a), bc = ltl_point_sub(c, b), ca = ltl_point_sub(a, c);
    return sweep(box, move,
                 &(solid){{a, b, c}, {ltl_point_cross(ab, bc)}, {ab, bc, ca}, 3, 1, 3, 0});
}
