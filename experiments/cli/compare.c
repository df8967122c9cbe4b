#include "cli/commands.h"

#include <stdio.h>
#include <string.h>

#include "core/file.h"
#include "core/instance.h"
#include "core/text.h"
#include "report/comparison.h"
#include "report/plots/spectra.h"
#include "report/summary.h"
#include "spec/settings.h"
#include "support/json.h"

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

/* Each image's value under each metric. */
typedef struct {
    const comparison *images;
    const GArray *metrics; /* of ltl_instance */
    const double *values;  /* image by image */
} readings;

static const ltl_instance *metric_at(readings all, guint index)
{
    return &g_array_index(all.metrics, ltl_instance, index);
}

static double value_at(readings all, int image, guint metric)
{
    return all.values[(gsize)image * all.metrics->len + metric];
}

static char *cell_of(double value)
{
    return isnan(value) ? g_strdup("-") : g_strdup_printf("%.5g", value);
}

static void print_metrics(readings all)
{
    g_autoptr(GPtrArray) rows = new_table();
    for (int i = -1; i < all.images->count; i++) { /* the heading first */
        char **cells = g_new0(char *, all.metrics->len + 2);
        cells[0] = g_utf8_make_valid(i < 0 ? "image" : all.images->paths[i], -1);
        for (guint m = 0; m < all.metrics->len; m++)
            cells[m + 1] =
                i < 0 ? g_strdup(metric_at(all, m)->module->name) : cell_of(value_at(all, i, m));
        g_ptr_array_add(rows, cells);
    }
    print_table(rows);
    fputs("Variants:", stdout);
    for (guint m = 0; m < all.metrics->len; m++) {
        g_autofree char *variant = ltl_instance_text(metric_at(all, m));
        if (metric_at(all, m)->module->parameters)
            printf(" %s", variant);
    }
    putchar('\n');
}

static json_t *objects_of(readings all)
{
    json_t *objects = json_array();
    for (int i = 0; i < all.images->count; i++) {
        json_t *row = json_pack("{s:o}", "image", json_text(all.images->paths[i]));
        json_t *variants = json_object();
        for (guint m = 0; m < all.metrics->len; m++) {
            const ltl_module *module = metric_at(all, m)->module;
            g_autofree char *variant = ltl_instance_text(metric_at(all, m));
            json_object_set_new(row, module->name, json_number(value_at(all, i, m)));
            if (module->parameters)
                json_object_set_new(variants, module->name, json_text(variant));
        }
        json_object_set_new(row, "variants", variants);
        json_array_append_new(objects, row);
    }
    return objects;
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

static void print_objects(readings measured, const ltl_split *splits)
{
    json_auto_t *objects = objects_of(measured), *all = json_object();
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

static bool print_results(const invocation *call, readings all, GError **error)
{
    const comparison *images = all.images;
    ltl_split splits[METRIC_COUNT] = {0};
    bool has_split = images->count > 1;
    if (has_split && !comparison_split(images, splits, error))
        return false;
    if (has_option(call, "json")) {
        print_objects(all, has_split ? splits : NULL);
    } else {
        print_metrics(all);
        if (has_split)
            print_splits(splits, images->count);
    }
    for (int m = 0; m < METRIC_COUNT; m++)
        ltl_split_clear(&splits[m]);
    return true;
}

static bool check_files(const invocation *call, const char *map, const char *spectrum,
                        GError **error)
{
    int clipped = 0;
    for (int i = 0; i < call->word_count; i++) {
        clipped += ltl_image_is_clipped(call->words[i]);
        if (map && ltl_is_same_file(map, call->words[i]))
            return ltl_fail(error, "%s is one of the images; choose another name for the map", map);
        if (spectrum && ltl_is_same_file(spectrum, call->words[i]))
            return ltl_fail(error, "%s is one of the images; choose another name for the spectrum",
                            spectrum);
    }
    if (clipped > 0 && clipped < call->word_count)
        console_warn(call->out,
                     "PNG, JPEG and TGA images are clipped at 1, and the others are not");
    if (map && spectrum && strcmp(map, spectrum) == 0)
        return ltl_fail(error, "the map and the spectrum cannot both be %s", map);
    return (!map || ltl_image_check_target(map, error)) &&
           (!spectrum || spectra_check_target(spectrum, error));
}

/* Crops must be of one window. Only an EXR can say which, and older ones may not. */
static bool check_windows(const invocation *call, GError **error)
{
    ltl_image first = {0}; /* the first crop, without its pixels */
    const char *first_path = NULL;
    g_autofree ltl_region *sizes = g_new0(ltl_region, (gsize)call->word_count); /* of the others */
    for (int i = 0; i < call->word_count; i++) {
        g_autoptr(ltl_image) image = ltl_image_read(call->words[i], error);
        if (!image)
            return false;
        if (image->whole_width == 0) {
            sizes[i] = ltl_image_window(image);
        } else if (!first_path) {
            first = *image;
            first_path = call->words[i];
        } else if (!ltl_image_check_place(image, ltl_image_window(&first), first.whole_width,
                                          first.whole_height, error)) {
            return ltl_fail_at(error, "%s does not lie where %s does: ", call->words[i],
                               first_path);
        }
    }
    for (int i = 0; first_path && i < call->word_count; i++)
        if (sizes[i].width == first.width && sizes[i].height == first.height)
            console_warn(call->out,
                         "%s does not say that it is a crop, so it is taken to show the window "
                         "%d,%d,%d,%d, as %s does",
                         call->words[i], first.left, first.top, first.width, first.height,
                         first_path);
    return true;
}

static bool run(const invocation *call, GError **error)
{
    const char *map = option_value(call, "output"), *region = option_value(call, "region");
    const char *spectrum = option_value(call, "spectrum"), *name = option_value(call, "metric");
    g_auto(comparison) images = {call->registry, call->words[0], call->words + 1,
                                 .count = call->word_count - 1};
    g_auto(ltl_instance) metric = {0};
    if (!comparison_parse_metric(&images, name ? name : "relmse", &metric, error))
        return ltl_fail_at(error, "--metric: ");
    if ((region && !region_parse(region, &images.region, error)) ||
        !check_files(call, map, spectrum, error) || !check_windows(call, error) ||
        !comparison_open(&images, error))
        return false;
    g_autoptr(GArray) metrics = comparison_all_metrics(&images, &metric, error);
    g_autofree double *values =
        metrics ? comparison_measure(&images, metrics, call->out, error) : NULL;
    if (!values || !print_results(call, (readings){&images, metrics, values}, error))
        return false;
    if ((map && !comparison_write_map(&images, &metric, map, call->out, error)) ||
        (spectrum &&
         !spectra_write_comparison(&images, (const ltl_metric *)metric.module, spectrum, error)))
        return false;
    if (map || spectrum)
        open_if_asked(call, map ? map : spectrum);
    return true;
}

const command command_compare = {
    .name = "compare",
    .arguments = "REFERENCE IMAGE... [-o MAP]",
    .summary = "Measure any renderer's images, with bias and variance if there are several",
    .example = "reference.exr run1.exr run2.exr run3.exr -o errors.png",
    .fewest_words = 2,
    .most_words = G_MAXINT,
    .options = (const char *const[]){"output", "metric", "spectrum", "region", "open",
                                     PLUGIN_OPTIONS, NULL},
    .run = run,
};
