# The examples use the release build's program and library, so the sanitizer builds leave them out.
if(INAROW_SANITIZE)
  return()
endif()
find_package(Python3 REQUIRED)

set(check ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/examples.py)
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/*.md ${PROJECT_SOURCE_DIR}/docs/*.md
     ${PROJECT_SOURCE_DIR}/docs/methods/*.md)
foreach(page IN LISTS pages)
  file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${page})
  string(REGEX REPLACE "^docs/|\\.md$" "" name ${name})
  set(arguments ${page} --program $<TARGET_FILE:inarow_program> --compiler ${CMAKE_CXX_COMPILER}
                --libraries $<TARGET_FILE:inarow_library>)
  add_test(NAME docs.${name} COMMAND ${check} ${arguments})
  set_tests_properties(docs.${name} PROPERTIES LABELS quick TIMEOUT 300)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
  file(STRINGS ${page} long_examples REGEX "^ *```.* long( |$)" ENCODING UTF-8)
  if(long_examples)
    add_test(NAME docs.Long.${name} COMMAND ${check} ${arguments} --long)
    set_tests_properties(docs.Long.${name} PROPERTIES LABELS long TIMEOUT 7200)
  endif()
endforeach()

add_test(NAME docs.checker COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/examples_test.py)
set_tests_properties(docs.checker PROPERTIES LABELS quick)
