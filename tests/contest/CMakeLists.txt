inarow_add_tests(
  answer_test.cpp
  check_test.cpp
  class_test.cpp
  derivation_test.cpp
  export_test.cpp
  habits_test.cpp
  isolation_test.cpp
  marks_test.cpp
  mistakes_test.cpp
  process_test.cpp
  source_test.cpp
  variant_test.cpp)
target_compile_options(test_contest PRIVATE -O0)
target_link_libraries(test_contest PRIVATE inarow_request)

# The tests start them thousands of times and measure their memory, so they are never sanitized.
foreach(program contestant trespasser)
  add_executable(${program} ${program}.cpp)
  target_compile_options(${program} PRIVATE -O1 -fno-sanitize=all)
  target_link_options(${program} PRIVATE -fno-sanitize=all -static)
  add_dependencies(test_contest ${program})
endforeach()
