# Even the package's quick tests belong to the long suite, since their tools have to be installed first.
if(NOT INAROW_SANITIZE AND PROJECT_BINARY_DIR STREQUAL "${PROJECT_SOURCE_DIR}/build")
  add_test(NAME python.Long.quick COMMAND ${PROJECT_SOURCE_DIR}/.ci/steps/python --quick)
  add_test(NAME python.Long.rest COMMAND ${PROJECT_SOURCE_DIR}/.ci/steps/python --long)
  set_tests_properties(python.Long.quick python.Long.rest PROPERTIES LABELS long TIMEOUT 7200 RUN_SERIAL ON)
endif()
