# Each of these makes a build of its own, which only the main build starts.
if(NOT PROJECT_BINARY_DIR STREQUAL "${PROJECT_SOURCE_DIR}/build")
  return()
endif()

add_test(NAME sanitizers.Long.asan COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check asan)
add_test(NAME sanitizers.Long.tsan COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check tsan)
add_test(NAME sanitizers.Long.fuzz COMMAND .ci/steps/fuzz WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(sanitizers.Long.asan sanitizers.Long.tsan sanitizers.Long.fuzz PROPERTIES LABELS long TIMEOUT 7200
                                                                                               RUN_SERIAL ON)
