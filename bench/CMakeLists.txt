# The groups named in WBR_BENCH. See README.md.

enable_language(CXX)
set(CMAKE_CXX_STANDARD 17)
find_package(PkgConfig REQUIRED)

add_library(bench_harness STATIC harness.c)
target_include_directories(bench_harness PUBLIC . ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(bench_harness PRIVATE BENCH_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(bench_harness PUBLIC wbr_private wideberth_static)

function(add_bench group)
  file(GLOB sources CONFIGURE_DEPENDS ${group}/*.c ${group}/*.cpp)
  add_executable(bench-${group} ${sources})
  target_link_libraries(bench-${group} PRIVATE bench_harness ${ARGN})
endfunction()

foreach(group ${WBR_BENCH})
  include(${group}/bench.cmake OPTIONAL)
endforeach()
