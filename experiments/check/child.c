#include "check/child.h"

#include <errno.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* What the module prints goes to standard error, away from the results. The alarm ends a process
 * whose parent has gone. */
G_GNUC_NORETURN static void run_as_child(check_function *function, const void *data, int seconds,
                                         check_outcome *outcome)
{
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    dup2(STDERR_FILENO, STDOUT_FILENO);
    signal(SIGALRM, SIG_DFL);
    alarm((unsigned)seconds + 2);
    function(data, outcome);
    outcome->finished = true;
    fflush(NULL);
    _exit(0);
}

bool check_child_start(check_child *self, check_function *function, const void *data, int seconds,
                       GError **error)
{
    *self = (check_child){-1, seconds, g_get_monotonic_time() + (gint64)seconds * G_USEC_PER_SEC,
                          mmap(NULL, sizeof *self->shared, PROT_READ | PROT_WRITE,
                               MAP_SHARED | MAP_ANONYMOUS, -1, 0)};
    fflush(NULL);
    if (self->shared != MAP_FAILED)
        self->id = fork();
    if (self->id == 0)
        run_as_child(function, data, seconds, self->shared);
    if (self->id > 0)
        return true;
    ltl_set_error(error, "cannot start a test: %s", g_strerror(errno));
    if (self->shared != MAP_FAILED)
        munmap(self->shared, sizeof *self->shared);
    return false;
}

/* The parent keeps the time, since a module can ignore an alarm. */
int check_child_finish(check_child *self, check_outcome *outcome)
{
    int status = 0;
    bool is_late = false;
    while (waitpid(self->id, &status, WNOHANG) == 0) {
        if (g_get_monotonic_time() > self->deadline)
            is_late = kill(self->id, SIGKILL) == 0;
        g_usleep(1000);
    }
    kill(-self->id, SIGKILL); /* if it began a group of its own, what it left running */
    *outcome = *self->shared;
    munmap(self->shared, sizeof *self->shared);
    outcome->context[sizeof outcome->context - 1] = '\0';
    outcome->message[sizeof outcome->message - 1] = '\0';

    outcome->hung = WIFSIGNALED(status) && (is_late || WTERMSIG(status) == SIGALRM);
    if (outcome->hung)
        check_fail(outcome, "it hangs, or needs a --timeout of more than %d s", self->seconds);
    else if (WIFSIGNALED(status))
        check_fail(outcome, "it crashes: %s", g_strsignal(WTERMSIG(status)));
    else if (!outcome->finished)
        check_fail(outcome, "it ends the program, with status %d", WEXITSTATUS(status));
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}
