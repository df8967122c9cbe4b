/* Writes an assignment into a folder. Only files that assignment.yaml names are ever written, so a
 * solution or a salt that lies beside them is not handed out. */
#ifndef LTL_COURSE_HANDOUT_H
#define LTL_COURSE_HANDOUT_H

#include "course/assignment.h"

/* Without `force`, these two write nothing if any of their files is there. */

/* What a student gets: no key and no variants, but a rubric and a file for answers. */
bool handout_write(const assignment *task, const char *student, const char *folder, bool force,
                   GError **error);

/* What its author wrote. */
bool handout_write_source(const assignment *task, const char *folder, bool force, GError **error);

/* What the tests need: assignment.yaml, the scenes and the given plug-ins. All are public. */
bool handout_write_test_files(const assignment *task, const char *folder, GError **error);

/* Removes a folder that this program made, with all that is in it. */
void remove_scratch(char *folder);
typedef char scratch_folder;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(scratch_folder, remove_scratch)

#endif
