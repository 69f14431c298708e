# A layer is a folder that may include only the public headers, its own, and those of the layers it USES.
# Few may include the system's headers. The build fails otherwise. See docs/architecture.md.

# Makes the static library inarow_NAME of the current folder, or with OBJECT an object library.
# Its sources are all those in the folder, but for the subfolders named by WITHOUT, or else just SOURCES.
# A layer that has no engine's inner loop may ask for a lower LEVEL of optimising, which shortens the build.
function(inarow_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer OBJECT LEVEL "USES;SOURCES;WITHOUT")
  file(GLOB_RECURSE files CONFIGURE_DEPENDS *.cpp *.hpp)
  if(NOT layer_SOURCES)
    file(GLOB_RECURSE layer_SOURCES RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
    foreach(folder IN LISTS layer_WITHOUT)
      list(FILTER layer_SOURCES EXCLUDE REGEX "^${folder}/")
    endforeach()
  endif()
  add_custom_command(
    OUTPUT includes.checked
    COMMAND ${CMAKE_COMMAND} -DLAYER=${name} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR} "-DUSES=${layer_USES}"
            -DROOT=${PROJECT_SOURCE_DIR} -P ${PROJECT_SOURCE_DIR}/cmake/CheckIncludes.cmake
    COMMAND ${CMAKE_COMMAND} -E touch includes.checked
    DEPENDS ${files} ${PROJECT_SOURCE_DIR}/cmake/CheckIncludes.cmake
    COMMENT "Checking the includes of ${name}"
    VERBATIM)
  if(layer_OBJECT)
    set(kind OBJECT)
  else()
    set(kind STATIC)
  endif()
  add_library(inarow_${name} ${kind} ${layer_SOURCES})
  add_custom_target(inarow_${name}_includes DEPENDS includes.checked)
  add_dependencies(inarow_${name} inarow_${name}_includes)
  set_target_properties(inarow_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  if(NOT WIN32 AND NOT APPLE)
    target_compile_options(inarow_${name} PRIVATE -fno-semantic-interposition)
  endif()
  if(layer_LEVEL STREQUAL "-O1" AND (INAROW_SANITIZE OR INAROW_CHEAP_BUILD))
    target_compile_options(inarow_${name} PRIVATE -Og)
  elseif(layer_LEVEL STREQUAL "-O0" OR NOT CMAKE_BUILD_TYPE STREQUAL "Debug")
    target_compile_options(inarow_${name} PRIVATE ${layer_LEVEL})
  endif()
  target_include_directories(inarow_${name} PUBLIC ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
endfunction()

# A layer that is a part of the installed library.
function(inarow_library_layer name)
  inarow_layer(${ARGV} OBJECT)
  target_sources(inarow_library PRIVATE $<TARGET_OBJECTS:inarow_${name}>)
endfunction()

# Sets `variable` to the linker's words that take every object of the given static libraries, in that order.
function(inarow_whole_archives variable)
  list(TRANSFORM ARGN REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE words)
  if(APPLE)
    list(TRANSFORM words PREPEND -Wl,-force_load,)
  else()
    set(words -Wl,--whole-archive ${words} -Wl,--no-whole-archive)
  endif()
  set(${variable} ${words} PARENT_SCOPE)
endfunction()
