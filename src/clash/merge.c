// Joining the shards of a run.
#include "clash/result.h"

#include "base/map.h"

static wbr_status check_shards(const wbr_clashes *const *shards, size_t count, index_map *seen,
                               wbr_error *error)
{
    const wbr_clash_run *first = &shards[0]->run;
    for (size_t i = 0; i < count; i++) {
        const wbr_clash_run *run = &shards[i]->run;
        if (!run->shard_count)
            return FAIL(error, WBR_ERROR_ARGUMENT, "result %zu is a whole run, not a shard", i + 1);
        if (run->shard_count != first->shard_count ||
            strcmp(run->fingerprint, first->fingerprint) != 0)
            return FAIL(error, WBR_ERROR_ARGUMENT,
                        "result %zu (shard %u/%u) is from another run than result 1 (shard %u/%u): "
                        "the models, their paths, the options or the version differ",
                        i + 1, run->shard, run->shard_count, first->shard, first->shard_count);
        if (map_get(seen, run->shard) != WBR_NONE)
            return FAIL(error, WBR_ERROR_ARGUMENT, "shard %u/%u is given twice", run->shard,
                        run->shard_count);
        TRY(wbr_map_put(shards[0]->context, seen, run->shard, 0, error));
    }
    if (count == first->shard_count) return WBR_OK;
    uint32_t missing = 1;
    while (map_get(seen, missing) != WBR_NONE) missing++;
    return FAIL(error, WBR_ERROR_ARGUMENT, "shard %u/%u is missing; %zu of them are here", missing,
                first->shard_count, count);
}

wbr_status wbr_clashes_merge(const wbr_clashes *const *shards, size_t count, wbr_clashes **merged,
                             wbr_error *error)
{
    CLEAR_OUTPUT(merged);
    REQUIRE_ARRAY(shards, count);
    for (size_t i = 0; i < count; i++) REQUIRE(shards[i]);
    if (!count) return FAIL(error, WBR_ERROR_ARGUMENT, "there are no shards to merge");
    index_map seen = {0};
    wbr_status status = check_shards(shards, count, &seen, error);
    wbr_map_free(shards[0]->context, &seen);
    TRY(status);

    wbr_clash_run run = wbr_clash_run_default();
    run.tolerance = shards[0]->run.tolerance;
    run.clearance = shards[0]->run.clearance;
    run.accept_skipped = shards[0]->run.accept_skipped;
    for (size_t i = 0; i < count; i++) {
        run.elements += shards[i]->run.elements;
        run.excused_assembly += shards[i]->run.excused_assembly;
        run.excused_hosted += shards[i]->run.excused_hosted;
        run.excused_connected += shards[i]->run.excused_connected;
        run.ignored += shards[i]->run.ignored;
    }
    wbr_clashes *all;
    status = wbr_clashes_begin(shards[0]->context, &run, &all, error);
    for (size_t i = 0; i < count && status == WBR_OK; i++)
        status = wbr_clashes_add_from(all, shards[i], true, error);
    return wbr_clashes_finish(all, status, merged, error);
}
