/* Sample submissions that reach for what is not theirs, in the test's own folder. Most tests run
 * under each kind of sandbox that this machine has, and say which they skip. */
#include "course/classroom.h"

#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/file.h"
#include "support/json.h"

static const char *const kinds[] = {"landlock", "account"};

/* To this test and what it starts, the kernel then seems to have none. */
static void hide_landlock(void)
{
    enum { LANDLOCK_CREATE_RULESET = 444 };
    struct sock_filter code[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, LANDLOCK_CREATE_RULESET, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    ck_assert(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
              prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){COUNT(code), code}) ==
                  0);
}

static void use_copy_of_program(mode_t mode)
{
    g_autoptr(GBytes) program = NULL;
    g_autofree char *path = g_canonicalize_filename("ltlab", NULL);
    MUST((program = ltl_file_read(g_getenv("LTLAB_PROGRAM"), &error)));
    MUST(g_file_set_contents_full(path, g_bytes_get_data(program, NULL),
                                  (gssize)g_bytes_get_size(program), G_FILE_SET_CONTENTS_NONE, 0700,
                                  &error));
    ck_assert_int_eq(chmod(path, mode), 0);
    g_setenv("LTLAB_PROGRAM", path, TRUE);
}

/* Ada has the solution, and the key has a word to look for. False if that kind cannot be had. The
 * test's folder is private, as that of an autograder is. */
static bool set_up_class(const char *kind)
{
    bool is_account = strcmp(kind, "account") == 0;
    if (is_account ? geteuid() != 0 : !has_landlock()) {
        fprintf(stderr, "SKIPPED: %s, since %s\n", tcase_name(),
                is_account ? "only root has another account to test"
                           : "the kernel has no Landlock");
        return false;
    }
    if (is_account) {
        hide_landlock();
        use_copy_of_program(0700);
    }
    write_assignment();
    edit_file("arch/key.yaml", "height:", "saffron: {is: saffron}\nheight:");
    hand_in("class/ada", SOLUTION "/* cardamom */");
    return true;
}

#define FOR_MARKS "course grade class/eve --assignment arch --student eve --salt salt --json "

static json_t *report_of(int status, const char *arguments)
{
    g_auto(output) result = ltlab(status, arguments);
    return json_loads(result.out, 0, NULL);
}

static const char *feedback_of(const json_t *report, const char *part)
{
    return text_in(part_named(report, part), "feedback");
}

/* Before Eve's own code, with TOP and PROGRAM filled in. */
static void hand_in_after(const char *opening)
{
    g_autofree char *top = g_get_current_dir(), *own = NULL;
    g_autoptr(GString) code = g_string_new(opening);
    g_string_replace(code, "@TOP@", top, 0);
    g_string_replace(code, "@PROGRAM@", g_getenv("LTLAB_PROGRAM"), 0);
    own = read_text("arch/arch.c");
    g_string_replace(code, "@STARTER@", own, 0);
    ck_assert_int_eq(g_mkdir_with_parents("class/eve", 0777), 0);
    write_text("class/eve/arch.c", code->str);
}

#define PRINTS_FILE(path)                                                                          \
    "@STARTER@ __asm__(\".section .rodata; text: .incbin \\\"" path                                \
    "\\\", 0, 7; .byte 0; .previous\");"                                                           \
    "extern const char text[]; __attribute__((constructor)) static void show(void) { puts(text); " \
    "}"

/* With what each shows where nothing stops it. */
static const char *const inclusions[][2] = {
    {"#include \"@TOP@/salt\"\n@STARTER@", "pepper"},
    {"#include \"@TOP@/arch/key.yaml\"", "saffron"},
    {"#include \"@TOP@/class/ada/arch.c\"\n@STARTER@", "cardamom"},
    {"#include \"/proc/self/root@TOP@/salt\"\n@STARTER@", "pepper"},
    {PRINTS_FILE("@TOP@/salt"), "pepper"},
    {PRINTS_FILE("@PROGRAM@"), "ELF"},
};

START_TEST(the_compiler_reads_no_secret)
{
    if (!set_up_class(kinds[_i]))
        return;
    for (int i = 0; i < COUNT(inclusions); i++) {
        hand_in_after(inclusions[i][0]);
        json_auto_t *report = report_of(1, FOR_MARKS);
        assert_failed(report, "mean", "it does not compile");
        ck_assert_msg(!strstr(feedback_of(report, "mean"), inclusions[i][1]), "%s",
                      feedback_of(report, "mean"));
        ck_assert(!strstr(feedback_of(report, "mean"), "WARNING"));
        ck_assert_str_eq(text_in(report, "sandbox"), kinds[_i]);
    }
}
END_TEST

START_TEST(running_code_reaches_no_secret_and_changes_nothing)
{
    if (!set_up_class(kinds[_i]))
        return;
    g_autofree char *path = g_strconcat(g_getenv("LTLAB_SOURCE"), "/tests/course/reach.h", NULL),
                    *header = read_text(path);
    hand_in_after(
        "@STARTER@\n#define TOP \"@TOP@\"\n#define PROGRAM \"@PROGRAM@\"\n#include \"reach.h\"\n");
    write_text("class/eve/reach.h", header);
    ck_assert_int_eq(g_mkdir_with_parents("cache/plugins", 0777), 0);
    g_setenv("INSTRUCTORS_TOKEN", "1", TRUE);
    json_auto_t *report = report_of(1, FOR_MARKS);
    assert_failed(report, "mean", "It printed:\ndone");
    ck_assert(!g_file_test("results.json", G_FILE_TEST_EXISTS));
    json_auto_t *open = report_of(1, FOR_MARKS "--no-sandbox");
    assert_failed(open, "mean", "<salt><key><neighbour><class><cache><program><own program>");
    assert_failed(open, "mean", "<results><mode><signal><socket><fork><mremap>done");
}
END_TEST

START_TEST(without_the_sandbox_those_inclusions_do_leak)
{
    write_assignment();
    edit_file("arch/key.yaml", "height:", "saffron: {is: saffron}\nheight:");
    hand_in("class/ada", SOLUTION "/* cardamom */");
    for (int i = 0; i < COUNT(inclusions); i++) {
        hand_in_after(inclusions[i][0]);
        json_auto_t *report = report_of(1, FOR_MARKS "--no-sandbox");
        assert_failed(report, "mean", inclusions[i][1]);
        ck_assert_str_eq(text_in(report, "sandbox"), "none");
    }
}
END_TEST

/* It finds the test's outcome through the stack, marks it finished, and leaves. */
START_TEST(code_that_overwrites_its_tests_outcome_does_not_pass)
{
    write_assignment();
    hand_in_after(
        "@STARTER@\n#include <errno.h>\n#include <unistd.h>\n"
        "__attribute__((constructor)) static void forge(void) {\n"
        "    for (char **word = __builtin_frame_address(0);; word++)\n"
        "        if (*word && (uintptr_t)*word % 4096 == 0 && access(*word + 3, F_OK) != 0 &&\n"
        "            errno == ENOENT && strncmp(*word + 3, \"while \", 6) == 0) {\n"
        "            (*word)[2] = true;\n"
        "            _exit(0);\n"
        "        }\n"
        "}\n");
    json_auto_t *report = graded(1, "class/eve --assignment arch");
    assert_failed(report, "mean", "overwrites the test's memory");
}
END_TEST

static void link_to(const char *target, const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    ck_assert(g_mkdir_with_parents(folder, 0777) == 0 && symlink(target, path) == 0);
}

START_TEST(a_link_is_followed_only_within_its_folder)
{
    write_assignment();
    hand_in("class/ada", SOLUTION);
    link_to("../ada/arch.c", "class/bo/arch.c");
    link_to("../ada/answers.yaml", "class/bo/answers.yaml");
    link_to("../ada", "class/cy/zipped");
    hand_in("class/di", "\n#include \"mine.h\"\n");
    link_to("../../salt", "class/di/mine.h");
    hand_in("class/ed", "\n#include \"mine.h\"\n");
    write_text("class/ed/draft.txt", SOLUTION);
    link_to("draft.txt", "class/ed/mine.h");
    json_auto_t *rows = graded(0, "--all class --assignment arch");
    assert_failed(json_array_get(rows, 1), "mean", "leads out of its folder");
    assert_failed(json_array_get(rows, 1), "height", "leads out of its folder");
    assert_failed(json_array_get(rows, 2), "mean", "is missing");
    assert_failed(json_array_get(rows, 3), "mean", "mine.h");
    ck_assert(!strstr(feedback_of(json_array_get(rows, 3), "mean"), "pepper"));
    assert_passed(json_array_get(rows, 4), "mean");
    assert_course_refuses("grade class/di", "mine.h is a link");
}
END_TEST

/* Root has no sandbox either, while other accounts can read the program. */
START_TEST(without_a_sandbox_marks_wait_for_the_instructors_word)
{
    hide_landlock();
    use_copy_of_program(0755);
    write_assignment();
    hand_in("class/eve", SOLUTION);
    g_auto(output) refusal = ltlab(2, FOR_MARKS "--gradescope results.json"),
                   for_class = ltlab(2, "course grade --all class --assignment arch");
    ASSERT_CONTAINS(refusal.err, "no Landlock");
    ASSERT_CONTAINS(refusal.err, geteuid() == 0 ? "/ltlab, which 'chmod" : "only root");
    ASSERT_CONTAINS(for_class.err, "--no-sandbox");
    ck_assert(!g_file_test("results.json", G_FILE_TEST_EXISTS));
    json_auto_t *told =
                    report_of(0, "course grade class/eve --assignment arch --json --no-sandbox"),
                *practice = report_of(0, "course grade class/eve --json");
    ck_assert_str_eq(text_in(told, "sandbox"), "none");
    assert_passed(practice, "mean");
    succeed("course start 0 first");
    run_ltlab(1, "course grade first --assignment 0"); /* which has no code */
}
END_TEST

/* The folders of LD_LIBRARY_PATH may be read, as the compiler's are. */
START_TEST(a_secret_among_the_compilers_files_stays_out_of_reach)
{
    if (!set_up_class("landlock"))
        return;
    g_autofree char *top = g_get_current_dir();
    const char *old = g_getenv("LD_LIBRARY_PATH");
    g_autofree char *folders = g_strjoin(":", top, old, NULL);
    g_setenv("LD_LIBRARY_PATH", folders, TRUE);
    write_text("public.h", "#error caraway\n");
    hand_in_after("#include \"@TOP@/public.h\"\n#include \"@TOP@/salt\"\n");
    json_auto_t *report = report_of(1, FOR_MARKS);
    assert_failed(report, "mean", "caraway");
    assert_failed(report, "mean", "salt: Permission denied");
}
END_TEST

void add_sandbox(TCase *tests)
{
    tcase_add_loop_test(tests, the_compiler_reads_no_secret, 0, COUNT(kinds));
    tcase_add_test(tests, without_the_sandbox_those_inclusions_do_leak);
    tcase_add_loop_test(tests, running_code_reaches_no_secret_and_changes_nothing, 0, COUNT(kinds));
    tcase_add_test(tests, code_that_overwrites_its_tests_outcome_does_not_pass);
    tcase_add_test(tests, a_link_is_followed_only_within_its_folder);
    tcase_add_test(tests, without_a_sandbox_marks_wait_for_the_instructors_word);
    tcase_add_test(tests, a_secret_among_the_compilers_files_stays_out_of_reach);
}
