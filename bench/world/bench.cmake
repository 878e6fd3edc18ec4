# The libraries alone: FCL's compiler flags name a C++ standard, which does not suit the C files.
pkg_check_modules(FCL REQUIRED fcl)
add_bench(world ${FCL_LINK_LIBRARIES})
target_include_directories(bench-world SYSTEM PRIVATE ${FCL_INCLUDE_DIRS})
