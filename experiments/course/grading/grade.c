#include "course/grading/grade.h"

#include <string.h>

#include "core/file.h"
#include "course/grading/sandbox.h"
#include "course/handout.h"
#include "course/submission.h"
#include "plugin/compiler.h"
#include "plugin/plugins.h"
#include "registry.h"
#include "support/json.h"

enum { COMPILER_SECONDS = 60, COMPILER_MEGABYTES = 1024, SUBMISSION_SECONDS = 240 };

typedef struct {
    const assignment *task;
    const char *folder, *scratch;
    grade_options options;
    char *log;
    gint64 deadline;
    GHashTable *libraries; /* a module's file -> what it was compiled into */
    GHashTable *troubles;  /* a module's file -> why no more of its tests are run */
    node *answers;
    GError *answers_trouble;
    json_t *parts;
} grader;

static void grader_clear(grader *self)
{
    g_free(self->log);
    g_hash_table_unref(self->libraries);
    g_hash_table_unref(self->troubles);
    g_clear_pointer(&self->answers, node_release);
    g_clear_error(&self->answers_trouble);
    json_decref(self->parts);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(grader, grader_clear)

static int seconds_left(const grader *self)
{
    return (int)((self->deadline - g_get_monotonic_time()) / G_USEC_PER_SEC);
}

typedef struct {
    const char *path, *headers;
} compilation;

/* The library's path comes back as the message. Headers that were handed out need not be handed
 * in; as a flag, their passing folder would defeat the cache. */
static void compile_file(const void *data, check_outcome *outcome)
{
    const compilation *self = data;
    g_autoptr(GError) error = NULL;
    g_autofree char *search = g_strjoin(":", self->headers, g_getenv("CPATH"), NULL);
    g_setenv("CPATH", search, TRUE);
    g_autofree char *library = compiler_build(self->path, NULL, &error);
    if (library)
        check_note(outcome, "%s", library);
    else
        check_fail(outcome, "%s", error->message);
}

static bool compile(grader *self, const char *folder, const char *file, GError **error)
{
    g_autofree char *path = g_build_filename(folder, file, NULL);
    g_autoptr(GError) problem = NULL;
    if (!submission_check_file(path, &problem)) {
        g_hash_table_insert(self->troubles, (char *)file, g_strdup(problem->message));
        return true;
    }
    confinement limits = {
        CLAMP(seconds_left(self), 1, MAX(COMPILER_SECONDS, self->options.seconds)),
        COMPILER_MEGABYTES, self->log};
    check_outcome outcome;
    if (!confine(limits, compile_file, &(compilation){path, self->scratch}, &outcome, error))
        return false;
    g_autofree char *output = confine_output(limits);
    if (outcome.failed)
        g_hash_table_insert(self->troubles, (char *)file,
                            g_strdup_printf("%s: %s\n%s", file, outcome.message, output));
    else
        g_hash_table_insert(self->libraries, (char *)file, g_strdup(outcome.message));
    return true;
}

static bool compile_own(grader *self, const char *file, GError **error)
{
    if (!compile(self, self->scratch, file, error))
        return false;
    const char *trouble = g_hash_table_lookup(self->troubles, file);
    return !trouble ||
           ltl_fail(error, "the grader's own code fails, not the student's: %s", trouble);
}

/* A machine that cannot compile must not look like a class that cannot. */
static bool compile_all(grader *self, GError **error)
{
    static const char probe[] = "#include \"core/module.h\"\n";
    const assignment *task = self->task;
    g_autofree char *path = g_build_filename(self->scratch, ".probe.c", NULL);
    bool done = task->modules->len == 0 || (ltl_file_write(path, probe, strlen(probe), error) &&
                                            compile_own(self, ".probe.c", error));
    for (guint i = 0; done && i < task->given->len; i++)
        done = compile_own(self, task->given->pdata[i], error);
    for (guint i = 0; done && i < task->modules->len; i++)
        done = compile(self, self->folder, task->modules->pdata[i], error);
    return done;
}

typedef struct {
    const grader *from;
    const course_part *part;
    const course_test *test;
    const char *answer;
} errand;

static void load_all(plugins *added, const grader *self, const GPtrArray *files,
                     check_outcome *outcome)
{
    for (guint i = 0; i < files->len && !outcome->failed; i++) {
        const char *library = g_hash_table_lookup(self->libraries, files->pdata[i]);
        g_autoptr(GError) error = NULL;
        check_set_context(outcome, "while %s is loaded", (char *)files->pdata[i]);
        if (plugins_load(added, library, &error))
            continue;
        g_autoptr(GString) message = g_string_new(error->message);
        g_string_replace(message, library, files->pdata[i], 0);
        check_fail(outcome, "%s", message->str);
    }
    outcome->context[0] = '\0';
}

static void run_errand(const void *data, check_outcome *outcome)
{
    const errand *self = data;
    g_autoptr(plugins) added = plugins_new(&ltl_builtin);
    if (self->part->kind == PART_CODE)
        load_all(added, self->from, self->from->task->given, outcome);
    load_all(added, self->from, self->part->uses, outcome);
    test_context setting = {&added->registry, self->from->options.seed, self->from->scratch,
                            self->answer};
    if (!outcome->failed)
        self->test->run(self->test, setting, outcome);
}

static void add_line(GString *feedback, const char *opening, const char *text)
{
    if (text && text[0])
        g_string_append_printf(feedback, "%s%s\n", opening, text);
}

/* After a hang, a module's other tests would only hang too. */
static void explain(grader *self, errand work, const check_outcome *outcome, confinement limits,
                    GString *feedback)
{
    g_autofree char *output = confine_output(limits);
    if (strstr(outcome->message, "it crashes"))
        g_string_append_printf(feedback, "Using over %d MB of memory can end that way too.\n",
                               limits.megabytes);
    add_line(feedback, "It printed:\n", output);
    if (outcome->finished)
        add_line(feedback, "Hint: ", work.test->hint ? work.test->hint : work.part->hint);
    for (guint i = 0; outcome->hung && i < work.part->uses->len; i++)
        g_hash_table_insert(self->troubles, work.part->uses->pdata[i],
                            g_strdup_printf("not tried, since '%s' hung", work.part->name));
}

/* Stops at the first failure, which is then all the feedback. */
static bool run_tests(grader *self, errand work, GString *feedback, bool *passed, GError **error)
{
    *passed = true;
    for (guint i = 0; *passed && i < work.part->tests->len; i++) {
        work.test = &g_array_index(work.part->tests, course_test, i);
        confinement limits = {MIN(self->options.seconds, seconds_left(self)),
                              self->options.megabytes, self->log};
        check_outcome outcome = {0};
        if (work.part->kind == PART_QUESTION)
            limits.seconds = self->options.seconds;
        if (limits.seconds < 1)
            check_fail(&outcome, "not tried, since the earlier parts used up the time");
        else if (!confine(limits, run_errand, &work, &outcome, error))
            return false;
        *passed = !outcome.failed;
        if (outcome.failed)
            g_string_truncate(feedback, 0);
        add_line(feedback, "", outcome.message);
        if (outcome.failed && limits.seconds > 0)
            explain(self, work, &outcome, limits, feedback);
    }
    return true;
}

static bool can_try_code(const grader *self, const course_part *part, GString *feedback)
{
    for (guint i = 0; i < part->needs->len && !feedback->len; i++) {
        const char *name = part->needs->pdata[i];
        const json_t *row =
            json_array_get(self->parts, (size_t)assignment_find_part(self->task, name));
        if (strcmp(text_in(row, "status"), "passed") != 0)
            g_string_printf(feedback, "not tried until '%s' passes", name);
    }
    for (guint i = 0; i < part->uses->len && !feedback->len; i++)
        add_line(feedback, "", g_hash_table_lookup(self->troubles, part->uses->pdata[i]));
    return feedback->len == 0;
}

static const char *answer_to(const grader *self, const course_part *part, GString *feedback)
{
    const node *answer = self->answers_trouble ? NULL : node_get(self->answers, part->name);
    if (self->answers_trouble)
        g_string_append(feedback, self->answers_trouble->message);
    else if (!answer)
        g_string_printf(feedback, "answers.yaml has no line '%s: ...'", part->name);
    else if (answer->kind != NODE_TEXT)
        g_string_append(feedback, "give one number or word, not a list");
    else if (!g_strstrip(answer->text)[0])
        g_string_append(feedback, "there is no answer yet");
    else
        return answer->text;
    return NULL;
}

/* A module must not be able to drive the reader's terminal. */
static json_t *plain_text(GString *text)
{
    for (char *at = text->str; *at; at++)
        if (g_ascii_iscntrl(*at) && *at != '\n')
            *at = ' ';
    return json_text(g_strchomp(text->str));
}

static bool mark_part(grader *self, const course_part *part, GError **error)
{
    g_autoptr(GString) feedback = g_string_new(NULL);
    errand work = {self, part, NULL, NULL};
    if (part->kind == PART_QUESTION)
        work.answer = answer_to(self, part, feedback);
    bool is_marked = part->tests->len > 0, passed = false;
    bool can_try = part->kind == PART_CODE ? can_try_code(self, part, feedback) : !!work.answer;
    if (is_marked && can_try && !run_tests(self, work, feedback, &passed, error))
        return false;
    const char *status = part->kind == PART_BY_HAND ? "by_hand"
                         : !is_marked               ? "unmarked"
                         : passed                   ? "passed"
                                                    : "failed";
    json_array_append_new(self->parts,
                          json_pack("{s:s, s:s, s:f, s:o, s:s, s:o}", "name", part->name, "text",
                                    part->text, "points", part->points, "score",
                                    is_marked ? json_real(passed * part->points) : json_null(),
                                    "status", status, "feedback", plain_text(feedback)));
    return true;
}

static double points_of(const json_t *parts, const char *status)
{
    double sum = 0;
    for (size_t i = 0; i < json_array_size(parts); i++)
        if (strcmp(text_in(json_array_get(parts, i), "status"), status) == 0)
            sum += json_real_value(json_object_get(json_array_get(parts, i), "points"));
    return sum;
}

json_t *grade(const assignment *task, const char *folder, grade_options options, GError **error)
{
    g_autoptr(scratch_folder) scratch = g_dir_make_tmp("ltlab-grade-XXXXXX", error);
    if (!scratch)
        return NULL;
    gint64 seconds = MAX(SUBMISSION_SECONDS, 4 * (gint64)options.seconds);
    g_auto(grader) self = {task,
                           folder,
                           scratch,
                           options,
                           g_build_filename(scratch, ".log", NULL),
                           g_get_monotonic_time() + seconds * G_USEC_PER_SEC,
                           g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
                           g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
                           .parts = json_array()};
    g_autofree char *sheet = g_build_filename(folder, "answers.yaml", NULL);
    self.answers = submission_yaml(sheet, &self.answers_trouble);
    if (self.answers)
        fields_check((fields){sheet, self.answers}, NULL, "", &self.answers_trouble);
    if (!handout_write_test_files(task, scratch, error) || !compile_all(&self, error))
        return NULL;
    for (guint i = 0; i < task->parts->len; i++)
        if (!mark_part(&self, part_at(task, i), error))
            return NULL;
    double score = points_of(self.parts, "passed");
    return json_pack("{s:s, s:f, s:f, s:f, s:f, s:O}", "title", task->title, "score", score,
                     "possible", score + points_of(self.parts, "failed"), "unmarked",
                     points_of(self.parts, "unmarked"), "by_hand", points_of(self.parts, "by_hand"),
                     "parts", self.parts);
}
