#include "cli/commands.h"

#include <stdio.h>
#include <string.h>

#include "core/file.h"
#include "core/text.h"
#include "report/comparison.h"
#include "report/summary.h"
#include "runner/manifest.h"
#include "runner/settings.h"

static GPtrArray *new_table(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
}

static void print_table(const GPtrArray *rows)
{
    g_autoptr(GString) text = g_string_new(NULL);
    append_columns(text, rows);
    fputs(text->str, stdout);
}

static char **cells_of(json_t *object, bool is_heading)
{
    GPtrArray *cells = g_ptr_array_new();
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (object, key, value)
        g_ptr_array_add(cells, g_strdup(is_heading              ? key
                                        : json_is_string(value) ? json_string_value(value)
                                        : json_is_null(value)
                                            ? "inf"
                                            : ltl_number(json_number_value(value), 5).text));
    g_ptr_array_add(cells, NULL);
    return (char **)g_ptr_array_free(cells, FALSE);
}

static void print_metrics(const json_t *objects)
{
    g_autoptr(GPtrArray) rows = new_table();
    g_ptr_array_add(rows, cells_of(json_array_get(objects, 0), true));
    for (size_t i = 0; i < json_array_size(objects); i++)
        g_ptr_array_add(rows, cells_of(json_array_get(objects, i), false));
    print_table(rows);
}

static void print_splits(const ltl_split *splits, int count)
{
    printf("\nIf these %d images are independent runs of one method (95%% intervals):\n", count);
    g_autoptr(GPtrArray) rows = new_table();
    g_ptr_array_add(rows, g_strsplit("metric,error,variance,bias²", ",", -1));
    for (int m = 0; m < METRIC_COUNT; m++) {
        char *cells[] = {
            g_strdup(metric_names[m]),
            interval_text("", splits[m].error, 3, caution_of(&splits[m])[0] ? " *" : ""),
            g_strdup(ltl_number(splits[m].variance, 3).text),
            interval_text("", splits[m].bias2, 2, ""), NULL};
        g_ptr_array_add(rows, g_memdup2(cells, sizeof cells));
    }
    print_table(rows);
    for (int m = 0; m < METRIC_COUNT; m++)
        if (caution_of(&splits[m])[0])
            printf("* Most of %s is in %s, so do not trust its intervals. Use more images, or a "
                   "--region.\n",
                   metric_names[m], caution_of(&splits[m]));
    puts("Any noise in the reference counts as bias².");
}

static void print_objects(json_t *objects, const ltl_split *splits)
{
    json_auto_t *all = json_object();
    for (int m = 0; splits && m < METRIC_COUNT; m++) {
        json_t *split = json_pack("{s:o, s:s}", "variance", json_number(splits[m].variance),
                                  "caution", caution_of(&splits[m]));
        json_add_interval(split, "error", splits[m].error);
        json_add_interval(split, "bias2", splits[m].bias2);
        json_object_set_new(all, metric_names[m], split);
    }
    for (size_t i = 0; splits && i < json_array_size(objects); i++)
        json_object_set(json_array_get(objects, i), "split", all);
    print_json(json_incref(objects));
}

static bool print_results(const invocation *call, const comparison *images, json_t *objects,
                          GError **error)
{
    ltl_split splits[METRIC_COUNT] = {0};
    bool has_split = images->count > 1;
    if (has_split && !comparison_split(images, splits, error))
        return false;
    if (has_option(call, "json")) {
        print_objects(objects, has_split ? splits : NULL);
    } else {
        print_metrics(objects);
        if (has_split)
            print_splits(splits, images->count);
    }
    for (int m = 0; m < METRIC_COUNT; m++)
        ltl_split_clear(&splits[m]);
    return true;
}

static bool check_files(const invocation *call, const char *map, GError **error)
{
    int clipped = 0;
    for (int i = 0; i < call->word_count; i++) {
        clipped += ltl_image_is_clipped(call->words[i]);
        if (map && ltl_is_same_file(map, call->words[i]))
            return ltl_fail(error, "%s is one of the images; choose another name for the map", map);
    }
    if (clipped > 0 && clipped < call->word_count)
        console_warn(call->out,
                     "PNG, JPEG and TGA images are clipped at 1, and the others are not");
    return !map || ltl_image_check_target(map, error);
}

static bool run(const invocation *call, GError **error)
{
    const char *map = option_value(call, "output"), *region = option_value(call, "region");
    const ltl_module *metric = ltl_registry_find(
        call->registry, LTL_METRIC,
        has_option(call, "metric") ? option_value(call, "metric") : "relmse", error);
    g_auto(comparison) images = {call->registry, call->words[0], call->words + 1,
                                 .count = call->word_count - 1};
    if (!metric || (region && !region_parse(region, &images.region, error)) ||
        !check_files(call, map, error) || !comparison_open(&images, error))
        return false;
    json_auto_t *objects = comparison_metrics(&images, error);
    if (!objects ||
        (map && !comparison_write_map(&images, (const ltl_metric *)metric, map, call->out, error)))
        return false;
    if (map)
        open_if_asked(call, map);
    return print_results(call, &images, objects, error);
}

const command command_compare = {
    .name = "compare",
    .arguments = "REFERENCE IMAGE... [-o MAP]",
    .summary = "Measure any renderer's images, with bias and variance if there are several",
    .example = "reference.exr run1.exr run2.exr run3.exr -o errors.png",
    .fewest_words = 2,
    .most_words = G_MAXINT,
    .options = (const char *const[]){"output", "metric", "region", "open", PLUGIN_OPTIONS, NULL},
    .run = run,
};
