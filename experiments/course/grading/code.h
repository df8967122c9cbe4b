/* Compiles a submission's modules and runs the tests of each part, all in sandboxed children. */
#ifndef LTL_COURSE_GRADING_CODE_H
#define LTL_COURSE_GRADING_CODE_H

#include "course/grading/grade.h"

/* `scratch` holds the assignment's public files in assignment/, and `folder` is the submission.
 *
 * The result has `sandbox`, the name of its kind, and `parts`: by name, whether each part with
 * tests has `passed`, and its `feedback`. Children inherit this process's memory, so it must hold
 * no secret; see worker.h. */
json_t *grade_code(const char *scratch, const char *folder, grade_options options, GError **error);

#endif
