#include "support/mock_window.h"

#include "spec/settings.h"

mock_window *mock_window_new(const char *scene, const char *methods, const char *settings_text)
{
    mock_window *self = g_new0(mock_window, 1);
    self->spec = experiment_new(&ltl_builtin);
    self->spec->threads = 1;
    self->out.quiet = true;
    MUST(experiment_add_scenes(self->spec, scene, NULL, "", &error));
    g_auto(GStrv) names = g_strsplit(methods, " ", -1), pairs = g_strsplit(settings_text, " ", -1);
    for (char **name = names; *name; name++)
        MUST(experiment_add_methods(self->spec, *name, NULL, "", &error));
    for (char **pair = pairs; *pair; pair++) {
        g_auto(GStrv) halves = g_strsplit(*pair, "=", 2);
        MUST(setting_named(halves[0])->set(self->spec, halves[1], &error));
    }
    MUST((self->loaded = loaded_scene_open(self->spec, entry_at(self->spec->scenes, 0), &error)));
    MUST((self->state =
              viewer_new((viewer_setup){self->loaded, .folder = "", .out = &self->out}, &error)));
    self->renderer = renderer_new(self->loaded, NULL, &self->interruption);
    return self;
}

void mock_window_free(mock_window *self)
{
    renderer_free(self->renderer);
    viewer_free(self->state);
    loaded_scene_free(self->loaded);
    experiment_free(self->spec);
    g_free(self);
}

const render_snapshot *settle(mock_window *self)
{
    viewer_tick(self->state, G_MAXINT64);
    renderer_apply(self->renderer, &self->state->request);
    while (renderer_has_work(self->renderer))
        renderer_step(self->renderer);
    viewer_receive(self->state, renderer_snapshot(self->renderer));
    ck_assert(viewer_is_settled(self->state));
    return self->state->snapshot;
}
