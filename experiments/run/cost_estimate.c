#include "run/cost_estimate.h"

#include <stdio.h>

#include "core/text.h"
#include "results/manifest.h"
#include "run/tasks.h"

/* Seconds and bytes are of the work that is left. */
typedef struct {
    int64_t all, done;
    double seconds, bytes;
} workload;

typedef struct {
    workload cells, parts;
    bool *lacks_reference; /* by scene */
} totals;

static bool add_task(const plan *work, task item, void *data, GError **error)
{
    totals *sum = data;
    workload *load = item.reference ? &sum->parts : &sum->cells;
    load->all++;
    if (task_is_done(work, item)) {
        load->done++;
        return true;
    }
    load->seconds += task_seconds(work, item);
    load->bytes += task_bytes(work, item);
    sum->lacks_reference[item.scene] |= item.reference != NULL;
    return true;
}

/* The caller frees `lacks_reference`. */
static totals add_up(const plan *work)
{
    totals sum = {.lacks_reference = g_new0(bool, work->source->scenes->len)};
    tasks_visit(work, ALL_TASKS, add_task, &sum, NULL);
    return sum;
}

static const char *plural(int64_t count)
{
    return count == 1 ? "" : "s";
}

static void announce_scene(const plan *work, int index, bool is_cached, console *out)
{
    const experiment *source = work->source;
    const scene_plan *scene = &work->scenes[index];
    int methods = (int)source->methods->len;
    g_autofree char *frames =
        source->frames ? g_strdup_printf("%d frames of ", source->frames) : g_strdup("");
    g_autofree char *budget =
        source->time > 0
            ? g_strdup_printf("%s%g s", frames, source->time)
            : g_strdup_printf("%s%d spp", source->frames ? frames : "up to ", source->spp);
    g_autofree char *length =
        g_strdup_printf(" at %lld spp%s", (long long)scene->part_spp * LTL_REFERENCE_PARTS,
                        is_cached ? " (cached)" : "");
    console_say(out, "%s, %dx%d: %d method%s x %d run%s of %s, against %s%s",
                entry_at(source->scenes, index)->label, scene->region.width, scene->region.height,
                methods, plural(methods), source->runs, plural(source->runs), budget,
                scene->reference.text, scene->part_spp ? length : "");
}

void forecast_announce(const plan *work, int ranks, console *out)
{
    totals sum = add_up(work);
    bool has_all_parts = !work->share.shards && !work->share.skips_references;
    for (int s = 0; s < (int)work->source->scenes->len; s++)
        announce_scene(work, s, has_all_parts && !sum.lacks_reference[s], out);
    g_free(sum.lacks_reference);
    if (work->share.shards)
        console_say(out, "Shard %d/%d has %lld cell%s and %lld part%s of references.",
                    work->share.shard + 1, work->share.shards, (long long)sum.cells.all,
                    plural(sum.cells.all), (long long)sum.parts.all, plural(sum.parts.all));
    if (sum.cells.done)
        console_say(out, "%lld of %lld cells are stored already.", (long long)sum.cells.done,
                    (long long)sum.cells.all);
    double seconds = (sum.cells.seconds + sum.parts.seconds) / ranks;
    g_autofree char *duration = duration_text(seconds),
                    *each = ranks > 1 ? g_strdup_printf("%d ranks of ", ranks) : g_strdup("");
    if (sum.cells.done < sum.cells.all || sum.parts.done < sum.parts.all)
        console_say(out, "This will take about %s on %s%d thread%s.", duration, each, work->threads,
                    plural(work->threads));
    console_start_bar(out, seconds);
}

static json_t *describe(const plan *work, task item)
{
    const experiment *source = work->source;
    const entry *method =
        item.reference ? item.reference->method : entry_at(source->methods, item.method);
    bool is_done = task_is_done(work, item);
    return json_pack(
        "{s:s, s:o, s:o, s:i, s:i, s:b, s:f, s:I}", "kind", item.reference ? "reference" : "cell",
        "scene", json_text(entry_at(source->scenes, item.scene)->label), "method",
        json_text(item.reference ? method->text : method->label), "frame", item.frame, "run",
        item.run, "stored", is_done, "seconds", is_done ? 0 : task_seconds(work, item), "bytes",
        (json_int_t)(is_done ? 0 : task_bytes(work, item)));
}

static bool add_object(const plan *work, task item, void *list, GError **error)
{
    return json_array_append_new(list, describe(work, item)) == 0;
}

static bool print_line(const plan *work, task item, void *unused, GError **error)
{
    json_auto_t *row = describe(work, item);
    g_autofree char *size = g_format_size((guint64)task_bytes(work, item));
    printf("%s  %s  ", text_in(row, "scene"), text_in(row, "method"));
    if (work->source->is_sequence)
        printf("frame %d  ", item.frame);
    printf("%s %d  ", item.reference ? "reference part" : "run", item.run);
    if (task_is_done(work, item))
        return puts("stored") >= 0;
    return printf("%s s  %s\n", ltl_number(task_seconds(work, item), 2).text, size) >= 0;
}

void forecast_print(const plan *work, bool as_json)
{
    totals sum = add_up(work);
    g_free(sum.lacks_reference);
    double seconds = sum.cells.seconds + sum.parts.seconds;
    if (as_json) {
        json_t *list = json_array();
        tasks_visit(work, ALL_TASKS, add_object, list, NULL);
        g_autofree char *text =
            json_take_as_text(json_pack("{s:f, s:i, s:I, s:I, s:o}", "seconds", seconds, "threads",
                                        work->threads, "bytes", (json_int_t)sum.cells.bytes,
                                        "cache_bytes", (json_int_t)sum.parts.bytes, "cells", list));
        fputs(text, stdout);
        return;
    }
    tasks_visit(work, ALL_TASKS, print_line, NULL, NULL);
    g_autofree char *duration = duration_text(seconds),
                    *in_folder = g_format_size((guint64)sum.cells.bytes),
                    *in_cache = g_format_size((guint64)sum.parts.bytes);
    printf("Left to do: %lld of %lld cells, and %lld of %lld parts of references.\n"
           "That takes about %s on %d thread%s, %s of cells in the folder, and %s in the cache.\n",
           (long long)(sum.cells.all - sum.cells.done), (long long)sum.cells.all,
           (long long)(sum.parts.all - sum.parts.done), (long long)sum.parts.all, duration,
           work->threads, plural(work->threads), in_folder, in_cache);
}
