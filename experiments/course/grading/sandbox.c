#include "course/grading/sandbox.h"

#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <linux/capability.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "course/grading/landlock.h"
#include "course/grading/seccomp.h"
#include "course/grading/toolchain.h"

const char *const sandbox_kind_names[] = {"none", "landlock", "account"};

enum { LARGEST_FILE = 64 << 20, MOST_OPEN_FILES = 1024, TRIAL_SECONDS = 60 };

/* The grader starts afresh with three descriptors, and opens only a few more. */
enum { MOST_DESCRIPTORS = 64 };

/* The IDs that systemd lends to short-lived services, and that no person has. */
enum { FIRST_ACCOUNT = 61184, ACCOUNT_COUNT = 4336 };

#define THIS_PROGRAM "/proc/self/exe"

static bool lower_limit(int resource, rlim_t most)
{
    struct rlimit old;
    if (getrlimit(resource, &old) != 0)
        return false;
    return setrlimit(resource,
                     &(struct rlimit){MIN(most, old.rlim_cur), MIN(most, old.rlim_cur)}) == 0;
}

/* The limit is on data, not on addresses, of which threads reserve many that they never use. A
 * forgotten printf is no fault, so writes past the largest file just fail. Without /proc, GLib
 * starts a program by closing every possible descriptor, and a container may allow a billion. */
static bool set_limits(sandbox_job job)
{
    signal(SIGXFSZ, SIG_IGN);
    return lower_limit(RLIMIT_FSIZE, LARGEST_FILE) && lower_limit(RLIMIT_NOFILE, MOST_OPEN_FILES) &&
           (!job.megabytes || lower_limit(RLIMIT_DATA, (rlim_t)job.megabytes << 20));
}

static bool drop_privileges(const sandbox *self)
{
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
    struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = {0};
    if (self->kind == SANDBOX_ACCOUNT &&
        (setgroups(0, NULL) != 0 || setgid(self->account) != 0 || setuid(self->account) != 0))
        return false;
    return syscall(SYS_capset, &header, none) == 0 && prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
           (self->kind != SANDBOX_LANDLOCK || landlock_restrict(self->ruleset));
}

/* In a session of its own it has no terminal, and the filter keeps its children in its group. A
 * change of account would clear the signal for the parent's death, so that is set afterwards. */
static bool enter(const sandbox *self, sandbox_job job, GError **error)
{
    if (setsid() < 0 || dup2(fileno(job.output), STDOUT_FILENO) < 0 ||
        dup2(fileno(job.output), STDERR_FILENO) < 0 || !set_limits(job) ||
        (self->kind != SANDBOX_NONE && !drop_privileges(self)) ||
        prctl(PR_SET_PDEATHSIG, SIGKILL) != 0)
        return ltl_fail(error, "the grader cannot restrict a process: %s", g_strerror(errno));
    for (int descriptor = STDERR_FILENO + 1; descriptor < MOST_DESCRIPTORS; descriptor++)
        if (!job.kept || descriptor != fileno(job.kept))
            close(descriptor);
    return self->kind == SANDBOX_NONE || seccomp_restrict(job.is_compiler, error);
}

typedef struct {
    const sandbox *box;
    sandbox_job job;
} sandboxed_job;

static void run_job(const void *data, check_outcome *outcome)
{
    const sandboxed_job *self = data;
    g_autoptr(GError) error = NULL;
    if (enter(self->box, self->job, &error))
        self->job.function(self->job.data, outcome);
    else
        check_fail(outcome, "%s", error->message);
}

bool sandbox_start(const sandbox *self, sandbox_job job, check_child *child, GError **error)
{
    return check_child_start(child, run_job, &(sandboxed_job){self, job}, job.seconds, error);
}

static void add_real_path(GStrvBuilder *paths, const char *path)
{
    char *real = realpath(path, NULL);
    if (real)
        g_strv_builder_add(paths, real);
    free(real);
}

/* Any other ltlab that is installed beside the compiler holds the bundled keys too. */
static void fill_ruleset(int ruleset, const char *scratch, const char *build, char *const *secrets)
{
    g_auto(GStrv) toolchain = toolchain_paths();
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)secrets);
    for (char **path = toolchain; *path; path++) {
        g_autofree char *program = g_build_filename(*path, "ltlab", NULL);
        add_real_path(builder, program);
    }
    g_auto(GStrv) except = g_strv_builder_end(builder);
    for (char **path = toolchain; *path; path++)
        landlock_allow_reading(ruleset, *path, except);
    landlock_allow_reading(ruleset, scratch, except);
    landlock_allow_writing(ruleset, build);
    landlock_allow_writing(ruleset, "/dev/null");
}

/* To the account's group, whatever the umask was. */
static bool make_readable(const char *path, uid_t account)
{
    g_autoptr(GDir) listing = g_dir_open(path, 0, NULL);
    bool done = chown(path, 0, account) == 0 && chmod(path, listing ? 0750 : 0640) == 0;
    for (const char *name; done && listing && (name = g_dir_read_name(listing));) {
        g_autofree char *entry = g_build_filename(path, name, NULL);
        done = make_readable(entry, account);
    }
    return done;
}

static bool choose_kind(sandbox *self, const char *scratch, const char *build, char *const *secrets,
                        GError **error)
{
    *self = (sandbox){SANDBOX_LANDLOCK, .ruleset = landlock_new_ruleset()};
    if (self->ruleset >= 0) {
        fill_ruleset(self->ruleset, scratch, build, secrets);
        return true;
    }
    if (geteuid() != 0)
        return ltl_fail(error, "this kernel has no Landlock (Linux 5.13 and later can have it), "
                               "and only root can change to another account");
    self->kind = SANDBOX_ACCOUNT;
    self->account = FIRST_ACCOUNT + (uid_t)getpid() % ACCOUNT_COUNT;
    return (make_readable(scratch, self->account) && chown(build, self->account, 0) == 0) ||
           ltl_fail(error, "this kernel has no Landlock, and no other account can be used: %s",
                    g_strerror(errno));
}

typedef struct {
    sandbox_kind kind;
    char *const *secrets;
} trial;

/* An account can reach the files in a folder that it may search, even if it cannot list them. It
 * reaches the program through /proc, whatever folder that lies in. */
static void try_to_open(const void *data, check_outcome *outcome)
{
    const trial *self = data;
    for (char *const *path = self->secrets; *path; path++) {
        bool is_account = self->kind == SANDBOX_ACCOUNT, is_program = path == self->secrets;
        if (open(is_program ? THIS_PROGRAM : *path, O_RDONLY | O_NONBLOCK) < 0 &&
            !(is_account && access(*path, X_OK) == 0))
            continue;
        check_fail(outcome,
                   is_account
                       ? "this kernel has no Landlock, and other accounts can read %s, "
                         "which 'chmod go-rwx' would mend"
                       : "students' code could read %s, which lies among the compiler's files",
                   *path);
    }
}

static bool run_trial(const sandbox *self, char *const *secrets, GError **error)
{
    check_child child;
    check_outcome outcome;
    sandbox_job job = {try_to_open, &(trial){self->kind, secrets}, TRIAL_SECONDS, .output = stderr};
    if (!sandbox_start(self, job, &child, error))
        return false;
    check_child_finish(&child, &outcome);
    return !outcome.failed || ltl_fail(error, "%s", outcome.message);
}

bool sandbox_open(sandbox *self, const char *scratch, const char *build, char *const *secrets,
                  GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_autofree char *program = g_file_read_link(THIS_PROGRAM, error);
    if (!program)
        return false;
    g_strv_builder_add(builder, program);
    for (char *const *path = secrets; *path; path++)
        add_real_path(builder, *path);
    g_auto(GStrv) paths = g_strv_builder_end(builder);
    if (choose_kind(self, scratch, build, paths, error) && run_trial(self, paths, error))
        return true;
    *self = (sandbox){0};
    return false;
}
