/* Changing the files of a result folder without losing any.
 *
 * New files are made in a draft inside the folder, and moved in only when they are whole.
 * files.json records each with its checksum. A file is removed or replaced only if it is recorded
 * there and has not changed since. Any other that is in the way moves to a new folder, replaced-N.
 */
#ifndef LTL_RESULTS_FOLDER_H
#define LTL_RESULTS_FOLDER_H

#include "support/console.h"

#define DRAFT_PREFIX ".incomplete"

/* A report is made from results, so new results end the old report too. */
typedef enum { RESULT_FILES, REPORT_FILES } file_group;

typedef struct {
    const char *folder;
    file_group group;
    char *path; /* where the new files go */

    /* For draft_commit; all start as zero. */
    const GPtrArray *inputs; /* paths of files that must stay where they are, as they are */
    const char *users_file;  /* the name of a recorded file that holds the user's work */
    bool keeps_earlier;      /* then all earlier files move to replaced-N */
    bool is_partial;         /* then those that are not made anew stay */
} draft;

/* The caller clears it in any case, which removes what has not been moved in. */
bool draft_open(draft *self, const char *folder, file_group group, GError **error);
bool draft_commit(draft *self, console *out, GError **error);
void draft_clear(draft *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(draft, draft_clear)

/* Whether the folder has that file as ltlab wrote it. */
bool folder_has_unchanged(const char *folder, const char *name);

#endif
