add_subdirectory(${PROJECT_SOURCE_DIR}/src/platform/console console)
add_subdirectory(cli)
add_subdirectory(serve)
add_subdirectory(mpi)

add_executable(inarow_program main.cpp)
set_target_properties(inarow_program PROPERTIES OUTPUT_NAME inarow)
# The linker keeps the first copy of a shared template, and the front ends' copies are not optimised.
inarow_whole_archives(optimised inarow_request inarow_library)
target_link_libraries(inarow_program PRIVATE ${optimised} inarow_cli inarow_serve)

# Loading the shared C++ library would take longer than answering a contest problem.
include(CheckLinkerFlag)
check_linker_flag(CXX "-static-libstdc++;-static-libgcc" INAROW_HAS_STATIC_RUNTIME)
if(INAROW_HAS_STATIC_RUNTIME AND NOT INAROW_SANITIZE AND NOT CMAKE_CROSSCOMPILING)
  target_link_options(inarow_program PRIVATE -static-libstdc++ -static-libgcc LINKER:--gc-sections)
endif()

if(INAROW_INSTALL)
  install(TARGETS inarow_program)
endif()
if(INAROW_INSTALL AND NOT CMAKE_CROSSCOMPILING)
  set(man_page ${CMAKE_CURRENT_BINARY_DIR}/inarow.1)
  add_custom_command(
    TARGET inarow_program POST_BUILD
    COMMAND inarow_program --man-page > ${man_page}
    BYPRODUCTS ${man_page})
  install(FILES ${man_page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()
