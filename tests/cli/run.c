#define _POSIX_C_SOURCE 200809L // NOLINT(bugprone-reserved-identifier,cert-dcl*): a feature macro

#include "cli/run.h"

#include "base/file.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

enum { MOST_WORDS = 128, FRESH_FILE = O_WRONLY | O_CREAT | O_TRUNC };

static const char OUT_PATH[] = "standard-output", ERR_PATH[] = "standard-error";

pid_t run_start(int output, const char *const *words)
{
    char *arguments[MOST_WORDS + 2] = {WIDEBERTH_COMMAND};
    for (size_t i = 0; words[i]; i++) {
        assert_true(i < MOST_WORDS);
        arguments[i + 1] = (char *)words[i];
    }
    assert_int_equal(close(open(OUT_PATH, FRESH_FILE, 0644)), 0);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, 2, ERR_PATH, FRESH_FILE, 0644);
    if (output >= 0)
        posix_spawn_file_actions_adddup2(&actions, output, 1);
    else
        posix_spawn_file_actions_addclose(&actions, 1);

    // Tests that run in the background have signals ignored, which the command would inherit.
    posix_spawnattr_t attributes;
    sigset_t all;
    sigfillset(&all);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
    pid_t child;
    assert_int_equal(posix_spawn(&child, arguments[0], &actions, &attributes, arguments, environ),
                     0);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return child;
}

outcome run_finish(pid_t child)
{
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    outcome done = {.exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status)};
    done.out = read_file(OUT_PATH, &done.out_length);
    done.err = read_file(ERR_PATH, NULL);
    done.json = json_loadb(done.out, done.out_length, JSON_REJECT_DUPLICATES, NULL);
    // A sanitizer exits with 1, which would pass for "blocked".
    if (strstr(done.err, "Sanitizer") || strstr(done.err, "runtime error:"))
        fail_msg("%s", done.err);
    return done;
}

outcome run_into(const char *path, const char *const *words)
{
    int output = path ? open(path, FRESH_FILE, 0644) : -1;
    assert_true(!path || output >= 0);
    pid_t child = run_start(output, words);
    if (output >= 0) close(output);
    return run_finish(child);
}

outcome run_words(const char *const *words)
{
    return run_into(OUT_PATH, words);
}

void outcome_free(outcome *outcome)
{
    free(outcome->out);
    free(outcome->err);
    json_decref(outcome->json);
}

json_t *value_at(json_t *root, const char *path)
{
    json_t *value = root;
    for (const char *step = path; value && *step;) {
        size_t length = strcspn(step, ".");
        value = json_is_array(value) ? json_array_get(value, strtoul(step, NULL, 10))
                                     : json_object_getn(value, step, length);
        step += length + (step[length] == '.');
    }
    if (!value) fail_msg("the JSON has no %s", path);
    return value;
}

const char *text_at(json_t *root, const char *path)
{
    const char *text = json_string_value(value_at(root, path));
    if (!text) fail_msg("%s is not text", path);
    return text ? text : "";
}

double number_at(json_t *root, const char *path)
{
    json_t *value = value_at(root, path);
    if (!json_is_number(value)) fail_msg("%s is not a number", path);
    return json_number_value(value);
}

size_t count_at(json_t *root, const char *path)
{
    json_t *value = value_at(root, path);
    if (!json_is_array(value)) fail_msg("%s is not a list", path);
    return json_array_size(value);
}

void write_text(const char *path, const char *text)
{
    remove(path); // which spares waiting for the disk
    assert_ok(wbr_file_write(NULL, path, text, strlen(text), &error));
}

char *read_file(const char *path, size_t *length)
{
    wbr_buffer contents;
    assert_ok(wbr_file_read(NULL, path, UINT32_MAX, &contents, &error));
    if (length) *length = contents.length;
    return contents.data;
}

void write_boxes(const char *path, const named_box *boxes, size_t count)
{
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    for (size_t i = 0; i < count; i++) {
        wbr_bounds box = boxes[i].box;
        fprintf(file, "o %s\n", boxes[i].name);
        for (int corner = 0; corner < 8; corner++)
            fprintf(file, "v %.17g %.17g %.17g\n", corner & 1 ? box.max.x : box.min.x,
                    corner & 2 ? box.max.y : box.min.y, corner & 4 ? box.max.z : box.min.z);
        fputs("f -8 -6 -5 -7\nf -4 -3 -1 -2\nf -8 -7 -3 -4\n"
              "f -6 -2 -1 -5\nf -8 -4 -2 -6\nf -7 -5 -1 -3\n",
              file);
    }
    assert_int_equal(fclose(file), 0);
}
