/* Where the compiler, its headers and the system's libraries are: all that a student's code may
 * read outside its own folder. */
#ifndef LTL_COURSE_GRADING_TOOLCHAIN_H
#define LTL_COURSE_GRADING_TOOLCHAIN_H

#include <glib.h>

/* The variables of the environment that list such folders; ends with NULL. */
extern const char *const toolchain_variables[];

/* Files and folders, of which some need not exist. */
GStrv toolchain_paths(void);

#endif
