# The libraries alone: the peers' compiler flags name a C++ standard, which does not suit C files.
# OMPL's own list also names libraries that its package does not install, and that are not needed.
pkg_check_modules(PEER_FCL REQUIRED fcl)
pkg_check_modules(OMPL REQUIRED ompl)
add_bench(route wideberth_io_static ompl ${PEER_FCL_LINK_LIBRARIES})
target_include_directories(bench-route SYSTEM PRIVATE ${OMPL_INCLUDE_DIRS} ${PEER_FCL_INCLUDE_DIRS})
