#include "viewer/viewer.h"

#include "viewer/saving.h"
#include "viewer/variations.h"

/* Microseconds. A recorded walk has a frame for each tenth of a second in which the camera moves.
 */
enum { REST_BEFORE_RENDERING = 120000, MESSAGE_TIME = 6000000, FRAME_TIME = 100000 };

/* The choice that `converge` would make for the methods now shown. */
static const char *reference_for(const viewer *self)
{
    g_autoptr(experiment) shown = experiment_new(self->source->registry);
    if (!self->setup.given) {
        g_free(shown->reference);
        shown->reference = g_strdup(self->source->reference);
    }
    for (int s = 0; s < order_sides(&self->wish); s++)
        experiment_add_methods(shown, self->wish.methods[s], NULL, "", NULL);
    return g_intern_string(experiment_reference(shown, &self->scene));
}

static void start_again(viewer *self)
{
    self->wish.is_paused = false;
    self->wish.serial++;
}

static void methods_have_changed(viewer *self)
{
    self->wish.reference = reference_for(self);
    self->active = MIN(self->active, order_sides(&self->wish) - 1);
    self->wish.pixel.side = self->active;
    g_clear_pointer(&self->trails, g_array_unref);
    start_again(self);
}

static const ltl_metric *metric_numbered(const viewer *self, int number)
{
    return (const ltl_metric *)ltl_registry_find(self->source->registry, LTL_METRIC,
                                                 metric_names[number], NULL);
}

viewer *viewer_new(viewer_setup setup, GError **error)
{
    const experiment *source = setup.place->source;
    const ltl_stage *stage =
        loaded_scene_stage(setup.place, &entry_at(source->methods, 0)->instance, error);
    if (!stage)
        return NULL;
    viewer *self = g_new(viewer, 1);
    *self = (viewer){setup, source, *setup.place->scene, .split = 0.5};
    self->controls = steering_in(&self->scene, stage);
    self->wish.depth = self->controls.depth;
    self->wish.metric = metric_numbered(self, source->metric);
    self->wish.rule = source->spp ? EQUAL_SAMPLES : EQUAL_TIME;
    for (int s = 0; s < MIN((int)source->methods->len, MOST_SIDES); s++) {
        self->wish.methods[s] = g_intern_string(entry_at(source->methods, s)->text);
        self->active = self->listed = s;
    }
    viewer_go_home(self);
    methods_have_changed(self);
    return self;
}

void viewer_free(viewer *self)
{
    if (!self)
        return;
    steering_clear(&self->controls);
    g_clear_pointer(&self->walk, g_array_unref);
    g_clear_pointer(&self->trails, g_array_unref);
    bulletin_free(self->news);
    g_free(self->message);
    g_free(self);
}

void viewer_say(viewer *self, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_free(self->message);
    self->message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    self->message_until = g_get_monotonic_time() + MESSAGE_TIME;
}

void viewer_receive(viewer *self, bulletin *news)
{
    bulletin_free(self->news);
    self->news = news;
    if (news->trails && news->wish.serial == self->wish.serial) {
        g_clear_pointer(&self->trails, g_array_unref);
        self->trails = g_array_ref(news->trails);
        self->trails_are_borrowed = news->trails_are_borrowed;
    }
}

bool viewer_is_settled(const viewer *self)
{
    return self->news && self->news->is_final && self->news->wish.serial == self->wish.serial;
}

static bool are_alike(ltl_point a, ltl_point b, double tolerance)
{
    return ltl_point_length(ltl_point_sub(a, b)) <= tolerance;
}

/* Whether the rig is where the order has the camera, but for rounding. */
static bool is_in_place(const viewer *self, ltl_aim aim)
{
    const rig *camera = &self->controls.camera, *start = &self->controls.start;
    if (self->wish.pose == 0)
        return are_alike(camera->eye, start->eye, 0) &&
               are_alike(rig_forwards(camera), rig_forwards(start), 1e-12);
    return are_alike(aim.eye, self->wish.aim.eye, 0) &&
           are_alike(aim.target, self->wish.aim.target, 0);
}

void viewer_follow_camera(viewer *self, gint64 now)
{
    double degrees = self->source->camera.degrees;
    ltl_aim aim = rig_aim(&self->controls.camera, &self->scene, degrees);
    if (is_in_place(self, aim))
        return;
    self->wish.pose = ++self->poses;
    self->wish.aim = aim;
    self->wish.camera = aimed_camera(&self->scene, aim, degrees);
    self->wish.is_moving = true;
    self->wish.is_walking = self->controls.is_walking;
    self->wish.pixel.is_picked = false;
    self->moved_at = now;
    start_again(self);
    if (self->walk && now >= self->recorded_at + FRAME_TIME) {
        self->recorded_at = now;
        record_frame(self);
    }
}

gint64 viewer_tick(viewer *self, gint64 now)
{
    gint64 at_rest = self->moved_at + REST_BEFORE_RENDERING;
    if (self->wish.is_moving && now >= at_rest) {
        self->wish.is_moving = false;
        self->wish.serial++;
        if (self->walk)
            record_frame(self);
    }
    if (self->message && now >= self->message_until)
        g_clear_pointer(&self->message, g_free);
    return MIN(self->wish.is_moving ? at_rest : G_MAXINT64,
               self->message ? self->message_until : G_MAXINT64);
}

void viewer_go_home(viewer *self)
{
    self->controls.camera = self->controls.start;
    self->wish.pixel.is_picked &= self->wish.pose == 0;
    self->wish.pose = 0;
    self->wish.aim = self->source->camera;
    self->wish.camera = self->scene.camera;
    start_again(self);
    if (self->walk)
        record_frame(self);
}

static void show_method(viewer *self, const char *method)
{
    self->wish.methods[self->active] = method;
    viewer_say(self, "%s", method); /* the panel follows only when the renderer does */
    methods_have_changed(self);
}

void viewer_vary(viewer *self, const char *key, int step)
{
    g_autoptr(GError) problem = NULL;
    const char *method = method_varied(self->source->registry, self->wish.methods[self->active],
                                       key, step, &problem);
    if (method)
        show_method(self, method);
    else
        viewer_say(self, "%s", problem->message);
}

void viewer_take_listed(viewer *self, int step)
{
    int count = (int)self->source->methods->len;
    self->listed = (self->listed + count + step) % count;
    show_method(self, g_intern_string(entry_at(self->source->methods, self->listed)->text));
    viewer_say(self, "%d of %d: %s", self->listed + 1, count, self->wish.methods[self->active]);
}

void viewer_toggle_split(viewer *self)
{
    const char **methods = self->wish.methods;
    if (methods[1]) {
        self->hidden_method = methods[!self->active];
        methods[0] = methods[self->active];
        methods[1] = NULL;
    } else {
        methods[1] = self->hidden_method ? self->hidden_method : methods[0];
        self->active = 1;
        viewer_say(self, "Keys now change the right side; Tab goes to the other");
    }
    methods_have_changed(self);
}

void viewer_toggle_rule(viewer *self)
{
    if (order_sides(&self->wish) == 1) {
        viewer_say(self, "That needs two methods; X splits the picture");
        return;
    }
    self->wish.rule = self->wish.rule == EQUAL_TIME ? EQUAL_SAMPLES : EQUAL_TIME;
    start_again(self);
}

void viewer_toggle_pause(viewer *self)
{
    self->wish.is_paused = !self->wish.is_paused;
    self->wish.serial++;
}

void viewer_cycle_view(viewer *self, int step)
{
    self->wish.view = (view_kind)(((int)self->wish.view + VIEW_COUNT + step) % VIEW_COUNT);
    self->wish.serial++;
}

void viewer_cycle_metric(viewer *self)
{
    bool is_relative = self->wish.metric == metric_numbered(self, METRIC_RELMSE);
    self->wish.metric = metric_numbered(self, is_relative ? METRIC_MSE : METRIC_RELMSE);
    self->wish.serial++;
}

void viewer_pick(viewer *self, picked_pixel pixel)
{
    self->wish.pixel = pixel;
    self->active = pixel.is_picked ? pixel.side : self->active;
    g_clear_pointer(&self->trails, g_array_unref);
    self->wish.serial++;
}
