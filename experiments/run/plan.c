#include "run/plan.h"

#include <string.h>

#include "run/animation.h"
#include "run/probe.h"
#include "run/references.h"
#include "runner/shadow_ledger.h"
#include "spec/settings.h"
#include "store/cell_file.h"

enum { REFERENCE_LENGTH = 16 }; /* in budgets of one run */

enum { LEAST_FRAME_REFERENCE = 256 }; /* spp: a frame's own budget is small */

#define PROBE_SECONDS 0.01

/* One scene, while it is planned. */
typedef struct {
    const plan *work;
    int index;
    scene_plan *scene;
    loaded_scene *place;
} sketch;

static int frames_of(const plan *self)
{
    return MAX(self->source->frames, 1);
}

char *plan_key(const plan *self, int scene, int method, int frame)
{
    const scene_plan *planned = &self->scenes[scene];
    g_assert(planned->keys);
    return planned->pasts ? g_strconcat(planned->keys[method], "-", planned->pasts[frame], NULL)
                          : g_strdup(planned->keys[method]);
}

int plan_shard_of(const plan *self, int scene, int run, int shards)
{
    return (int)(((int64_t)scene * self->source->runs + run) % MAX(shards, 1));
}

bool plan_is_of_this_build(const plan *self)
{
    return strcmp(self->code, renderer_source_digest) == 0;
}

bool plan_has_own_reference(const plan *self, int method)
{
    const external_command *command = entry_at(self->source->methods, method)->command;
    return command && command->has_own_reference && !names_an_image(self->source->reference);
}

/* A method may carry anything from one frame to the next, so a cell depends on all earlier poses.
 */
static void name_poses(sketch draft)
{
    const experiment *source = draft.work->source;
    scene_plan *scene = draft.scene;
    gsize frames = (gsize)frames_of(draft.work);
    scene->poses = g_new0(char *, frames + 1);
    if (!source->is_sequence) {
        scene->poses[0] = g_strdup(scene->digest);
        return;
    }
    scene->pasts = g_new0(char *, frames + 1);
    for (int frame = 0; frame < source->frames; frame++) {
        scene->poses[frame] = animation_digest(draft.place, scene->digest, frame);
        scene->pasts[frame] =
            key_of("%s %s", frame ? scene->pasts[frame - 1] : "", scene->poses[frame]);
    }
}

/* The code decides the defaults, so a method's text is enough, and a later release can work out the
 * same names. A method that is given twice is rendered twice: that is how one tests the timing. */
static void name_methods(sketch draft, GHashTable *seen)
{
    const experiment *source = draft.work->source;
    draft.scene->keys = g_new0(char *, source->methods->len + 1);
    for (int m = 0; m < (int)source->methods->len; m++) {
        const entry *method = entry_at(source->methods, m);
        g_autofree char *identity = method_identity(draft.place, &method->instance, method->text);
        char *key = key_of("%s %s %s %d %a", draft.work->code, draft.scene->digest, identity,
                           source->spp, source->time);
        int repeats = GPOINTER_TO_INT(g_hash_table_lookup(seen, key));
        draft.scene->keys[m] = repeats ? key_of("%s %d", key, repeats) : g_strdup(key);
        g_hash_table_replace(seen, key, GINT_TO_POINTER(repeats + 1));
    }
}

static bool has_work_left(sketch draft, int method)
{
    const plan *work = draft.work;
    g_autofree char *key = plan_key(work, draft.index, method, frames_of(work) - 1);
    for (int run = 0; run < work->source->runs; run++) {
        g_autofree char *name = cell_name(key, run);
        if (plan_shard_of(work, draft.index, run, work->share.shards) == work->share.shard &&
            !store_has(work->kept, name))
            return true;
    }
    return false;
}

static bool try_methods(sketch draft, GError **error)
{
    const experiment *source = draft.work->source;
    scene_plan *scene = draft.scene;
    scene->pass_seconds = g_new0(double, source->methods->len);
    scene->prepare_seconds = g_new0(double, source->methods->len);
    double seconds = fmin(PROBE_SECONDS, 1.0 / source->methods->len / source->scenes->len);
    for (int m = 0; !draft.work->skips_trials && m < (int)source->methods->len; m++) {
        const entry *method = entry_at(source->methods, m);
        probed found = {0, 0};
        if (has_work_left(draft, m) &&
            !probe(draft.place, &method->instance, source->spp, seconds, &found, error))
            return ltl_fail_at(error, "%smethod '%s': ", method->place, method->text);
        scene->pass_seconds[m] = found.pass;
        scene->prepare_seconds[m] = found.preparing;
    }
    return true;
}

static void clear_reference(void *element)
{
    g_free(((planned_reference *)element)->identity);
}

/* A pose that lasts needs one reference. */
static void list_references(sketch draft)
{
    scene_plan *scene = draft.scene;
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (int frame = 0; frame < frames_of(draft.work); frame++)
        if (g_hash_table_add(seen, scene->poses[frame])) {
            planned_reference shared = {
                &scene->reference, frame,
                references_identity(draft.place, scene->poses[frame], &scene->reference.instance),
                scene->part_seconds};
            g_array_append_val(scene->references, shared);
        }
    for (int m = 0; m < (int)draft.work->source->methods->len; m++)
        if (plan_has_own_reference(draft.work, m)) {
            const entry *method = entry_at(draft.work->source->methods, m);
            planned_reference own = {
                method, 0, references_identity(draft.place, scene->digest, &method->instance),
                scene->pass_seconds[m] * scene->part_spp};
            g_array_append_val(scene->references, own);
        }
}

static bool is_at_hand(sketch draft, const char *identity, int part_spp)
{
    g_autofree char *key = references_key(identity, part_spp);
    bool has_all = true;
    for (int part = 0; has_all && part < LTL_REFERENCE_PARTS; part++)
        has_all = references_have(draft.work->kept, key, part);
    return has_all;
}

/* For a time budget: a power of two, and one that is already cached if that is near enough. */
static int part_spp_for_time(sketch draft, const char *identity, double pass_seconds)
{
    const experiment *source = draft.work->source;
    double passes = REFERENCE_LENGTH * source->time / pass_seconds / LTL_REFERENCE_PARTS;
    int spp = 1 << (int)CLAMP(round(log2(passes)), 0, 28);
    for (int near = 2 * spp; near >= MAX(spp / 2, 1); near /= 2)
        if (is_at_hand(draft, identity, near))
            return near;
    return spp;
}

static bool size_reference(sketch draft, GError **error)
{
    const experiment *source = draft.work->source;
    scene_plan *scene = draft.scene;
    g_autofree char *identity =
        references_identity(draft.place, scene->poses[0], &scene->reference.instance);
    int64_t total =
        source->reference_spp ? source->reference_spp : REFERENCE_LENGTH * (int64_t)source->spp;
    int spp = (int)MIN((total + LTL_REFERENCE_PARTS - 1) / LTL_REFERENCE_PARTS, LTL_MOST_SPP);
    if (!total) {
        scene->pace_key = key_of("%s %a %d", identity, source->time, source->is_sequence);
        spp = store_pace(draft.work->kept, scene->pace_key);
    }
    probed found = {0, 0};
    bool needs_probe = !spp || source->is_sequence || !is_at_hand(draft, identity, spp);
    if (needs_probe && (!draft.work->skips_trials || !spp) &&
        !probe(draft.place, &scene->reference.instance, spp ? spp : 64,
               spp ? PROBE_SECONDS : 5 * PROBE_SECONDS, &found, error))
        return ltl_fail_at(error, "reference '%s': ", scene->reference.text);
    scene->part_spp = spp ? spp : part_spp_for_time(draft, identity, found.pass);
    if (source->is_sequence && !source->reference_spp)
        scene->part_spp = MAX(scene->part_spp, LEAST_FRAME_REFERENCE / LTL_REFERENCE_PARTS);
    scene->part_seconds = found.preparing + found.pass * scene->part_spp;
    return true;
}

static bool plan_reference(sketch draft, GError **error)
{
    const experiment *source = draft.work->source;
    entry *reference = &draft.scene->reference;
    *reference =
        (entry){(char *)experiment_reference(source, draft.place->scene), .label = "the reference"};
    draft.scene->references = g_array_new(FALSE, FALSE, sizeof(planned_reference));
    g_array_set_clear_func(draft.scene->references, clear_reference);
    if (names_an_image(reference->text)) {
        g_autoptr(ltl_image) image = references_read_image(source->reference, draft.place, error);
        return image != NULL;
    }
    if (!ltl_instance_parse(&reference->instance, source->registry, LTL_INTEGRATOR, reference->text,
                            error) ||
        !size_reference(draft, error))
        return false;
    list_references(draft);
    return true;
}

/* The digest is taken before a sequence poses it. */
static loaded_scene *load(const plan *self, int index, char **digest, GError **error)
{
    const entry *name = entry_at(self->source->scenes, index);
    g_autoptr(loaded_scene) place = loaded_scene_open(self->source, name, error);
    if (!place)
        return NULL;
    *digest = ltl_scene_digest(place->scene);
    if (self->source->is_sequence && !animation_start(place, self->source->frames, error)) {
        g_prefix_error(error, "%s: ", name->label);
        return NULL;
    }
    return g_steal_pointer(&place);
}

loaded_scene *plan_load_scene(plan *self, int scene, GError **error)
{
    const entry *name = entry_at(self->source->scenes, scene);
    if (self->loaded && self->loaded->name == name)
        return self->loaded;
    g_clear_pointer(&self->loaded, loaded_scene_free);
    g_autofree char *digest = NULL;
    g_autoptr(loaded_scene) place = load(self, scene, &digest, error);
    if (place && strcmp(digest, self->scenes[scene].digest) != 0)
        ltl_set_error(error, "%s changed while the experiment ran", name->text);
    else
        self->loaded = g_steal_pointer(&place);
    return self->loaded;
}

/* The first scene stays loaded. */
static bool plan_scene(plan *self, int index, GHashTable *seen, console *out, GError **error)
{
    scene_plan *scene = &self->scenes[index];
    g_autoptr(loaded_scene) place = load(self, index, &scene->digest, error);
    if (!place)
        return false;
    console_notices(out, place->name->label, place->scene);
    scene->region = place->job.region;
    self->threads = place->job.threads;
    sketch draft = {self, index, scene, place};
    name_poses(draft);
    name_methods(draft, seen);
    if (!try_methods(draft, error) || !plan_reference(draft, error))
        return false;
    if (index == 0)
        self->loaded = g_steal_pointer(&place);
    return true;
}

static void add_line(GString *text, const char *line)
{
    g_string_append_printf(text, "%s\n", line ? line : "");
}

static char *digest_of(const plan *self)
{
    const experiment *source = self->source;
    g_autofree char *metric = setting_named("metric")->get(source), *image = NULL;
    g_autoptr(GString) text = g_string_new(metric);
    g_string_append_printf(text, " %d %d\n", source->runs, source->reference_spp);
    for (int s = 0; s < (int)source->scenes->len; s++) {
        const scene_plan *scene = &self->scenes[s];
        add_line(text, entry_at(source->scenes, s)->label);
        for (int m = 0; m < (int)source->methods->len; m++) {
            g_autofree char *key = plan_key(self, s, m, frames_of(self) - 1);
            add_line(text, entry_at(source->methods, m)->label);
            add_line(text, key);
        }
        add_line(text, scene->reference.instance.module ? scene->reference.text : NULL);
    }
    for (int m = 0; m < (int)source->methods->len; m++)
        add_line(text, plan_has_own_reference(self, m) ? "own" : NULL);
    for (int i = 0; i < plugin_count(source->plugins); i++)
        add_line(text, plugin_at(source->plugins, i)->digest);
    gsize size = 0;
    if (names_an_image(source->reference) &&
        g_file_get_contents(source->reference, &image, &size, NULL))
        g_string_append_len(text, image, (gssize)size);
    return g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)text->str, text->len);
}

static char *kinship_of(const experiment *source)
{
    static const char *const names[] = {"spp",    "time",       "size",   "longest-side",
                                        "seed",   "bounces",    "region", "environment",
                                        "camera", "camera-path"};
    g_autoptr(GString) text = g_string_new(source->is_sequence ? "sequence\n" : "");
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *value = setting_named(names[i])->get(source);
        add_line(text, value);
    }
    for (int s = 0; s < (int)source->scenes->len; s++) {
        const char *label = entry_at(source->scenes, s)->label;
        g_string_append_printf(text, "%.*s\n", (int)strcspn(label, ":"), label);
    }
    for (int m = 0; m < (int)source->methods->len; m++)
        add_line(text, entry_at(source->methods, m)->instance.module->name);
    return key_of("%s", text->str);
}

plan *plan_new(plan blank, console *out, GError **error)
{
    const experiment *source = blank.source;
    if (!experiment_check_labels(source, error))
        return NULL;
    g_autoptr(plan) self = g_memdup2(&blank, sizeof blank);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    self->scenes = g_new0(scene_plan, source->scenes->len);
    for (int s = 0; s < (int)source->scenes->len; s++)
        if (!plan_scene(self, s, seen, out, error))
            return NULL;
    self->digest = digest_of(self);
    self->kinship = kinship_of(source);
    return g_steal_pointer(&self);
}

void plan_free(plan *self)
{
    if (!self)
        return;
    for (scene_plan *scene = self->scenes; scene < self->scenes + self->source->scenes->len;
         scene++) {
        g_free(scene->digest);
        g_strfreev(scene->poses);
        g_strfreev(scene->pasts);
        g_strfreev(scene->keys);
        g_free(scene->pass_seconds);
        g_free(scene->prepare_seconds);
        ltl_instance_clear(&scene->reference.instance);
        g_free(scene->pace_key);
        g_clear_pointer(&scene->references, g_array_unref);
    }
    loaded_scene_free(self->loaded);
    g_free(self->scenes);
    g_free(self->digest);
    g_free(self->kinship);
    g_free(self);
}

bool plan_settle(plan *self, GError **error)
{
    for (scene_plan *scene = self->scenes; scene < self->scenes + self->source->scenes->len;
         scene++)
        if (scene->pace_key &&
            !store_settle_pace(self->kept, scene->pace_key, &scene->part_spp, error))
            return false;
    return true;
}

double plan_run_seconds(const plan *self, int scene, int method)
{
    const experiment *source = self->source;
    double pass = self->scenes[scene].pass_seconds[method];
    bool starts_afresh = ltl_method_needs_whole_set(&entry_at(source->methods, method)->instance);
    double survey = shadow_ledger_cost(&entry_at(source->methods, method)->instance, source->spp);
    double preparing = self->scenes[scene].prepare_seconds[method];
    return source->time > 0 ? fmax(source->time, preparing + pass)
                            : preparing + pass * (survey + source->spp * (starts_afresh ? 2.0 : 1));
}
