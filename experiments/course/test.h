/* The kinds of test that an assignment can state: one of `check`, a measurement, the shape of a
 * kernel, and the answer to a question. */
#ifndef LTL_COURSE_TEST_H
#define LTL_COURSE_TEST_H

#include "check/check.h"
#include "course/bounds.h"

/* What a test is run on. */
typedef struct {
    const ltl_registry *registry; /* with the student's modules, except in a replay */
    uint64_t seed;
    const char *folder; /* of the assignment's own files */
    const char *answer; /* to a question */
    check_transcript transcript;
} test_context;

typedef struct course_test {
    /* Its message says what was found, whether or not it fails. */
    void (*run)(const struct course_test *self, test_context context, check_outcome *outcome);
    const char *hint; /* or NULL */
    bounds range;

    const char *subject; /* the module to check, or the kernel */
    ltl_family family;
    const check_test *check;
    int may_be_biased;
    const char *formula; /* of the kernel */
    const node *words;   /* the right answers, if they are not numbers */

    /* Of a measurement. */
    int measure;
    const char *what; /* its name in feedback, or NULL */
    const char *scene, *method, *over, *reference;
    int size, spp, runs, bounces, frame;
} course_test;

/* Each appends to an array of course_test, whose texts belong to the tree. */
bool test_read(fields entry, GArray *tests, GError **error);
bool test_read_key(fields entry, GArray *tests, GError **error);

/* From measurement.c. */
bool measurement_read(fields entry, course_test *test, GError **error);

#endif
