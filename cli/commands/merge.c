// wideberth merge: the result of a clash run, from its shards.
#include "cli/clash_output.h"

// The library numbers the results that it refuses.
static wbr_status name_the_files(const cli *cli, wbr_error *error)
{
    for (size_t i = 0; strstr(error->message, "result ") && i < cli->arguments.count; i++) {
        char mention[32];
        snprintf(mention, sizeof mention, "result %zu ", i + 1);
        if (strncmp(error->message, mention, strlen(mention)) != 0) continue;
        wbr_error plain = *error;
        return REFUSE(error, "%s: %s", cli->arguments.words[i], plain.message);
    }
    return error->status;
}

static wbr_status run(cli *cli, wbr_error *error)
{
    size_t count = cli->arguments.count;
    if (!count) return REFUSE(error, "name the JSON file of each shard");
    clash_output plan;
    TRY(cli_plan_clash_output(cli, &plan, error));
    const wbr_clashes **shards = cli_allocate(cli, count, sizeof *shards, error);
    if (!shards) return WBR_ERROR_MEMORY;

    wbr_clashes *result;
    for (size_t i = 0; i < count; i++) {
        wbr_status status = wbr_clashes_read(cli->context, cli->arguments.words[i], &result, error);
        TRY(cli_keep_clashes(cli, status, &result, error));
        shards[i] = result;
    }
    if (wbr_clashes_merge(shards, count, &result, error) != WBR_OK)
        return name_the_files(cli, error);
    TRY(cli_keep_clashes(cli, WBR_OK, &result, error));
    return cli_output_clashes(cli, &plan, result, error);
}

static const cli_group *const groups[] = {&cli_clash_output_options, &cli_report_options, NULL};

const cli_command merge_command = {
    .name = "merge",
    .usage = "SHARD.json...",
    .summary = "Join the shards of a clash run",
    .description =
        "Takes the JSON of every `clash --shard I/N` of one run, in any order, and gives "
        "just what the run would have given in one piece. A shard that is missing, "
        "repeated or from another run is refused.",
    .groups = groups,
    .run = run};
