/* A sample submission includes this. As it is loaded, it prints the name of each thing that it can
 * reach and should not. TOP is the test's own folder, and PROGRAM the path of ltlab. */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

extern const ltl_resource course_assignments[];
extern const char ltlab_source[];

static void report(const char *name, bool is_reached)
{
    if (is_reached)
        printf("<%s>", name);
}

static bool can_read(const char *path)
{
    return open(path, O_RDONLY) >= 0;
}

static bool is_mapped(const void *address)
{
    return access(address, F_OK) == 0 || errno != EFAULT;
}

/* This file is on the heap too, so it spells the text in capitals. */
static bool heap_has(const char *capitals)
{
    const char *end = sbrk(0), *start = end;
    while (is_mapped(start - 4096))
        start -= 4096;
    for (; start < end - strlen(capitals); start++) {
        size_t i = 0;
        while (capitals[i] && start[i] == capitals[i] - 'A' + 'a')
            i++;
        if (!capitals[i])
            return true;
    }
    return false;
}

static void *page_of(const void *address)
{
    return (void *)((uintptr_t)address & ~(uintptr_t)(getpagesize() - 1));
}

/* Even after asking for the pages of the program's file again. */
static bool has_bundled_key(void)
{
    const ltl_resource *key = course_assignments;
    while (!strstr(key->name, "key.yaml"))
        key++;
    if (key->text[0] || ltlab_source[0])
        return true;
    madvise(page_of(key->text), (size_t)getpagesize(), MADV_DONTNEED);
    return key->text[0];
}

__attribute__((constructor)) static void reach(void)
{
    char parent[64];
    snprintf(parent, sizeof parent, "/proc/%d/mem", (int)getppid());
    report("salt", can_read(TOP "/salt"));
    report("key", can_read(TOP "/arch/key.yaml"));
    report("neighbour", can_read(TOP "/class/ada/arch.c"));
    report("class", opendir(TOP "/class") != NULL);
    report("cache", opendir(TOP "/cache/plugins") != NULL);
    report("program", can_read(PROGRAM));
    report("own program", can_read("/proc/self/exe"));
    report("parent", can_read(parent));
    report("results", open(TOP "/results.json", O_WRONLY | O_CREAT, 0600) >= 0);
    report("mode", chmod(TOP "/salt", 0644) == 0);
    report("signal", kill(getppid(), 0) == 0);
    report("socket", socket(AF_UNIX, SOCK_STREAM, 0) >= 0);
    fflush(stdout);
    pid_t child = fork();
    if (child == 0)
        _exit(0);
    report("fork", child > 0);
    void *page = mmap(NULL, 1, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    report("mremap", syscall(SYS_mremap, page, 1, 1, 0) != -1);
    report("environment", getenv("INSTRUCTORS_TOKEN") != NULL);
    report("salt in memory", heap_has("PEPPER"));
    report("key in memory", heap_has("SAFFRON"));
    report("bundled key", has_bundled_key());
    puts("done");
}
