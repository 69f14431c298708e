inarow_add_tests(batch_test.cpp framework_test.cpp values_test.cpp)

add_executable(probe probe.cpp)
target_link_libraries(probe PRIVATE inarow_framework)
add_dependencies(test_cli probe)
