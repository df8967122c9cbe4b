#include "viewer/window/widgets.h"

#include "viewer/progressive/path_segments.h"

static ltl_vec2 on_screen(ltl_vec2 position, const layout *areas)
{
    return (ltl_vec2){(float)(areas->picture.x + areas->zoom * (double)position.x),
                      (float)(areas->picture.y + areas->zoom * (double)position.y)};
}

static void draw_dot(cairo_t *cr, ltl_vec2 at, double radius)
{
    cairo_arc(cr, at.x, at.y, radius, 0, 2 * G_PI);
    cairo_fill(cr);
}

/* A dark edge keeps a line plain on any picture. */
static void stroke_with_edge(cairo_t *cr, int colour, double width, double opacity)
{
    set_colour(cr, COLOUR_BACKGROUND, 0.45 * opacity);
    cairo_set_line_width(cr, width + 2);
    cairo_stroke_preserve(cr);
    set_colour(cr, colour, opacity);
    cairo_set_line_width(cr, width);
    cairo_stroke(cr);
}

static void draw_segment(cairo_t *cr, path_segment line, const ltl_camera *camera,
                         const layout *areas)
{
    static const double dashes[] = {4, 4};
    projected_segment seen = project_segment(line, camera);
    if (!seen.shows)
        return;
    ltl_vec2 from = on_screen(seen.from, areas), to = on_screen(seen.to, areas);
    cairo_set_dash(cr, dashes, line.kind == RAY_THAT_ESCAPES ? 2 : 0, 0);
    cairo_move_to(cr, from.x, from.y);
    cairo_line_to(cr, to.x, to.y);
    if (line.kind == RAY_TO_A_LIGHT)
        stroke_with_edge(cr, COLOUR_LIGHT, 1, 0.55);
    else
        stroke_with_edge(cr, COLOUR_TEXT, 1.2, line.kind == RAY_THAT_HITS ? 0.95 : 0.6);
    if (line.kind == RAY_THAT_HITS && seen.shows_its_end)
        draw_dot(cr, to, 2.5);
}

static void draw_marker(cairo_t *cr, picked_pixel pixel, const layout *areas)
{
    ltl_vec2 at = on_screen((ltl_vec2){(float)pixel.x + 0.5f, (float)pixel.y + 0.5f}, areas);
    cairo_set_dash(cr, NULL, 0, 0);
    cairo_arc(cr, at.x, at.y, 6 + areas->zoom * 0.7, 0, 2 * G_PI);
    stroke_with_edge(cr, side_colour(pixel.side), 2.5, 1);
}

void draw_path_overlay(cairo_t *cr, const viewer *state, const layout *areas)
{
    rectangle area = areas->picture;
    cairo_save(cr);
    cairo_rectangle(cr, area.x, area.y, area.width, area.height);
    cairo_clip(cr);
    for (guint i = state->segments ? state->segments->len : 0; i-- > 0;)
        draw_segment(cr, g_array_index(state->segments, path_segment, i),
                     &state->snapshot->request.camera, areas);
    if (state->request.pixel.is_picked)
        draw_marker(cr, state->request.pixel, areas);
    cairo_restore(cr);
}
