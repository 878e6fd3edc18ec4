# The libraries alone: FCL's compiler flags name a C++ standard, which does not suit the C files.
pkg_check_modules(PEER_FCL REQUIRED fcl)
add_bench(world ${PEER_FCL_LINK_LIBRARIES})
target_include_directories(bench-world SYSTEM PRIVATE ${PEER_FCL_INCLUDE_DIRS})
