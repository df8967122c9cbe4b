#include "run/external.h"

#include <glib/gstdio.h>
#include <omp.h>
#include <string.h>

#include "core/file.h"
#include "render/integrator.h"
#include "scene/formats/export/export.h"

enum { SAMPLES, SEED, OUTPUT, SCENE, SOURCE, WIDTH, HEIGHT, THREADS, PLACE_COUNT };
static const char *const places[] = {"{samples}", "{seed}",   "{output}",  "{scene}", "{source}",
                                     "{width}",   "{height}", "{threads}", NULL};

#define PLACE_PATTERN "(\\{[a-z]+\\})"

struct external_stand {
    char *folder, *scene, *source;
    GHashTable *paces; /* by command */
};

struct renderer {
    const external_command *command;
    external_stand *stand;
    external_pace pace;
};

static bool check_places(char **arguments, GError **error)
{
    g_autofree char *all = g_strjoinv(" ", arguments);
    g_auto(GStrv) pieces = g_regex_split_simple(PLACE_PATTERN, all, G_REGEX_RAW, 0);
    for (guint i = 1; i < g_strv_length(pieces); i += 2)
        if (ltl_find_name("place", pieces[i], places, error) < 0)
            return false;
    for (int i = SAMPLES; i <= OUTPUT; i++)
        if (!strstr(all, places[i]))
            return ltl_fail(error, "the command has no place for %s", places[i]);
    return true;
}

external_command *external_command_new(char **arguments, const char *folder, GError **error)
{
    if (!check_places(arguments, error)) {
        g_strfreev(arguments);
        return NULL;
    }
    external_command command = {arguments, g_canonicalize_filename(folder, NULL), true};
    return g_memdup2(&command, sizeof command);
}

void external_command_free(external_command *self)
{
    if (!self)
        return;
    g_strfreev(self->arguments);
    g_free(self->folder);
    g_free(self);
}

char *external_identity(const external_command *command)
{
    GString *text = g_string_new(command->folder);
    for (char **word = command->arguments; *word; word++) {
        bool is_on_path = word == command->arguments && !strchr(*word, '/');
        g_autofree char *path = is_on_path ? g_find_program_in_path(*word)
                                           : g_canonicalize_filename(*word, command->folder);
        GStatBuf facts = {0};
        if (path && g_file_test(path, G_FILE_TEST_IS_REGULAR))
            g_stat(path, &facts);
        g_string_append_printf(text, "\n%s %lld %lld", *word, (long long)facts.st_size,
                               (long long)facts.st_mtime);
    }
    return g_string_free(text, FALSE);
}

external_stand *external_stand_new(const ltl_scene *scene, const char *source, GPtrArray *warnings,
                                   GError **error)
{
    char *folder = g_dir_make_tmp("ltlab-XXXXXX", error);
    if (!folder)
        return NULL;
    external_stand *self = g_new(external_stand, 1);
    *self = (external_stand){folder, g_build_filename(folder, "scene.pbrt", NULL),
                             g_file_test(source, G_FILE_TEST_EXISTS)
                                 ? g_canonicalize_filename(source, NULL)
                                 : g_strdup(source),
                             g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    if (!ltl_scene_export(scene, self->scene, warnings, error))
        g_clear_pointer(&self, external_stand_free);
    return self;
}

void external_stand_free(external_stand *self)
{
    if (!self)
        return;
    g_autoptr(GDir) listing = g_dir_open(self->folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(self->folder, name, NULL);
        g_remove(path);
    }
    g_rmdir(self->folder);
    g_hash_table_unref(self->paces);
    g_free(self->folder);
    g_free(self->scene);
    g_free(self->source);
    g_free(self);
}

/* An EXR file, unless {output} has an ending after it. Seeds have 31 bits, to suit any program. */
static char **fill_places(const struct renderer *self, const ltl_job *job, int spp, char **output)
{
    g_auto(GStrv) values = g_new0(char *, PLACE_COUNT + 1);
    values[SAMPLES] = g_strdup_printf("%d", spp);
    values[SEED] = g_strdup_printf("%u", ltl_random_bits(job->stream, 0, 0, 0).x >> 1);
    values[OUTPUT] = g_build_filename(self->stand->folder, "image", NULL);
    values[SCENE] = g_strdup(self->stand->scene);
    values[SOURCE] = g_strdup(self->stand->source);
    values[WIDTH] = g_strdup_printf("%d", job->scene->camera.width);
    values[HEIGHT] = g_strdup_printf("%d", job->scene->camera.height);
    values[THREADS] = g_strdup_printf("%d", job->threads);
    char **words = g_strdupv(self->command->arguments);
    for (char **word = words; *word; word++) {
        g_auto(GStrv) pieces = g_regex_split_simple(PLACE_PATTERN, *word, G_REGEX_RAW, 0);
        for (guint i = 1; i < g_strv_length(pieces); i += 2) {
            int place = ltl_find_name("place", pieces[i], places, NULL);
            const char *ending = place == OUTPUT && pieces[i + 1][0] != '.' ? ".exr" : "";
            g_free(pieces[i]);
            pieces[i] = g_strconcat(values[place], ending, NULL);
            if (place == OUTPUT && !*output)
                *output = g_strconcat(values[place], ending[0] ? ending : pieces[i + 1], NULL);
        }
        g_free(*word);
        *word = g_strjoinv("", pieces);
    }
    return words;
}

static ltl_image *read_output(const char *path, const ltl_job *job, GError **error)
{
    g_autoptr(ltl_image) image = ltl_image_read(path, error);
    const ltl_camera *camera = &job->scene->camera;
    g_remove(path); /* or a later failure to write it would go unseen */
    if (!image || !ltl_image_check_finite(image, error))
        return NULL;
    if (image->width == camera->width && image->height == camera->height)
        return ltl_image_crop(image, job->region, error);
    ltl_set_error(
        error, "it is %dx%d, but the picture is %dx%d; pass on {width} and {height}, or use --size",
        image->width, image->height, camera->width, camera->height);
    return NULL;
}

static ltl_image *run(const struct renderer *self, const ltl_job *job, int spp, double *seconds,
                      GError **error)
{
    g_autofree char *output = NULL, *said = NULL, *complaints = NULL;
    g_auto(GStrv) words = fill_places(self, job, spp, &output);
    int status = 0;
    double start = omp_get_wtime();
    if (!g_spawn_sync(self->command->folder, words, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &said,
                      &complaints, &status, error))
        return NULL;
    *seconds = omp_get_wtime() - start;
    if (!g_spawn_check_wait_status(status, error)) {
        const char *text = g_strstrip(complaints[0] ? complaints : said);
        g_prefix_error(error, "%s\n%s: ", text + strlen(text) - MIN(strlen(text), 2000), words[0]);
        return NULL;
    }
    ltl_image *image = read_output(output, job, error);
    if (!image)
        g_prefix_error(error, "the image from %s: ", words[0]);
    return image;
}

static bool is_even(const ltl_image *image)
{
    return memcmp(image->values, image->values + 3,
                  (ltl_image_length(image) - 3) * sizeof(float)) == 0;
}

/* Loading is where the line through two times meets 0 samples. The first is the better of two runs
 * of one sample; the second is of as many as double that time. */
static bool measure_pace(const struct renderer *self, ltl_job job, external_pace *pace,
                         GError **error)
{
    double times[2] = {0, 0}, longer = 0;
    job.region = (ltl_region){0, 0, job.scene->camera.width, job.scene->camera.height};
    job.stream = (ltl_stream){job.stream.seed, .purpose = LTL_FOR_PROBE};
    g_autoptr(ltl_image) first = run(self, &job, 1, &times[0], error);
    job.stream.run++;
    g_autoptr(ltl_image) second = first ? run(self, &job, 1, &times[1], error) : NULL;
    if (!second)
        return false;
    if (!is_even(first) &&
        memcmp(first->values, second->values, ltl_image_length(first) * sizeof(float)) == 0)
        return ltl_fail(error,
                        "two seeds gave the same image, so its runs would not be independent");
    double shortest = fmin(times[0], times[1]);
    int spp = 1;
    while (spp == 1 || (longer < 2 * shortest && spp < job.spp)) {
        g_autoptr(ltl_image) image = run(self, &job, spp *= 4, &longer, error);
        if (!image)
            return false;
    }
    pace->pass = CLAMP((longer - shortest) / (spp - 1), 1e-3 * shortest / spp, shortest);
    pace->loading = shortest - pace->pass;
    return true;
}

bool external_time(external_stand *self, const external_command *command, const ltl_job *job,
                   external_pace *pace, GError **error)
{
    const external_pace *known = g_hash_table_lookup(self->paces, command);
    if (known)
        *pace = *known;
    else if (measure_pace(&(struct renderer){command, .stand = self}, *job, pace, error))
        g_hash_table_insert(self->paces, (void *)command, g_memdup2(pace, sizeof *pace));
    else
        return false;
    return true;
}

/* The frame's clock is set so that only rendering counts. Where the scatter of loading times
 * swamps that, it is kept to at least half of what the pace predicts. */
static bool run_passes(ltl_frame *frame, int count, GError **error)
{
    const struct renderer *self = frame->job.integrator.self;
    double start = omp_get_wtime(), seconds = 0;
    g_autoptr(ltl_image) image = run(self, &frame->job, count, &seconds, error);
    for (size_t i = 0; image && i < ltl_image_length(image); i++)
        frame->sums[i] += (double)image->values[i] * count;
    frame->seconds +=
        fmax(seconds - self->pace.loading, self->pace.pass * count / 2) - (omp_get_wtime() - start);
    return image != NULL;
}

static const ltl_integrator integrator = {
    .module = {.family = LTL_INTEGRATOR,
               .name = "command",
               .summary = "Another renderer",
               .size = sizeof(struct renderer)},
    .run_passes = run_passes,
    .is_one_piece = true,
};

ltl_instance external_method(const external_command *command)
{
    return (ltl_instance){&integrator.module, g_memdup2(&(struct renderer){.command = command},
                                                        sizeof(struct renderer))};
}

const external_command *external_command_of(const ltl_instance *method)
{
    return method->module == &integrator.module ? ((const struct renderer *)method->self)->command
                                                : NULL;
}

ltl_frame *external_frame(external_stand *self, const ltl_instance *method, const ltl_job *job,
                          GError **error)
{
    struct renderer ready = *(const struct renderer *)method->self;
    ready.stand = self;
    g_autoptr(ltl_frame) frame = ltl_frame_new(job, method, error);
    if (!frame || !external_time(self, ready.command, job, &ready.pace, error))
        return NULL;
    *(struct renderer *)frame->job.integrator.self = ready;
    return g_steal_pointer(&frame);
}
