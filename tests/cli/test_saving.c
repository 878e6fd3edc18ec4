// Whatever goes wrong, a good file is never replaced by a bad one, and no draft is left.
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier,cert-dcl*): a feature macro

#include "cli/run.h"

#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define MOVE "room.obj", "--load", "1x0.5x1", "--from", "1,1,0"
#define ROUTE "route", MOVE, "--to", "3,1,0"
#define CLASH "clash", "room.obj"
#define GRID "grid", "room.obj", "--height", "1"

static const char BUILDING[] = PROJECT_DIR "/examples/building.ifc";
static const char OLD[] = "the good file";
static const int STOPS[] = {SIGINT, SIGTERM, SIGHUP};

// Every way to write a file. The path follows the words.
static const struct writing {
    const char *path, *words[12];
} WRITINGS[] = {
    {"out.json", {ROUTE, "--output"}},
    {"out.svg", {ROUTE, "--svg"}},
    {"out.html", {ROUTE, "--report"}},
    {"out.html", {"reach", BUILDING, "--load", "3x3x2", "--from", "room:Loading bay", "--report"}},
    {"out.svg", {GRID, "--svg"}},
    {"out.png", {GRID, "--png"}},
    {"out.yaml", {GRID, "--ros"}},
    {"out.json", {CLASH, "--output"}},
    {"out.csv", {CLASH, "--output"}},
    {"out.bcf", {CLASH, "--output"}},
    {"out.html", {CLASH, "--report"}},
    {"out.json", {"merge", "shard.json", "--output"}},
    {"out.glb", {"export", "room.obj", "--output"}},
    {"out.obj", {"export", "room.obj", "--output"}}};
#define EACH_WRITING(each)                                                                         \
    const struct writing *each = WRITINGS;                                                         \
    (each) < WRITINGS + sizeof WRITINGS / sizeof *WRITINGS;                                        \
    (each)++

typedef struct command_line {
    const char *words[14];
} command_line;

static command_line writing_to(const struct writing *writing, const char *path)
{
    command_line line = {0};
    size_t count = 0;
    for (; writing->words[count]; count++) line.words[count] = writing->words[count];
    line.words[count] = path;
    return line;
}

static void expect(outcome done, int exit_code, const char *words)
{
    assert_exit(done, exit_code);
    if (*words) assert_contains(done.err, words);
    outcome_free(&done);
}

static void assert_holds(const char *path, const char *words)
{
    char *text = read_file(path, NULL);
    assert_contains(text, words);
    free(text);
}

static size_t count_files(const char *pattern, bool removing)
{
    glob_t found = {0};
    size_t count = glob(pattern, 0, NULL, &found) == 0 ? found.gl_pathc : 0;
    for (size_t i = 0; removing && i < count; i++) remove(found.gl_pathv[i]);
    globfree(&found);
    return count;
}

static void assert_untouched(const char *path)
{
    assert_holds(path, OLD);
    assert_int_equal(count_files("*.part", false), 0);
}

static int make_room(void **state)
{
    (void)state;
    count_files("*/*", true);
    count_files("*", true);
    write_boxes("room.obj",
                (named_box[]){{"floor", {{0, 0, -0.2}, {4, 3, 0}}},
                              {"post", {{2, 2.5, -0.1}, {2.2, 2.7, 2}}}},
                2);
    expect(run(CLASH, "--shard", "1/1", "--output", "shard.json"), 1, "");
    return 0;
}

static outcome run_with_room_for(rlim_t bytes, const char *const *words)
{
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){bytes, usual.rlim_max}), 0);
    int nowhere = open("/dev/null", O_WRONLY);
    pid_t child = run_start(nowhere, words);
    close(nowhere);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
    return run_finish(child);
}

TEST(a_full_disk_leaves_the_old_file)
{
    for (EACH_WRITING(each)) {
        write_text(each->path, OLD);
        expect(run_with_room_for(200, writing_to(each, each->path).words), 2,
               "cannot write: File too large");
        assert_untouched(each->path);
    }
}

TEST(files_of_one_run_are_replaced_together_or_not_at_all)
{
    write_text("out.json", OLD);
    expect(run_with_room_for(3000, WORDS(CLASH, "--output", "out.json", "--report", "out.html")), 2,
           "out.html: cannot write");
    assert_untouched("out.json");

    if (access("/dev/full", W_OK) != 0) skip();
    write_text("map.pgm", OLD);
    assert_int_equal(symlink("/dev/full", "map.yaml"), 0);
    assert_refused("map.yaml: cannot write: No space", GRID, "--ros", "map.yaml");
    assert_untouched("map.pgm");
    expect(run_into("/dev/full", WORDS(CLASH, "--json")), 2, "standard output: No space");
}

TEST(reviews_outlive_a_failure_to_save_over_them)
{
    expect(run(CLASH, "--output", "week.json"), 1, "");
    json_t *week = json_load_file("week.json", 0, NULL);
    json_object_set_new(value_at(week, "clashes.0"), "comment", json_string(OLD));
    assert_int_equal(json_dump_file(week, "week.json", 0), 0);
    json_decref(week);
    const char *const *again = WORDS(CLASH, "--previous", "week.json", "--output", "week.json");
    expect(run_with_room_for(200, again), 2, "cannot write");
    expect(run_words(again), 1, "");
    assert_untouched("week.json");
    assert_holds("week.json", "\"active\"");
}

TEST(a_cache_on_a_full_disk_costs_only_a_warning)
{
    expect(run_with_room_for(200, WORDS(GRID, "--cache", "tiles")), 0, "not kept in the cache");
    assert_int_equal(count_files("tiles/*.part", false), 0);
}

TEST(a_closed_pipe_is_a_failure_that_costs_no_file)
{
    for (EACH_WRITING(each)) {
        int ends[2];
        assert_int_equal(pipe(ends), 0);
        close(ends[0]);
        remove(each->path);
        pid_t child = run_start(ends[1], writing_to(each, each->path).words);
        close(ends[1]);
        expect(run_finish(child), 2, "cannot write to standard output");
        assert_int_equal(access(each->path, R_OK), 0);
    }
}

static void pause_briefly(void)
{
    nanosleep(&(struct timespec){.tv_nsec = 2000000}, NULL);
}

static bool has_ended(pid_t child)
{
    siginfo_t facts = {0};
    return waitid(P_PID, (id_t)child, &facts, WEXITED | WNOHANG | WNOWAIT) != 0 || facts.si_pid;
}

// The model is a pipe that never ends.
TEST(a_signal_stops_the_work_at_once)
{
    assert_int_equal(mkfifo("endless.obj", 0600), 0);
    for (size_t i = 0; i < sizeof STOPS / sizeof *STOPS; i++) {
        write_text("out.json", OLD);
        pid_t child = run_start(-1, WORDS("clash", "endless.obj", "--output", "out.json"));
        int model;
        while ((model = open("endless.obj", O_WRONLY | O_NONBLOCK)) < 0 && !has_ended(child))
            pause_briefly();
        kill(child, STOPS[i]);
        expect(run_finish(child), -STOPS[i], "");
        close(model);
        assert_untouched("out.json");
    }
}

// With one file drafted, the command waits for a reader of the next.
TEST(signals_in_the_middle_of_saving_leave_no_draft)
{
    assert_int_equal(mkfifo("unread.csv", 0600), 0);
    for (size_t i = 0; i < sizeof STOPS / sizeof *STOPS; i++) {
        write_text("out.json", OLD);
        pid_t child = run_start(-1, WORDS(CLASH, "--output", "out.json", "--output", "unread.csv"));
        struct stat draft;
        while ((stat("out.json.0.part", &draft) != 0 || draft.st_size == 0) && !has_ended(child))
            pause_briefly();
        for (; !has_ended(child); pause_briefly()) kill(child, STOPS[i]);
        expect(run_finish(child), -STOPS[i], "");
        assert_untouched("out.json");
    }
}

TEST(a_link_stays_a_link_and_a_file_keeps_its_permissions)
{
    assert_int_equal(mkdir("kept", 0700), 0);
    assert_int_equal(symlink("kept/latest.csv", "link.csv"), 0);
    assert_int_equal(symlink("week.csv", "kept/latest.csv"), 0);
    expect(run(CLASH, "--output", "link.csv"), 1, ""); // it leads nowhere yet
    assert_holds("kept/week.csv", "post");

    write_text("kept/week.csv", OLD);
    assert_int_equal(chmod("kept/week.csv", 0640), 0);
    expect(run(CLASH, "--output", "link.csv"), 1, "");
    assert_holds("kept/week.csv", "post");
    struct stat facts;
    assert_true(lstat("link.csv", &facts) == 0 && S_ISLNK(facts.st_mode));
    assert_true(lstat("kept/week.csv", &facts) == 0 && (facts.st_mode & 0777) == 0640);

    assert_int_equal(symlink("loop.csv", "loop.csv"), 0);
    assert_refused("loop.csv: cannot write", CLASH, "--output", "loop.csv");
}

TEST(a_read_only_file_is_not_replaced)
{
    write_text("signed.csv", OLD);
    assert_int_equal(chmod("signed.csv", 0444), 0);
    if (access("signed.csv", W_OK) == 0) skip(); // as root
    assert_refused("Permission denied", CLASH, "--output", "signed.csv");
    assert_untouched("signed.csv");
}

TEST(the_longest_name_can_be_written)
{
    char name[256];
    snprintf(name, sizeof name, "%0251d.csv", 0);
    expect(run(CLASH, "--output", name), 1, "");
    assert_holds(name, "post");
}

TEST(pipes_and_standard_output_are_written_in_place)
{
    assert_int_equal(mkfifo("pipe.csv", 0600), 0);
    int reader = open("pipe.csv", O_RDONLY | O_NONBLOCK);
    expect(run(CLASH, "--output", "pipe.csv"), 1, "");
    char text[1000] = "";
    assert_true(read(reader, text, sizeof text - 1) > 0);
    close(reader);
    assert_contains(text, "post");

    write_text("log", OLD);
    assert_int_equal(symlink("/dev/fd/1", "printed.obj"), 0);
    int log = open("log", O_WRONLY | O_APPEND);
    expect(run_finish(run_start(log, WORDS("export", "room.obj", "--output", "printed.obj"))), 0,
           "");
    close(log);
    assert_untouched("log");
    assert_holds("log", "o post");
    expect(run_into("both.json", WORDS(CLASH, "--output", "both.json")), 2, "is standard output");
}

TEST(no_output_replaces_an_input)
{
    write_text("rules.csv", "a,b,tolerance\n*,*,0\n");
    assert_int_equal(symlink("room.obj", "alias.svg"), 0);
    assert_int_equal(symlink("room.obj", "alias.csv"), 0);
    assert_int_equal(symlink("room.obj", "beside.pgm"), 0);
    assert_refused("would be lost", CLASH, "--rules", "rules.csv", "--output", "./rules.csv");
    assert_refused("would be lost", "merge", "shard.json", "--output", "shard.json");
    assert_refused("would be lost", ROUTE, "--svg", "alias.svg");
    assert_refused("would be lost", "clash", "a.obj", "--against", "room.obj", "--output",
                   "alias.csv");
    assert_refused("would be lost", GRID, "--ros", "beside.yaml");
}

// The models and shards do not exist, so a refusal of the path came before they were read.
TEST(a_path_that_cannot_be_written_is_refused_before_the_work)
{
    for (EACH_WRITING(each)) {
        char path[32];
        snprintf(path, sizeof path, "nowhere/%s", each->path);
        command_line line = writing_to(each, path);
        line.words[1] = "missing";
        expect(run_words(line.words), 2, "cannot write: No such file");
    }
    assert_int_equal(mkdir("folder.json", 0700), 0);
    assert_refused("it is a folder", "clash", "missing", "--output", "folder.json");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_disk_leaves_the_old_file),
        cmocka_unit_test(files_of_one_run_are_replaced_together_or_not_at_all),
        cmocka_unit_test(reviews_outlive_a_failure_to_save_over_them),
        cmocka_unit_test(a_cache_on_a_full_disk_costs_only_a_warning),
        cmocka_unit_test(a_closed_pipe_is_a_failure_that_costs_no_file),
        cmocka_unit_test(a_signal_stops_the_work_at_once),
        cmocka_unit_test(signals_in_the_middle_of_saving_leave_no_draft),
        cmocka_unit_test(a_link_stays_a_link_and_a_file_keeps_its_permissions),
        cmocka_unit_test(a_read_only_file_is_not_replaced),
        cmocka_unit_test(the_longest_name_can_be_written),
        cmocka_unit_test(pipes_and_standard_output_are_written_in_place),
        cmocka_unit_test(no_output_replaces_an_input),
        cmocka_unit_test(a_path_that_cannot_be_written_is_refused_before_the_work),
    };
    return cmocka_run_group_tests(tests, make_room, NULL);
}
