/* What the tests of the course share. The .diff files beside this one are the solutions. */
#ifndef TESTS_CLASSROOM_H
#define TESTS_CLASSROOM_H

#include "cli/spawn.h"

/* As `ltlab`, with the arguments formatted, and without the output. */
void run_ltlab(int status, const char *format, ...) G_GNUC_PRINTF(2, 3);

bool has_landlock(void);

/* What `course grade` needs here: nothing, or " --no-sandbox" on a kernel without Landlock. */
const char *sandbox_option(void);

/* It must exit with 2, and name this cause. */
void assert_course_refuses(const char *arguments, const char *cause);

/* Puts the modules and answers.yaml of a solution into a folder. */
void write_solution(int number, const char *folder);

/* Replaces the first `old`, which must be there. */
void edit_file(const char *path, const char *old, const char *new);

/* The report of `course grade`, which must exit with `status`. */
json_t *graded(int status, const char *arguments);

double number_of(const json_t *object, const char *key);
const json_t *part_named(const json_t *report, const char *name);
void assert_passed(const json_t *report, const char *part);

/* It has no points, and its feedback holds these words. */
void assert_failed(const json_t *report, const char *part, const char *words);

/* The manual's example, in arch/, whose module is a kernel with one of these bodies; and `salt`. */
#define STARTER "return 1 - t * t;"
#define SOLUTION "return 2 * (1 - t * t);"
void write_assignment(void);

/* Makes its default copy, with this body for the kernel, and the right answer. */
void hand_in(const char *folder, const char *body);

#endif
