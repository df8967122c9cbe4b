/* A seccomp filter that lets a process compute and read files, and little else: no sockets, no
 * signals to others, no ptrace, no change to any file's mode. Other calls fail with ENOSYS. */
#ifndef LTL_COURSE_GRADING_SECCOMP_H
#define LTL_COURSE_GRADING_SECCOMP_H

#include "core/error.h"

/* For this process and its descendants, for ever. Only a compiler may also write files and start
 * programs. The process must have one thread, and no_new_privs set. */
bool seccomp_restrict(bool is_compiler, GError **error);

#endif
