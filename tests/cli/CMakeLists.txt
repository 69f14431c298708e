inarow_add_tests(batch_test.cpp count_kinds_test.cpp framework_test.cpp range_test.cpp reply_test.cpp values_test.cpp)

add_executable(probe probe.cpp)
target_link_libraries(probe PRIVATE inarow_cli)
target_link_libraries(test_cli PRIVATE inarow_cli)
add_dependencies(test_cli probe)
