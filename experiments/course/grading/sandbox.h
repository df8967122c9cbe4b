/* The child processes in which a student's code is compiled and run.
 *
 * Each has limits on time, memory and the size of files, and a seccomp filter. Landlock lets it
 * read only the toolchain and one scratch folder. On a kernel without Landlock, root runs it under
 * an account of its own, and the permissions of files keep it out. Either way, a trial process must
 * be seen to fail to open each secret before any student's code is run.
 */
#ifndef LTL_COURSE_GRADING_SANDBOX_H
#define LTL_COURSE_GRADING_SANDBOX_H

#include "check/child.h"

typedef enum { SANDBOX_NONE, SANDBOX_LANDLOCK, SANDBOX_ACCOUNT } sandbox_kind;
extern const char *const sandbox_kind_names[];

/* Start it at zero, which is a sandbox with the limits alone. */
typedef struct {
    sandbox_kind kind;
    int ruleset;   /* Landlock's */
    uid_t account; /* which is its group too */
} sandbox;

/* Its processes can read `scratch`, write `build`, which lies in that, and open none of the paths
 * in `secrets` nor this program. If that cannot be had, it fails and stays at zero. */
bool sandbox_open(sandbox *self, const char *scratch, const char *build, char *const *secrets,
                  GError **error);

typedef struct {
    check_function *function;
    const void *data;
    int seconds;
    int megabytes;    /* or 0 for no limit */
    bool is_compiler; /* only that can write files, or start programs */
    FILE *output;     /* for what it prints */
    FILE *kept;       /* the one other open file that it inherits; or NULL */
} sandbox_job;

/* The caller ends it with check_child_finish. */
bool sandbox_start(const sandbox *self, sandbox_job job, check_child *child, GError **error);

#endif
