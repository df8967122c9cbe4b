/* Landlock, by which a process without privileges gives up its access to files (Linux 5.13). */
#ifndef LTL_COURSE_GRADING_LANDLOCK_H
#define LTL_COURSE_GRADING_LANDLOCK_H

#include <stdbool.h>

/* The descriptor of a ruleset that allows nothing yet; or -1 if the kernel has no Landlock. */
int landlock_new_ruleset(void);

/* Each allows a file, or all beneath a folder, and does nothing if the path does not exist. What
 * may be read may be executed. `except` lists real paths that stay out of reach, and ends with
 * NULL.
 */
void landlock_allow_reading(int ruleset, const char *path, char *const *except);
void landlock_allow_writing(int ruleset, const char *path);

/* For this thread and its descendants, for ever. It must have no_new_privs set. Sets errno. */
bool landlock_restrict(int ruleset);

#endif
