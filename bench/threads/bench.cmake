# Our sides of three other groups, without their peers.
add_bench(threads wideberth_io_static)
target_sources(bench-threads PRIVATE grid/estate.c grid/house.c grid/ours.c ifc/reading.c
  index/ours.c index/play.c index/scene.c)
