target_compile_definitions(cli_helpers PRIVATE WIDEBERTH_COMMAND="$<TARGET_FILE:wideberth_cli>")
add_dependencies(cli_helpers wideberth_cli)

add_test(NAME cli.manual_runs
  COMMAND ${CMAKE_CURRENT_LIST_DIR}/manual_runs $<TARGET_FILE:wideberth_cli>
  WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/scratch)
