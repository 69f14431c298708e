if(CMAKE_CROSSCOMPILING OR INAROW_SANITIZE)
  return()
endif()

foreach(target IN ITEMS linux-x86_64 linux-aarch64 windows-x86_64 macos-arm64 macos-x86_64 others)
  add_test(NAME release.Long.${target} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check ${target} ${PROJECT_BINARY_DIR})
  set_tests_properties(release.Long.${target} PROPERTIES LABELS long TIMEOUT 7200 SKIP_RETURN_CODE 77 RUN_SERIAL ON)
endforeach()

find_package(Python3 REQUIRED)
add_test(NAME release.proxy COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/proxy_test.py
                                    $<TARGET_FILE:inarow_program>)
set_tests_properties(release.proxy PROPERTIES LABELS quick TIMEOUT 120 SKIP_RETURN_CODE 77)
