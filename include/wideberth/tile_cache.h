/// A folder that keeps a grid's tiles between runs, one file a tile, named by a hash of all that
/// the tile depends on. Any number of grids and processes may share one, and any file in it may be
/// deleted at any time. Part of libwideberth_io.
#ifndef WIDEBERTH_TILE_CACHE_H
#define WIDEBERTH_TILE_CACHE_H

#include <wideberth/grid.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wbr_tile_cache wbr_tile_cache;

/// Makes the folder, and those above it, where they are missing.
WBR_API wbr_status wbr_tile_cache_create(wbr_context *context, const char *folder,
                                         wbr_tile_cache **cache, wbr_error *error);
WBR_API void wbr_tile_cache_destroy(wbr_tile_cache *cache);

/// Sets the options' hooks. The cache must outlive the grids that are made with them.
WBR_API void wbr_tile_cache_attach(wbr_tile_cache *cache, wbr_grid_options *options);

/// A tile that cannot be written does not fail the grid. This gives the first such failure, if
/// there was one. Call it when no grid is building.
WBR_API wbr_status wbr_tile_cache_check(const wbr_tile_cache *cache, wbr_error *error);

#ifdef __cplusplus
}
#endif

#endif
