// What a run owns: its memory and its context.
#include "cli/session.h"

#include "cli/platform.h"

#include <stdlib.h>

typedef struct cli_cleanup {
    struct cli_cleanup *older;
    void (*destroy)(void *object);
    void *object;
} cli_cleanup;

static const cli_option COMMON[] = {
    {"json", NULL, "Print the result as one JSON object", 0},
    {"threads", "N", "How many threads to use (default: one for each core)", 0},
    {"verbose", NULL, "Say more, with details of the work on standard error", 0},
    {"help", NULL, "Show this help", 0},
    {0}};
const cli_group cli_common_options = {"Common options", COMMON, NULL};

wbr_status cli_defer(cli *cli, void (*destroy)(void *object), void *object, wbr_error *error)
{
    cli_cleanup *cleanup = malloc(sizeof *cleanup);
    if (!cleanup) {
        destroy(object);
        return REFUSE(error, "out of memory");
    }
    *cleanup = (cli_cleanup){cli->cleanups, destroy, object};
    cli->cleanups = cleanup;
    return WBR_OK;
}

void *cli_allocate(cli *cli, size_t count, size_t size, wbr_error *error)
{
    void *memory = calloc(count ? count : 1, size);
    if (!memory) cli_set_error(error, "out of memory");
    return memory && cli_defer(cli, free, memory, error) == WBR_OK ? memory : NULL;
}

void cli_clean_up(cli *cli)
{
    while (cli->cleanups) {
        cli_cleanup *newest = cli->cleanups;
        cli->cleanups = newest->older;
        newest->destroy(newest->object);
        free(newest);
    }
    wbr_context_destroy(cli->context);
}

enum { PROGRESS_WIDTH = 60 };

static double next_progress_at;
static bool progress_showing;

// The cursor is left at the start of the line, so that a result printed next overwrites it.
static void show_progress(void *user, const char *stage, uint64_t done, uint64_t total)
{
    (void)user;
    if (total != 0 && done >= total) {
        cli_erase_progress();
        return;
    }
    double now = cli_seconds();
    if (now < next_progress_at) return;
    next_progress_at = now + 0.1;
    char line[PROGRESS_WIDTH + 1];
    if (total != 0)
        snprintf(line, sizeof line, "%s: %.0f%%", stage, 100.0 * (double)done / (double)total);
    else
        snprintf(line, sizeof line, "%s: %llu", stage, (unsigned long long)done);
    fprintf(stderr, "%-*s\r", PROGRESS_WIDTH, line);
    progress_showing = true;
}

void cli_erase_progress(void)
{
    if (progress_showing) fprintf(stderr, "%*s\r", PROGRESS_WIDTH, "");
    progress_showing = false;
}

static bool is_cancelled(void *user)
{
    (void)user;
    return cli_is_stopping();
}

wbr_status cli_create_context(cli *cli, wbr_error *error)
{
    wbr_context_options options = wbr_context_options_default();
    TRY(cli_count(cli, "threads", 0, 1024, &options.threads, error));
    options.cancelled = is_cancelled;
    if (cli_has_terminal()) {
        options.progress = show_progress;
        next_progress_at = cli_seconds() + 0.3; // a quick run shows none
        // Results wait in the buffer until the progress line is gone.
        static char results[1 << 16];
        setvbuf(stdout, results, _IOFBF, sizeof results);
    }
    return wbr_context_create(&options, &cli->context, error);
}
