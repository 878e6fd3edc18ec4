#define _POSIX_C_SOURCE 200809L // NOLINT(bugprone-reserved-identifier,cert-dcl*): a feature macro

#include "cli/run.h"

#include "base/file.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>

extern char **environ;

enum { MOST_WORDS = 128 };

static const char OUT_PATH[] = "standard-output", ERR_PATH[] = "standard-error";

static int spawn_and_wait(const char *out_path, const char *const *words)
{
    char *arguments[MOST_WORDS + 2] = {WIDEBERTH_COMMAND};
    for (size_t i = 0; words[i]; i++) {
        assert_true(i < MOST_WORDS);
        arguments[i + 1] = (char *)words[i];
    }
    int flags = O_WRONLY | O_CREAT | O_TRUNC, status = 0;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, 2, ERR_PATH, flags, 0644);
    if (out_path)
        posix_spawn_file_actions_addopen(&actions, 1, out_path, flags, 0644);
    else
        posix_spawn_file_actions_addclose(&actions, 1);
    pid_t child;
    assert_int_equal(posix_spawn(&child, arguments[0], &actions, NULL, arguments, environ), 0);
    posix_spawn_file_actions_destroy(&actions);
    assert_int_equal(waitpid(child, &status, 0), child);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

outcome run_into(const char *path, const char *const *words)
{
    write_text(OUT_PATH, "");
    outcome done = {.exit_code = spawn_and_wait(path, words)};
    done.out = read_file(OUT_PATH, &done.out_length);
    done.err = read_file(ERR_PATH, NULL);
    done.json = json_loadb(done.out, done.out_length, JSON_REJECT_DUPLICATES, NULL);
    // A sanitizer exits with 1, which would pass for "blocked".
    if (strstr(done.err, "Sanitizer") || strstr(done.err, "runtime error:"))
        fail_msg("%s", done.err);
    return done;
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
