# The library as other projects and Python meet it. They cannot load a sanitized or foreign build.
if(WBR_SANITIZE OR CMAKE_CROSSCOMPILING OR NOT WBR_IO OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  return()
endif()

if(WBR_INSTALL)
  foreach(way installed fetched)
    add_test(NAME install.${way} COMMAND ${CMAKE_CURRENT_LIST_DIR}/${way} ${PROJECT_BINARY_DIR})
    # The longest start first.
    set_tests_properties(install.${way} PROPERTIES COST 100 ENVIRONMENT CC=${CMAKE_C_COMPILER})
  endforeach()
endif()

# The system's Python comes first, since it is the one that sees the system's packages.
find_program(WBR_PYTHON python3 HINTS /usr/bin DOC "A Python with NumPy, pytest and Dask")
add_test(NAME python WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMAND ${WBR_PYTHON} -m pytest -q -p no:cacheprovider -o faulthandler_timeout=120 python/tests)
set_tests_properties(python PROPERTIES COST 100 TIMEOUT 600 ENVIRONMENT
  "PYTHONPATH=${PROJECT_SOURCE_DIR}/python;WIDEBERTH_LIBRARY=$<TARGET_FILE:wideberth_python>")
