#include "runner/frame_tables.h"

#include <string.h>

#include "core/file.h"
#include "results/manifest.h"
#include "support/csv.h"

#define AT(field) offsetof(frame_result, field)
#define ENDS(name, score)                                                                          \
    {name "_low", AT(scores[score].low)},                                                          \
    {                                                                                              \
        name "_high", AT(scores[score].high)                                                       \
    }

static const struct {
    const char *name;
    size_t offset;
} columns[] = {
    {"flicker", AT(scores[SCORE_FLICKER].value)},
    ENDS("flicker", SCORE_FLICKER),
    {"relflicker", AT(scores[SCORE_RELFLICKER].value)},
    {"mse", AT(scores[SCORE_MSE].value)},
    {"tpsnr", AT(scores[SCORE_TPSNR].value)},
    {"trmae", AT(scores[SCORE_TRMAE].value)},
    ENDS("relflicker", SCORE_RELFLICKER),
    ENDS("mse", SCORE_MSE),
    ENDS("tpsnr", SCORE_TPSNR),
    ENDS("trmae", SCORE_TRMAE),
    {"relmse", AT(scores[SCORE_RELMSE].value)},
    ENDS("relmse", SCORE_RELMSE),
    {"variance", AT(variances[METRIC_MSE])},
    {"relvariance", AT(variances[METRIC_RELMSE])},
    {"seconds", AT(seconds)},
    {"rays", AT(rays)},
    {"followed", AT(followed)},
    {"flicker_worst_share", AT(worst_shares[SCORE_FLICKER])},
    {"relflicker_worst_share", AT(worst_shares[SCORE_RELFLICKER])},
    {"mse_worst_share", AT(worst_shares[SCORE_MSE])},
    {"relmse_worst_share", AT(worst_shares[SCORE_RELMSE])},
    {"tpsnr_worst_share", AT(worst_shares[SCORE_TPSNR])},
};

static double cell_of(const frame_result *row, size_t column)
{
    return *(const double *)((const char *)row + columns[column].offset);
}

void frame_row_to_json(const frame_result *row, json_t *object)
{
    for (size_t c = 0; c < G_N_ELEMENTS(columns); c++)
        json_object_set_new(object, columns[c].name, json_number(cell_of(row, c)));
}

/* A table's rows, in order: by scene, by method, and by frame if it has frames. */
typedef struct {
    const results *all;
    bool by_frame;
    int scene, method, frame;
} cursor;

static cursor first_row(const results *all, bool by_frame)
{
    return (cursor){all, by_frame, 0, 0, by_frame ? 0 : all->frames};
}

static bool has_row(cursor at)
{
    return at.scene < (int)at.all->scenes->len;
}

static cursor next_row(cursor at)
{
    if (at.by_frame && ++at.frame < at.all->frames)
        return at;
    at.frame = first_row(at.all, at.by_frame).frame;
    at.method = (at.method + 1) % (int)scene_at(at.all, at.scene)->methods->len;
    at.scene += at.method == 0;
    return at;
}

static char *path_of(const char *folder, bool by_frame)
{
    return g_build_filename(folder, by_frame ? "frames.csv" : "flicker.csv", NULL);
}

static bool write_table(const results *self, const char *folder, bool by_frame, GError **error)
{
    g_autoptr(GString) text = g_string_new(by_frame ? "scene,method,frame," : "scene,method,");
    for (size_t c = 0; c < G_N_ELEMENTS(columns); c++)
        csv_add_label(text, columns[c].name);
    g_string_append(text, "spp\n");
    for (cursor at = first_row(self, by_frame); has_row(at); at = next_row(at)) {
        const method_result *method = method_at(scene_at(self, at.scene), at.method);
        csv_add_label(text, scene_at(self, at.scene)->label);
        csv_add_label(text, method->label);
        if (by_frame)
            csv_add_number(text, at.frame);
        for (size_t c = 0; c < G_N_ELEMENTS(columns); c++)
            csv_add_number(text, cell_of(&method->frames[at.frame], c));
        csv_add_number(text, last_budget(method)->spp);
        csv_end_row(text);
    }
    g_autofree char *path = path_of(folder, by_frame);
    return ltl_file_write(path, text->str, text->len, error);
}

bool frame_tables_write(const results *self, const char *folder, GError **error)
{
    return write_table(self, folder, false, error) && write_table(self, folder, true, error);
}

/* Labels hold no line breaks. */
static char *row_key(const char *scene, const char *method, double frame)
{
    return g_strdup_printf("%s\n%s\n%g", scene, method, frame);
}

static bool read_row(const csv_reader *reader, cursor first, GHashTable *rows, GError **error)
{
    const char *scene = csv_label(reader, "scene", error);
    const char *method = scene ? csv_label(reader, "method", error) : NULL;
    double frame = first.frame;
    if (!method || (first.by_frame && !csv_number(reader, "frame", &frame, error)))
        return false;
    g_autofree char *key = row_key(scene, method, frame);
    char *row = g_hash_table_lookup(rows, key);
    if (!row)
        return ltl_fail(error, "this row comes twice, or is not in manifest.json");
    for (size_t c = 0; c < G_N_ELEMENTS(columns); c++)
        if (!csv_number(reader, columns[c].name, (double *)(row + columns[c].offset), error))
            return false;
    return g_hash_table_remove(rows, key);
}

static bool read_table(results *self, const char *folder, bool by_frame, GError **error)
{
    g_autofree char *path = path_of(folder, by_frame);
    g_auto(csv_reader) reader = {0};
    if (!csv_open(&reader, path, error))
        return false;
    g_autoptr(GHashTable) rows = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (cursor at = first_row(self, by_frame); has_row(at); at = next_row(at)) {
        method_result *method = method_at(scene_at(self, at.scene), at.method);
        if (g_hash_table_size(rows) > g_bytes_get_size(reader.file))
            return ltl_fail(error, "%s: most of its rows are missing", path);
        if (!method->frames)
            method->frames = ltl_allocate((size_t)self->frames + 1, sizeof(frame_result), error);
        if (!method->frames)
            return false;
        g_hash_table_insert(rows, row_key(scene_at(self, at.scene)->label, method->label, at.frame),
                            &method->frames[at.frame]);
    }
    while (csv_next_row(&reader))
        if (!read_row(&reader, first_row(self, by_frame), rows, error))
            return ltl_fail_at(error, "%s:%d: ", path, reader.line);
    return g_hash_table_size(rows) == 0 ||
           ltl_fail(error, "%s: %u rows are missing", path, g_hash_table_size(rows));
}

bool frame_tables_read(results *self, const char *folder, GError **error)
{
    return read_table(self, folder, true, error) && read_table(self, folder, false, error);
}
