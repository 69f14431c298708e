inarow_add_tests(api_test.cpp http_test.cpp scheduler_test.cpp)
target_link_libraries(test_serve PRIVATE inarow_serve)

if(NOT INAROW_SANITIZE)
  add_test(NAME serve.browser COMMAND ${PROJECT_SOURCE_DIR}/web/check test)
  add_test(NAME serve.chromium COMMAND ${PROJECT_SOURCE_DIR}/web/check long)
  foreach(check IN ITEMS workers firefox webkit static)
    add_test(NAME serve.${check} COMMAND ${PROJECT_SOURCE_DIR}/web/check ${check})
  endforeach()
  set(long_checks serve.chromium serve.firefox serve.webkit serve.static)
  set(quick_checks serve.browser serve.workers)
  set_tests_properties(${quick_checks} PROPERTIES LABELS quick)
  set_tests_properties(${long_checks} PROPERTIES LABELS long)
  set_tests_properties(${quick_checks} ${long_checks} PROPERTIES TIMEOUT 3600 SKIP_RETURN_CODE 77
                                                                 ENVIRONMENT INAROW=$<TARGET_FILE:inarow_program>)
endif()

find_package(Python3 REQUIRED)
add_test(NAME serve.parity COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/parity_test.py
                                   $<TARGET_FILE:inarow_program>)
set_tests_properties(serve.parity PROPERTIES LABELS quick TIMEOUT 600 ENVIRONMENT
                                             PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/harness)
