#include "course/grading/sandbox.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum { LARGEST_FILE = 64 << 20, MOST_LINES = 16, MOST_BYTES = 2000 };

typedef struct {
    int megabytes, input, output;
    check_function *work;
    const void *data;
} cell;

static bool limit(int resource, rlim_t most)
{
    struct rlimit old;
    if (getrlimit(resource, &old) != 0)
        return false;
    return setrlimit(resource,
                     &(struct rlimit){MIN(most, old.rlim_cur), MIN(most, old.rlim_cur)}) == 0;
}

/* The limit is on data, not on addresses, of which threads reserve many that they never use. A
 * forgotten printf is no fault, so writes past the largest file just fail. */
static void work_in_cell(const void *data, check_outcome *outcome)
{
    const cell *self = data;
    signal(SIGXFSZ, SIG_IGN);
    if (setsid() < 0 || dup2(self->input, STDIN_FILENO) < 0 ||
        dup2(self->output, STDOUT_FILENO) < 0 || dup2(self->output, STDERR_FILENO) < 0 ||
        !limit(RLIMIT_FSIZE, LARGEST_FILE) || !limit(RLIMIT_DATA, (rlim_t)self->megabytes << 20))
        check_fail(outcome, "the grader cannot set its limits: %s", g_strerror(errno));
    else
        self->work(self->data, outcome);
}

bool confine(confinement limits, check_function *work, const void *data, check_outcome *outcome,
             GError **error)
{
    cell self = {limits.megabytes, open("/dev/null", O_RDONLY),
                 open(limits.log, O_WRONLY | O_CREAT | O_TRUNC, 0600), work, data};
    bool ran = self.input >= 0 && self.output >= 0
                   ? check_run_in_child(work_in_cell, &self, limits.seconds, outcome, error)
                   : ltl_fail(error, "cannot write %s: %s", limits.log, g_strerror(errno));
    if (self.input >= 0)
        close(self.input);
    if (self.output >= 0)
        close(self.output);
    return ran;
}

char *confine_output(confinement limits)
{
    char start[MOST_BYTES + 1] = "";
    FILE *file = fopen(limits.log, "r");
    if (file) {
        start[fread(start, 1, MOST_BYTES, file)] = '\0';
        fclose(file);
    }
    int lines = 0;
    for (char *at = start; *at; at++)
        if (*at == '\n' && ++lines == MOST_LINES)
            at[1] = '\0';
    return g_strdup(g_strchomp(start));
}
