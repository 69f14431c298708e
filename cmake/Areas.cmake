# An area is a folder of one name under src/, app/ and tests/. The CMakeLists.txt of each of those
# calls one of these functions with its sources. See docs/architecture.md.

# Adds every folder below this one that has a CMakeLists.txt.
function(inarow_add_areas)
  file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
  endforeach()
endfunction()

# src/<area>: makes the target inarow_src_<area>, a part of the library.
function(inarow_library_sources)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME area)
  set(target inarow_src_${area})
  add_library(${target} OBJECT ${ARGN})
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
  target_sources(inarow_library PRIVATE $<TARGET_OBJECTS:${target}>)
endfunction()

# app/<area>: makes the target inarow_app_<area>. If the folder has a commands.cpp, the program gains
# the commands that its inarow::app::<area>_commands() returns.
function(inarow_app_sources)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME area)
  add_library(inarow_app_${area} STATIC ${ARGN})
  target_link_libraries(inarow_app_${area} PUBLIC inarow_framework)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/commands.cpp)
    set_property(GLOBAL APPEND PROPERTY INAROW_COMMAND_AREAS ${area})
  endif()
endfunction()

# A further program, built beside inarow, and installed and packaged with it.
function(inarow_add_program name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE inarow_framework)
  if(INAROW_INSTALL)
    install(TARGETS ${name})
  endif()
endfunction()

# tests/<area>: makes the GoogleTest program test_<area>. Its tests are named <area>.* and labelled
# "long" if their suite's name starts with Long, or else "quick".
function(inarow_add_tests)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME area)
  set(target test_${area})
  add_executable(${target} ${ARGN})
  target_link_libraries(${target} PRIVATE inarow_harness)
  add_dependencies(${target} inarow_program)
  set(common DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES TEST_PREFIX ${area}.)
  gtest_discover_tests(${target} ${common} TEST_FILTER "-Long*" PROPERTIES LABELS quick TIMEOUT 300)
  gtest_discover_tests(${target} ${common} TEST_FILTER "Long*" PROPERTIES LABELS long TIMEOUT 7200)
endfunction()
