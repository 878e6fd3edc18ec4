target_compile_definitions(cli_helpers PRIVATE WIDEBERTH_COMMAND="$<TARGET_FILE:wideberth_cli>")
add_dependencies(cli_helpers wideberth_cli)
