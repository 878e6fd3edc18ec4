// The grid checks every tile that it loads, so nothing here needs to trust or lock a file.
#include <wideberth/tile_cache.h>

#include "base/context.h"
#include "base/file.h"
#include "base/platform.h"
#include "base/writer.h"

#include <stdatomic.h>

#define LARGEST_TILE ((uint64_t)1 << 31)

struct wbr_tile_cache {
    wbr_context *context;
    atomic_bool failed;
    wbr_error failure; // written by the thread that set `failed`
    char folder[];
};

static wbr_status tile_path(const wbr_tile_cache *cache, const char *key, wbr_buffer *path,
                            wbr_error *error)
{
    writer out = {.context = cache->context};
    wbr_write_format(&out, "%s/%s.tile", cache->folder, key);
    return wbr_writer_finish(&out, path, error);
}

static bool load_tile(void *data, const char *key, wbr_buffer *bytes)
{
    const wbr_tile_cache *cache = data;
    wbr_buffer path;
    if (tile_path(cache, key, &path, NULL) != WBR_OK) return false;
    bool loaded = wbr_path_kind(path.data, NULL) == PATH_FILE &&
                  wbr_file_read(cache->context, path.data, LARGEST_TILE, bytes, NULL) == WBR_OK;
    wbr_buffer_free(&path);
    return loaded;
}

static void store_tile(void *data, const char *key, const void *bytes, size_t length)
{
    wbr_tile_cache *cache = data;
    wbr_error error;
    wbr_buffer path = {0};
    wbr_status status = tile_path(cache, key, &path, &error);
    // A hook could not pass a cancellation on.
    wbr_context steady = wbr_context_uncancelled(cache->context);
    if (status == WBR_OK) status = wbr_file_write(&steady, path.data, bytes, length, &error);
    wbr_buffer_free(&path);
    if (status != WBR_OK && !atomic_exchange(&cache->failed, true)) cache->failure = error;
}

static wbr_status make_folders(char *path, wbr_error *error)
{
    // What goes wrong higher up shows at the last.
    for (char *slash = path + 1; (slash = strpbrk(slash, "/\\")); slash++) {
        char kept = *slash;
        *slash = 0;
        wbr_path_make_folder(path);
        *slash = kept;
    }
    path_kind kind = wbr_path_kind(path, NULL);
    if (kind != PATH_MISSING && kind != PATH_FOLDER)
        return FAIL(error, WBR_ERROR_FILE, "%s: it is not a folder", path);
    if (!wbr_path_make_folder(path)) return wbr_file_failure(path, "make the folder", error);
    return WBR_OK;
}

wbr_status wbr_tile_cache_create(wbr_context *context, const char *folder, wbr_tile_cache **cache,
                                 wbr_error *error)
{
    CLEAR_OUTPUT(cache);
    if (!folder || !*folder)
        return FAIL(error, WBR_ERROR_ARGUMENT, "a cache needs the name of a folder");
    size_t length = strlen(folder) + 1;
    wbr_tile_cache *made = wbr_allocate_zeroed(context, 1, sizeof *made + length);
    if (!made) return OUT_OF_MEMORY(error);
    made->context = context;
    memcpy(made->folder, folder, length);
    wbr_status status = make_folders(made->folder, error);
    if (status == WBR_OK)
        *cache = made;
    else
        wbr_tile_cache_destroy(made);
    return status;
}

void wbr_tile_cache_destroy(wbr_tile_cache *cache)
{
    if (cache) wbr_free(cache->context, cache);
}

void wbr_tile_cache_attach(wbr_tile_cache *cache, wbr_grid_options *options)
{
    if (!cache || !options) return;
    options->cache = cache;
    options->load_tile = load_tile;
    options->store_tile = store_tile;
}

wbr_status wbr_tile_cache_check(const wbr_tile_cache *cache, wbr_error *error)
{
    REQUIRE(cache);
    if (!atomic_load(&cache->failed)) return WBR_OK;
    if (error) *error = cache->failure;
    return cache->failure.status;
}
