/* The grader knows the salt, the key and other students' answers, and a forked child would find
 * them in its memory. So a submission's code is graded by a worker: this program, started afresh
 * with the assignment's public files and a clean environment. */
#ifndef LTL_COURSE_GRADING_WORKER_H
#define LTL_COURSE_GRADING_WORKER_H

#include "course/grading/grade.h"

/* The word after `ltlab course` that starts one. */
#define WORKER_VERB "internal-worker"

/* The result of grade_code, from a worker. */
json_t *worker_grade_code(const assignment *task, const char *folder, grade_options options,
                          GError **error);

/* The worker's side. `words` follow the verb, and end with NULL. It first erases the bundled
 * assignments from its memory, and also `source`, the text that packs their files. */
json_t *worker_run(char **words, const char *source, GError **error);

#endif
