# Each NAME.c here is the program example-NAME and the test examples.NAME. It links to the shared
# library, so it can use nothing but the public API.
file(GLOB examples CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.c)
foreach(source ${examples})
  get_filename_component(name ${source} NAME_WE)
  add_executable(example-${name} ${source})
  target_link_libraries(example-${name} PRIVATE wideberth)
  add_test(NAME examples.${name} COMMAND example-${name})
endforeach()
