#include "run/cost_estimate.h"

#include <stdio.h>

#include <sys/statvfs.h>

#include "core/text.h"
#include "measure/reference.h"
#include "run/earlier_run.h"
#include "support/json.h"

static const task_filter listed_tasks = {REFERENCE_TASK | CELL_TASK, -1, 0};

/* Seconds and bytes are of the work that is left. */
typedef struct {
    int64_t all, done, begun;
    double seconds, bytes;
} workload;

typedef struct {
    workload cells, parts;
    bool *lacks_reference; /* by scene */
} totals;

static bool add_task(const experiment_plan *plan, task item, void *data, GError **error)
{
    totals *sum = data;
    workload *load = item.kind == REFERENCE_TASK ? &sum->parts : &sum->cells;
    load->all++;
    if (task_is_done(plan, item)) {
        load->done++;
        return true;
    }
    load->begun += item.kind == CELL_TASK && earlier_run_expected(plan, item, NULL).passes > 0;
    load->seconds += task_seconds(plan, item);
    load->bytes += task_bytes(plan, item);
    sum->lacks_reference[item.scene] |= item.kind == REFERENCE_TASK;
    return true;
}

/* The caller frees `lacks_reference`. */
static totals add_up(const experiment_plan *plan)
{
    totals sum = {.lacks_reference = g_new0(bool, plan->spec->scenes->len)};
    tasks_visit(plan, listed_tasks, add_task, &sum, NULL);
    return sum;
}

/* Of the nearest folder that exists. */
static double free_bytes(const char *path)
{
    struct statvfs disk;
    if (statvfs(path, &disk) == 0)
        return (double)disk.f_bavail * (double)disk.f_frsize;
    g_autofree char *parent = g_path_get_dirname(path);
    return strcmp(parent, path) != 0 ? free_bytes(parent) : (double)INFINITY;
}

/* Each picture of the results takes at most this many bytes for a float, as EXR and PNG. */
static double image_bytes(const experiment_plan *plan)
{
    enum { EXR_AND_PNG = 5 };
    double floats = 0;
    for (int s = 0; s < (int)plan->spec->scenes->len && !is_partial(plan->share); s++)
        floats += (double)plan_image_length(plan, s);
    return EXR_AND_PNG * floats * experiment_frames(plan->spec) * (plan->spec->methods->len + 1);
}

bool cost_check_disk(const experiment_plan *plan, GError **error)
{
    totals sum = add_up(plan);
    g_free(sum.lacks_reference);
    double in_folder = free_bytes(plan->store->path);
    if (plan->store->is_fresh)
        in_folder += store_unused(plan->store, NULL, false);

    /* The folder keeps the reference's parts too, so a cache that is full elsewhere does no harm.
     */
    double needed = sum.cells.bytes + sum.parts.bytes + image_bytes(plan);
    g_autofree char *wanted = g_format_size((guint64)fmin(needed, 1e19)),
                    *left = g_format_size((guint64)fmin(in_folder, 1e19));
    return needed <= in_folder ||
           ltl_fail(error,
                    "this needs %s of disk, and %s has only %s free; choose another folder "
                    "with -o, or fewer pixels, runs or methods",
                    wanted, plan->store->path, left);
}

static const char *plural(int64_t count)
{
    return count == 1 ? "" : "s";
}

static void announce_scene(const experiment_plan *plan, int index, bool is_cached, console *out)
{
    const experiment spec = experiment_for_scene(plan->spec, index);
    const scene_plan *scene = &plan->scenes[index];
    int methods = (int)spec.methods->len;
    g_autofree char *frames =
        spec.frames ? g_strdup_printf("%d frames of ", spec.frames) : g_strdup("");
    g_autofree char *budget =
        g_strdup_printf("%s%.10g %s", spec.frames || !spec.spp || spec.test ? frames : "up to ",
                        spec.spp ? spec.spp : spec.limit, spec.budget->unit);
    g_autofree char *length =
        g_strdup_printf(" at %lld spp%s", (long long)scene->part_spp * LTL_REFERENCE_PARTS,
                        is_cached ? " (cached)" : "");
    console_say(out, "%s, %dx%d: %d method%s x %d run%s of %s%s%s%s",
                entry_at(spec.scenes, index)->label, scene->region.width, scene->region.height,
                methods, plural(methods), spec.runs, plural(spec.runs), budget,
                spec.test ? "" : ", against ", spec.test ? "" : scene->reference.text,
                scene->part_spp ? length : "");
}

void cost_announce(const experiment_plan *plan, int ranks, console *out)
{
    totals sum = add_up(plan);
    bool has_all_parts = !plan->share.shards && !plan->share.skips_references;
    for (int s = 0; s < (int)plan->spec->scenes->len; s++)
        announce_scene(plan, s, has_all_parts && !sum.lacks_reference[s], out);
    g_free(sum.lacks_reference);
    if (plan->share.shards)
        console_say(out, "Shard %d/%d has %lld cell%s and %lld part%s of references.",
                    plan->share.shard + 1, plan->share.shards, (long long)sum.cells.all,
                    plural(sum.cells.all), (long long)sum.parts.all, plural(sum.parts.all));
    if (sum.cells.done)
        console_say(out, "%lld of %lld cells are stored already.", (long long)sum.cells.done,
                    (long long)sum.cells.all);
    if (sum.cells.begun)
        console_say(out, "%lld of %lld cells were begun under another budget.",
                    (long long)sum.cells.begun, (long long)sum.cells.all);
    double seconds = (sum.cells.seconds + sum.parts.seconds) / ranks;
    g_autofree char *duration = duration_text(seconds),
                    *each = ranks > 1 ? g_strdup_printf("%d ranks of ", ranks) : g_strdup("");
    g_autofree char *size =
        g_format_size((guint64)(sum.cells.bytes + sum.parts.bytes + image_bytes(plan)));
    if (sum.cells.done < sum.cells.all || sum.parts.done < sum.parts.all)
        console_say(out, "This will take about %s on %s%d thread%s, and %s of disk.", duration,
                    each, plan->threads, plural(plan->threads), size);
    console_start_bar(out, seconds);
}

void cost_start_bar(const experiment_plan *plan, int ranks, console *out)
{
    totals sum = add_up(plan);
    g_free(sum.lacks_reference);
    console_start_bar(out, (sum.cells.seconds + sum.parts.seconds) / ranks);
}

static json_t *describe(const experiment_plan *plan, task item)
{
    const experiment *spec = plan->spec;
    bool is_part = item.kind == REFERENCE_TASK;
    const entry *method = is_part ? plan_reference_at(&plan->scenes[item.scene], item.index)->method
                                  : entry_at(spec->methods, item.method);
    bool is_done = task_is_done(plan, item);
    return json_pack("{s:s, s:o, s:o, s:i, s:i, s:b, s:f, s:I}", "kind",
                     is_part ? "reference" : "cell", "scene",
                     json_text(entry_at(spec->scenes, item.scene)->label), "method",
                     json_text(is_part ? method->text : method->label), "frame", item.frame, "run",
                     item.run, "stored", is_done, "seconds", is_done ? 0 : task_seconds(plan, item),
                     "bytes", (json_int_t)(is_done ? 0 : task_bytes(plan, item)));
}

static bool add_object(const experiment_plan *plan, task item, void *list, GError **error)
{
    return json_array_append_new(list, describe(plan, item)) == 0;
}

static bool print_line(const experiment_plan *plan, task item, void *unused, GError **error)
{
    json_auto_t *row = describe(plan, item);
    g_autofree char *size = g_format_size((guint64)task_bytes(plan, item));
    printf("%s  %s  ", text_in(row, "scene"), text_in(row, "method"));
    if (plan->spec->is_sequence)
        printf("frame %d  ", item.frame);
    printf("%s %d  ", item.kind == REFERENCE_TASK ? "reference part" : "run", item.run);
    if (task_is_done(plan, item))
        return puts("stored") >= 0;
    return printf("%s s  %s\n", ltl_number(task_seconds(plan, item), 2).text, size) >= 0;
}

void cost_print(const experiment_plan *plan, bool as_json)
{
    totals sum = add_up(plan);
    g_free(sum.lacks_reference);
    double seconds = sum.cells.seconds + sum.parts.seconds;
    if (as_json) {
        json_t *list = json_array();
        tasks_visit(plan, listed_tasks, add_object, list, NULL);
        g_autofree char *text =
            json_take_as_text(json_pack("{s:f, s:i, s:I, s:I, s:o}", "seconds", seconds, "threads",
                                        plan->threads, "bytes", (json_int_t)sum.cells.bytes,
                                        "cache_bytes", (json_int_t)sum.parts.bytes, "cells", list));
        fputs(text, stdout);
        return;
    }
    tasks_visit(plan, listed_tasks, print_line, NULL, NULL);
    g_autofree char *duration = duration_text(seconds),
                    *in_folder = g_format_size((guint64)sum.cells.bytes),
                    *in_cache = g_format_size((guint64)sum.parts.bytes);
    printf("Left to do: %lld of %lld cells, and %lld of %lld parts of references.\n"
           "That takes about %s on %d thread%s, %s of cells in the folder, and %s in the cache.\n",
           (long long)(sum.cells.all - sum.cells.done), (long long)sum.cells.all,
           (long long)(sum.parts.all - sum.parts.done), (long long)sum.parts.all, duration,
           plan->threads, plural(plan->threads), in_folder, in_cache);
}
