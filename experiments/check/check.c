#include "check/check.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

const check_test *check_tests_of(ltl_family family)
{
    static const check_test *const tables[] = {integrator_tests, sampler_tests,  directions_tests,
                                               lights_tests,     points_tests,   accelerator_tests,
                                               kernel_tests,     material_tests, generator_tests,
                                               metric_tests,     shadows_tests};
    G_STATIC_ASSERT(G_N_ELEMENTS(tables) == LTL_FAMILY_COUNT);
    return tables[family];
}

void check_set_context(check_outcome *outcome, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(outcome->context, sizeof outcome->context, format, arguments);
    va_end(arguments);
}

G_GNUC_PRINTF(2, 0)
static void set_message(check_outcome *outcome, const char *format, va_list arguments)
{
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    g_snprintf(outcome->message, sizeof outcome->message, outcome->context[0] ? "%s (%s)" : "%s%s",
               text, outcome->context);
}

bool check_fail(check_outcome *outcome, const char *format, ...)
{
    if (outcome->failed)
        return false;
    va_list arguments;
    va_start(arguments, format);
    set_message(outcome, format, arguments);
    va_end(arguments);
    outcome->failed = true;
    return true;
}

void check_note(check_outcome *outcome, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!outcome->message[0])
        set_message(outcome, format, arguments);
    va_end(arguments);
}

void check_plot_start(check_plot *plot, const char *x_label, const char *y_label)
{
    g_strlcpy(plot->x_label, x_label, sizeof plot->x_label);
    g_strlcpy(plot->y_label, y_label, sizeof plot->y_label);
    plot->count = 0;
}

void check_plot_add(check_plot *plot, double x, double observed, double expected)
{
    if (plot->count == CHECK_POINTS)
        return;
    plot->x[plot->count] = x;
    plot->observed[plot->count] = observed;
    plot->expected[plot->count++] = expected;
}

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
    fflush(stdout);
    _exit(0);
}

/* The parent keeps the time, since a module can ignore an alarm. */
static bool wait_for(pid_t child, int seconds, int *status, bool *is_late)
{
    gint64 deadline = g_get_monotonic_time() + (gint64)seconds * G_USEC_PER_SEC;
    pid_t ended = 0;
    while ((ended = waitpid(child, status, WNOHANG)) == 0) {
        if (g_get_monotonic_time() > deadline)
            *is_late = kill(child, SIGKILL) == 0;
        g_usleep(2000);
    }
    return ended == child;
}

bool check_run_in_child(check_function *function, const void *data, int seconds,
                        check_outcome *outcome, GError **error)
{
    check_outcome *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED)
        return ltl_fail(error, "cannot start a test: %s", g_strerror(errno));
    fflush(NULL);
    pid_t child = fork();
    if (child == 0)
        run_as_child(function, data, seconds, shared);
    int status = 0;
    bool is_late = false;
    bool ran = (child > 0 && wait_for(child, seconds, &status, &is_late)) ||
               ltl_fail(error, "cannot start a test: %s", g_strerror(errno));
    if (child > 0)
        kill(-child, SIGKILL); /* if the work began a group of its own, what it left running */
    *outcome = *shared;
    munmap(shared, sizeof *shared);
    outcome->context[sizeof outcome->context - 1] = '\0';
    outcome->message[sizeof outcome->message - 1] = '\0';

    outcome->hung = is_late || (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM);
    if (outcome->hung)
        check_fail(outcome, "it hangs, or needs a --timeout of more than %d s", seconds);
    else if (WIFSIGNALED(status))
        check_fail(outcome, "it crashes: %s", g_strsignal(WTERMSIG(status)));
    else if (!outcome->finished)
        check_fail(outcome, "it ends the program, with status %d", WEXITSTATUS(status));
    return ran;
}

typedef struct {
    const check_test *test;
    const check_subject *subject;
} test_call;

static void run_test_call(const void *data, check_outcome *outcome)
{
    const test_call *call = data;
    call->test->run(call->subject, outcome);
}

bool check_run(const check_test *test, const check_subject *subject, check_outcome *outcome,
               GError **error)
{
    return check_run_in_child(run_test_call, &(test_call){test, subject}, subject->seconds, outcome,
                              error);
}
