# The target inarow_python makes packages that can be imported from this folder's part of the build.
# Its library needs nothing of Python's, so it builds for any version and for other systems.
file(GLOB sources CONFIGURE_DEPENDS native/*.cpp)
if(NOT TARGET inarow_cli)
  list(FILTER sources EXCLUDE REGEX "command.cpp$")
endif()
add_library(inarow_shared SHARED ${sources})
target_include_directories(inarow_shared PRIVATE .)
set(folder ${CMAKE_CURRENT_BINARY_DIR}/inarow_native)
set_target_properties(inarow_shared PROPERTIES PREFIX lib OUTPUT_NAME inarow LIBRARY_OUTPUT_DIRECTORY ${folder}
                                               RUNTIME_OUTPUT_DIRECTORY ${folder})
# The linker keeps the first copy of a shared template, which must be an optimised one.
target_compile_options(inarow_shared PRIVATE $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition> $<$<CONFIG:Release>:-O2>)
inarow_whole_archives(optimised inarow_library inarow_request)
target_link_libraries(inarow_shared PRIVATE ${optimised} inarow_request $<TARGET_NAME_IF_EXISTS:inarow_cli>
                                            $<TARGET_NAME_IF_EXISTS:inarow_serve>)
if(NOT APPLE AND NOT WIN32)
  target_link_options(inarow_shared PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/native/exports.map)
endif()

file(GLOB_RECURSE modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} inarow/*.py inarow/*.pyi
     inarow/py.typed inarow_native/*.py inarow_native/py.typed)
foreach(module IN LISTS modules)
  add_custom_command(OUTPUT ${module} COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_SOURCE_DIR}/${module} ${module}
                     DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${module} COMMENT "Copying ${module}" VERBATIM)
  list(APPEND copies ${CMAKE_CURRENT_BINARY_DIR}/${module})
endforeach()
add_custom_target(inarow_python ALL DEPENDS inarow_shared ${copies})

if(SKBUILD)
  install(TARGETS inarow_shared LIBRARY DESTINATION inarow_native RUNTIME DESTINATION inarow_native)
endif()
