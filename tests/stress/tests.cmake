add_test(NAME stress.commands COMMAND ${CMAKE_CURRENT_LIST_DIR}/commands
  $<TARGET_FILE:wideberth_cli> ${CMAKE_CURRENT_BINARY_DIR}/scratch/stress.commands)

add_custom_target(stress_programs)
add_dependencies(stress_programs stress.failures stress.heap stress.sameness wideberth_cli)

# With no zone set, glibc's mktime allocates under a lock that ThreadSanitizer cannot see.
set_tests_properties(stress.sameness PROPERTIES ENVIRONMENT TZ=UTC0)
