# check-cases uses the public headers alone, and needs no test library.
add_executable(check-cases ${CMAKE_CURRENT_LIST_DIR}/check_cases.c)
target_link_libraries(check-cases PRIVATE wideberth_static)

if(WBR_TESTS)
  enable_testing()
  set(cases ${PROJECT_SOURCE_DIR}/tests/cases)
  add_test(NAME cases.triangles COMMAND check-cases triangles ${cases}/tri_tri.txt)
  add_test(NAME cases.convex COMMAND check-cases convex ${cases}/convex.txt)
  add_test(NAME cases.wrong_answer COMMAND check-cases convex ${cases}/wrong.txt)
  set_tests_properties(cases.wrong_answer PROPERTIES PASS_REGULAR_EXPRESSION "1 passed, 2 failed")
endif()
