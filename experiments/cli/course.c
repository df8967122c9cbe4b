#include "cli/commands.h"

#include <stdio.h>
#include <string.h>

#include "core/file.h"
#include "core/text.h"
#include "course/grading/batch.h"
#include "course/grading/report.h"
#include "course/grading/worker.h"
#include "course/handout.h"
#include "course/package.h"
#include "course/student.h"
#include "support/cache_path.h"
#include "support/json.h"

/* The build makes this: a .tar.gz, in base 64. */
extern const char ltlab_source[];

static bool list(const invocation *call, const char *salt, GError **error)
{
    json_auto_t *rows = json_array();
    bool prints = !has_option(call, "json");
    if (prints)
        printf("%-2s %-34s %4s %9s %7s\n", "N", "assignment", "code", "questions", "writing");
    for (int number = 0; number < source_bundled_count(); number++) {
        g_autofree char *name = g_strdup_printf("%d", number);
        g_autoptr(assignment) task = assignment_open(name, NULL, NULL, error);
        if (!task)
            return false;
        double code = assignment_points(task, PART_CODE),
               questions = assignment_points(task, PART_QUESTION),
               writing = assignment_points(task, PART_BY_HAND);
        if (prints)
            printf("%-2d %-34s %4g %9g %7g\n", number, task->title, code, questions, writing);
        json_array_append_new(rows, json_pack("{s:i, s:s, s:f, s:f, s:f}", "number", number,
                                              "title", task->title, "code", code, "questions",
                                              questions, "writing", writing));
    }
    if (!prints)
        print_json(json_incref(rows));
    return true;
}

static bool say_written(const invocation *call, const char *path, const char *advice)
{
    if (has_option(call, "json"))
        print_json(json_pack("{s:o}", "path", json_text(path)));
    else if (!call->out->quiet)
        printf("Wrote %s. %s\n", path, advice);
    return true;
}

static bool start(const invocation *call, const char *salt, GError **error)
{
    if (salt && !has_option(call, "student"))
        return ltl_fail(error, "--salt needs --student");
    g_autofree char *student = salt ? student_id(option_value(call, "student"), error) : NULL;
    if (salt && !student)
        return false;
    g_autoptr(assignment) task = assignment_open(call->words[1], student, salt, error);
    const char *folder = call->words[2];
    if (task && task->source->number < 0 && ltl_is_same_file(task->source->name, folder))
        return ltl_fail(error, "%s is the assignment itself; choose another folder", folder);
    return task && handout_write(task, student, folder, has_option(call, "force"), error) &&
           say_written(call, folder, "Begin with its README.md.");
}

static bool copy(const invocation *call, const char *salt, GError **error)
{
    if (source_is_number(call->words[2]))
        return ltl_fail(error, "a folder called '%s' would be taken for a bundled assignment",
                        call->words[2]);
    g_autoptr(assignment) task = assignment_open(call->words[1], NULL, NULL, error);
    return task && handout_write_source(task, call->words[2], has_option(call, "force"), error) &&
           say_written(call, call->words[2],
                       "It holds the key: edit it, and hand out what 'course start' makes of it.");
}

static bool package(const invocation *call, const char *salt, GError **error)
{
    g_autoptr(assignment) task = assignment_open(call->words[1], NULL, NULL, error);
    if (!task)
        return false;
    g_autofree char *whole = g_canonicalize_filename(call->words[1], NULL),
                    *name = g_path_get_basename(whole),
                    *usual = g_strconcat("autograder-", name, ".zip", NULL);
    const char *path = has_option(call, "output") ? option_value(call, "output") : usual;
    gsize size = 0;
    guchar *archive = g_base64_decode(ltlab_source, &size);
    g_autoptr(GBytes) source = g_bytes_new_take(archive, size);
    return package_write(task, source, salt, path, error) &&
           say_written(call, path, "It holds the key: upload it to Gradescope, and nowhere else.");
}

/* Takes the text. */
static bool write_if_asked(const invocation *call, const char *option, char *text, GError **error)
{
    g_autofree char *taken = text;
    return !has_option(call, option) ||
           ltl_file_write(option_value(call, option), taken, strlen(taken), error);
}

static bool run_grade_one(const invocation *call, grade_request request, GError **error)
{
    json_auto_t *report = grade_folder(request, call->words[1], error);
    if (!report)
        return false;
    g_autofree char *text = grade_report_text(report, !call->out->quiet);
    if (has_option(call, "json"))
        print_json(json_incref(report));
    else
        fputs(text, stdout);
    *call->is_refuted = !grade_report_all_passed(report);
    return write_if_asked(call, "gradescope", grade_report_for_gradescope(report), error);
}

static bool write_feedback(const char *folder, const json_t *report, GError **error)
{
    g_autofree char *path = g_strconcat(folder, "/", text_in(report, "student"), ".txt", NULL),
                    *text = grade_report_text(report, true);
    return ltl_folder_create(folder, error) && ltl_file_write(path, text, strlen(text), error);
}

/* The table is printed before any file is written, so that a bad path loses nothing. */
static bool run_grade_all(const invocation *call, grade_request request, GError **error)
{
    json_auto_t *reports = grade_class(request, call->words[1], call->out, error);
    if (!reports)
        return false;
    g_autofree char *table = grade_report_table(reports);
    if (has_option(call, "json"))
        print_json(json_incref(reports));
    else
        fputs(table, stdout);
    bool done = write_if_asked(call, "csv", g_steal_pointer(&table), error);
    for (size_t i = 0; done && has_option(call, "output") && i < json_array_size(reports); i++)
        done = write_feedback(option_value(call, "output"), json_array_get(reports, i), error);
    return done;
}

static bool read_limit(const invocation *call, const char *option, int low, int *value,
                       GError **error)
{
    return !has_option(call, option) ||
           ltl_parse_int(option_value(call, option), low, 1000000, value, error) ||
           ltl_fail_at(error, "--%s: ", option);
}

/* The folder above a submission may hold the rest of the class, and so may the cache. Feedback
 * quotes students' code. */
static GStrv secret_paths(const invocation *call)
{
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    g_autofree char *cache = cache_path("plugins", NULL),
                    *class = g_build_filename(call->words[1], has_option(call, "all") ? "." : "..",
                                              NULL);
    g_strv_builder_add_many(paths, cache, class, NULL);
    for (const char *const *option = (const char *const[]){"salt", "assignment", "metadata",
                                                           "gradescope", "csv", "output", NULL};
         *option; option++)
        if (has_option(call, *option))
            g_strv_builder_add(paths, option_value(call, *option));
    return g_strv_builder_end(paths);
}

/* A student who practises runs only their own code, so that goes on where there is no sandbox. */
static sandbox_policy choose_policy(const invocation *call)
{
    bool is_for_marks = has_option(call, "assignment") || has_option(call, "salt") ||
                        has_option(call, "all") || has_option(call, "gradescope");
    return has_option(call, "no-sandbox") ? SANDBOX_OFF
           : is_for_marks                 ? SANDBOX_REQUIRED
                                          : SANDBOX_IF_POSSIBLE;
}

static bool run_grade(const invocation *call, const char *salt, GError **error)
{
    g_auto(GStrv) secrets = secret_paths(call);
    grade_request request = {option_value(call, "assignment"), salt, option_value(call, "student"),
                             option_value(call, "metadata"),
                             .options = {0, 60, 512, choose_policy(call), secrets}};
    if (has_option(call, "seed") &&
        !ltl_parse_seed(option_value(call, "seed"), &request.options.seed, error))
        return ltl_fail_at(error, "--seed: ");
    return read_limit(call, "timeout", 1, &request.options.seconds, error) &&
           read_limit(call, "memory", 128, &request.options.megabytes, error) &&
           (has_option(call, "all") ? run_grade_all : run_grade_one)(call, request, error);
}

static bool run_worker(const invocation *call, GError **error)
{
    json_t *result = worker_run(call->words + 1, ltlab_source, error);
    if (result)
        print_json(result);
    return result != NULL;
}

typedef struct {
    const char *name, *arguments;
    int word_count;
    const char *options; /* with a space on both sides of each */
    bool (*run)(const invocation *call, const char *salt, GError **error);
} verb;

#define GRADING " assignment salt seed timeout memory no-sandbox "
static const verb verbs[] = {
    {"list", "", 1, "", list},
    {"start", " N DIR", 3, " student salt force ", start},
    {"grade", " DIR", 2, GRADING "student metadata gradescope ", run_grade},
    {"package", " N", 2, " salt output ", package},
    {"copy", " N DIR", 3, " force ", copy},
};
static const verb class_verb = {"grade --all", " DIR", 2, GRADING "all csv output ", run_grade};

static bool run(const invocation *call, GError **error)
{
    if (strcmp(call->words[0], WORKER_VERB) == 0)
        return run_worker(call, error);
    const char *names[G_N_ELEMENTS(verbs) + 1] = {NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(verbs); i++)
        names[i] = verbs[i].name;
    int found = ltl_find_name("course command", call->words[0], names, error);
    if (found < 0)
        return false;
    bool is_class = verbs[found].run == run_grade && has_option(call, "all");
    const verb *chosen = is_class ? &class_verb : &verbs[found];
    if (call->word_count != chosen->word_count)
        return ltl_fail(error, "usage: ltlab course %s%s", chosen->name, chosen->arguments);
    for (const char *const *option = command_course.options; *option; option++) {
        g_autofree char *spaced = g_strconcat(" ", *option, " ", NULL);
        if (has_option(call, *option) && !strstr(chosen->options, spaced))
            return ltl_fail(error, "'course %s' takes no --%s%s", chosen->name, *option,
                            strcmp(*option, "csv") == 0 ? "; that is for 'grade --all'" : "");
    }
    bool has_salt = has_option(call, "salt");
    if (!has_salt && (has_option(call, "student") || has_option(call, "metadata")))
        return ltl_fail(error, "a student's own copy needs the instructor's --salt FILE");
    g_autofree char *salt = has_salt ? student_salt(option_value(call, "salt"), error) : NULL;
    return (!has_salt || salt) && chosen->run(call, salt, error);
}

const command command_course = {
    .name = "course",
    .arguments = "list | start N DIR | grade DIR | grade --all DIR | package N | copy N DIR",
    .summary = "Hand out and grade assignments; N is a number from the list, or a folder",
    .example = "start 0 first",
    .fewest_words = 1,
    .most_words = G_MAXINT,
    .options = (const char *const[]){"student", "salt", "assignment", "gradescope", "metadata",
                                     "all", "csv", "output", "seed", "timeout", "memory",
                                     "no-sandbox", "force", NULL},
    .run = run,
};
