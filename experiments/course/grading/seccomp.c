#include "course/grading/seccomp.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/sched.h>
#include <linux/seccomp.h>
#include <stdint.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

/* The C library can be newer than the kernel's headers, and cannot do without these two calls. */
#if defined __x86_64__
#define ARCHITECTURE AUDIT_ARCH_X86_64
#define CALL_GETRANDOM 318
#define CALL_RSEQ 334
#elif defined __AARCH64EL__
#define ARCHITECTURE AUDIT_ARCH_AARCH64
#define CALL_GETRANDOM 278
#define CALL_RSEQ 293
#endif

#ifdef ARCHITECTURE

/* mremap is left out on purpose: it could grow a mapping of the program's file over the keys. */
/* clang-format off */
static const uint32_t for_all[] = {
    SYS_read, SYS_pread64, SYS_readv, SYS_write, SYS_writev, SYS_lseek, SYS_close, SYS_fstat,
    SYS_newfstatat, SYS_faccessat, SYS_readlinkat, SYS_getdents64, SYS_getcwd, SYS_brk, SYS_mmap,
    SYS_munmap, SYS_mprotect, SYS_madvise, SYS_futex, SYS_set_robust_list, SYS_set_tid_address,
    CALL_RSEQ, SYS_sched_yield, SYS_sched_getaffinity, SYS_rt_sigaction, SYS_rt_sigprocmask,
    SYS_rt_sigreturn, SYS_sigaltstack, SYS_restart_syscall, SYS_clock_gettime, SYS_clock_getres,
    SYS_gettimeofday, SYS_nanosleep, SYS_clock_nanosleep, SYS_getpid, SYS_gettid, SYS_getuid,
    SYS_geteuid, SYS_getgid, SYS_getegid, SYS_getrusage, SYS_times, SYS_sysinfo, SYS_uname,
    CALL_GETRANDOM, SYS_exit, SYS_exit_group,
#ifdef __x86_64__
    SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_time, SYS_arch_prctl,
#endif
};

static const uint32_t for_compilers[] = {
    SYS_openat, SYS_pwrite64, SYS_ftruncate, SYS_fsync, SYS_mkdirat, SYS_unlinkat, SYS_renameat,
    SYS_umask, SYS_chdir, SYS_pipe2, SYS_dup, SYS_dup3, SYS_ppoll, SYS_execve, SYS_wait4,
    SYS_getppid,
#ifdef __x86_64__
    SYS_open, SYS_mkdir, SYS_unlink, SYS_rename, SYS_pipe, SYS_dup2, SYS_poll, SYS_vfork,
#endif
};
/* clang-format on */

/* A call is allowed if its argument, under the mask, has the value. */
typedef struct {
    uint32_t call, argument, mask, value;
} rule;

static void add_rule(GArray *program, rule allowed)
{
    uint32_t low_word = (uint32_t)offsetof(struct seccomp_data, args) + 8 * allowed.argument;
    const struct sock_filter code[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, allowed.call, 0, 4),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, low_word),
        BPF_STMT(BPF_ALU | BPF_AND | BPF_K, allowed.mask),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, allowed.value, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    g_array_append_vals(program, code, G_N_ELEMENTS(code));
}

static void add_rules(GArray *program, bool is_compiler)
{
    const uint32_t all = UINT32_MAX, self = (uint32_t)getpid(),
                   writing = O_ACCMODE | O_CREAT | O_TRUNC;
    const rule rules[] = {
        {SYS_openat, 2, writing, O_RDONLY},
        {SYS_clone, 0, CLONE_THREAD, CLONE_THREAD},
        {SYS_tgkill, 0, all, self}, /* for abort */
        {SYS_prlimit64, 0, all, 0}, /* its own */
        {SYS_fcntl, 1, ~3u, 0},     /* F_DUPFD to F_GETFL. F_SETOWN would send signals */
        {SYS_fcntl, 1, all, F_DUPFD_CLOEXEC},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(for_all); i++)
        add_rule(program, (rule){.call = for_all[i]});
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++)
        add_rule(program, rules[i]);
    if (!is_compiler)
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(for_compilers); i++)
        add_rule(program, (rule){.call = for_compilers[i]});
    add_rule(program, (rule){SYS_clone, 0, CLONE_NEWUSER, 0});
}

bool seccomp_restrict(bool is_compiler, GError **error)
{
    /* Another architecture's calls have other numbers. */
    const struct sock_filter start[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, arch)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, ARCHITECTURE, 1, 0),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_KILL),
    };
    const struct sock_filter end = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS);
    g_autoptr(GArray) program = g_array_new(FALSE, FALSE, sizeof end);
    g_array_append_vals(program, start, G_N_ELEMENTS(start));
    add_rules(program, is_compiler);
    g_array_append_val(program, end);
    struct sock_fprog filter = {(unsigned short)program->len, (struct sock_filter *)program->data};
    return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0 ||
           ltl_fail(error, "the kernel refuses a seccomp filter: %s", g_strerror(errno));
}

#else

bool seccomp_restrict(bool is_compiler, GError **error)
{
    return ltl_fail(error, "ltlab has seccomp filters only for x86-64 and AArch64");
}

#endif
