find_path(RECAST_HEADERS Recast.h PATH_SUFFIXES recastnavigation REQUIRED)
find_library(RECAST_LIBRARY Recast REQUIRED)
add_bench(grid wideberth_io_static ${RECAST_LIBRARY})
target_include_directories(bench-grid SYSTEM PRIVATE ${RECAST_HEADERS})
