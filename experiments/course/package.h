/* Gradescope's autograder zip: two scripts, an assignment with its key, and the source of ltlab. */
#ifndef LTL_COURSE_PACKAGE_H
#define LTL_COURSE_PACKAGE_H

#include "course/assignment.h"

/* `source` is a .tar.gz. `salt` may be NULL. Needs the program zip. */
bool package_write(const assignment *task, GBytes *source, const char *salt, const char *path,
                   GError **error);

#endif
