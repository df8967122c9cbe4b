/* What all tests share. Check runs each test in a process of its own, inside an empty folder. */
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include <check.h>

#include "measure/hypothesis.h"
#include "registry.h"
#include "render/frame.h"

/* A statistical test fails beyond this many standard errors, or below this p-value. The suite makes
 * some thousands of such comparisons, so it raises a false alarm on under one seed in a thousand.
 */
#define SIGMAS 5.5
#define LEAST_P_VALUE 1e-7

#define COUNT(array) ((int)G_N_ELEMENTS(array))

/* Runs a call that takes `&error` last, and fails with its message if it does. */
#define MUST(call)                                                                                 \
    do {                                                                                           \
        GError *error = NULL;                                                                      \
        bool succeeded = (call);                                                                   \
        ck_assert_msg(succeeded, "%s: %s", #call, error ? error->message : "no message");          \
    } while (0)

#define ASSERT_CONTAINS(text, part)                                                                \
    ck_assert_msg(strstr(text, part), "'%.1500s' lacks '%s'", text, part)

TCase *add_case(Suite *suite, const char *name);

/* Returns the exit status. */
int run_suite(Suite *suite);

void write_text(const char *path, const char *text);
char *read_text(const char *path);

/* Text that may hold zeros. */
typedef struct {
    const char *text;
    size_t size;
} sized_text;
/* clang-format off */
#define SIZED(literal) {literal, sizeof(literal) - 1}
/* clang-format on */

ltl_image *image_from(sized_text file, const char *name, ltl_decoding how);
void assert_near(ltl_vec3 a, ltl_vec3 b);

ltl_scene *scene_from_text(const char *text);
/* The path's ending gives the format. */
ltl_scene *scene_in(const char *path, const char *text);
void assert_refused(const char *path, const char *text, const char *cause);
char *notices_of(const ltl_scene *scene);
double area_of(const ltl_scene *scene);
ltl_scene *bundled_scene(const char *name, int side);
ltl_instance instance_of(ltl_family family, const char *text);

/* The names of a family's modules, without the pitfalls. */
GPtrArray *names_of(ltl_family family);

/* Fields of `job` that are zero take their usual values. No sample may be faulty. */
ltl_image *render(ltl_job job, const char *method);

bool same_bits(const ltl_image *a, const ltl_image *b);

/* A mean of independent values. */
typedef struct {
    double count, sum, squares;
} tally;

void tally_add(tally *total, double value);
double tally_mean(tally total);
double tally_error(tally total); /* the standard error */

/* Of one channel over all pixels. */
tally tally_of(const ltl_image *image, int channel);

/* Within SIGMAS standard errors, and the rounding of floats. */
bool agrees(tally total, double expected);
void assert_agrees(tally total, double expected, const char *what);

/* Four uniform numbers, for a test's own use. */
ltl_vec4 random_numbers(int item, int draw);

#endif
