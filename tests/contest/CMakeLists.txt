inarow_add_tests(
  answer_test.cpp
  check_test.cpp
  class_test.cpp
  derivation_test.cpp
  export_test.cpp
  mistakes_test.cpp
  process_test.cpp
  source_test.cpp
  variant_test.cpp)
target_compile_options(test_contest PRIVATE -O0)
target_link_libraries(test_contest PRIVATE inarow_request)

# The tests start it thousands of times and measure its memory, so it is never sanitized.
add_executable(contestant contestant.cpp)
target_compile_options(contestant PRIVATE -O1 -fno-sanitize=all)
target_link_options(contestant PRIVATE -fno-sanitize=all -static-libstdc++ -static-libgcc)
add_dependencies(test_contest contestant)
