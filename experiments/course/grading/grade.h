/* Grades one submission. Of the student's folder it reads the C files and answers.yaml alone, and
 * it neither compiles nor loads anything in this process. */
#ifndef LTL_COURSE_GRADING_GRADE_H
#define LTL_COURSE_GRADING_GRADE_H

#include <jansson.h>

#include "course/assignment.h"

typedef enum { SANDBOX_REQUIRED, SANDBOX_IF_POSSIBLE, SANDBOX_OFF } sandbox_policy;

typedef struct {
    uint64_t seed;
    int seconds, megabytes; /* for each test */
    sandbox_policy sandbox;
    char *const *secrets; /* paths that students' code must not reach; ends with NULL */
} grade_options;

/* An object with the title, `score`, the points `possible` here, those left `unmarked` for want of
 * the key, those to be marked `by_hand`, the kind of `sandbox` (null if there is no code), and
 * `parts`. A part has `name`, `text`, `points`, `score` (null if it is not marked), `status` and
 * `feedback`.
 *
 * Whatever the student did, there is a report. An error is a fault of the assignment or machine. */
json_t *grade(const assignment *task, const char *folder, grade_options options, GError **error);

#endif
