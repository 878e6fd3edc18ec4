# The one library that the Python package loads: both of ours, and python/native.c. It does not
# depend on the version of Python.

add_library(wideberth_python MODULE ${PROJECT_SOURCE_DIR}/python/native.c
  ${wbr_core_objects} $<TARGET_OBJECTS:wbr_io_objects>)
set_target_properties(wideberth_python PROPERTIES PREFIX "" SUFFIX .so)
if(WIN32)
  set_target_properties(wideberth_python PROPERTIES SUFFIX .dll)
endif()
target_link_libraries(wideberth_python PRIVATE wbr_private wideberth_io_static)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # Another copy of wideberth in the same process must not take over our inner calls.
  target_link_options(wideberth_python PRIVATE LINKER:-Bsymbolic)
endif()

if(SKBUILD)
  install(TARGETS wideberth_python DESTINATION wideberth)
endif()
