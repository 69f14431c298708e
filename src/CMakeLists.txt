find_package(Threads REQUIRED)

add_library(inarow_library STATIC)
set_target_properties(inarow_library PROPERTIES OUTPUT_NAME inarow EXPORT_NAME inarow)
add_library(inarow::inarow ALIAS inarow_library)
target_compile_features(inarow_library PUBLIC cxx_std_20)
target_include_directories(inarow_library PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                 $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(inarow_library PRIVATE Threads::Threads)
if(INAROW_USES_LIBCXX)
  target_compile_definitions(inarow_library INTERFACE _LIBCPP_ENABLE_EXPERIMENTAL) # for std::stop_token
endif()

add_subdirectory(platform)
add_subdirectory(support)
add_subdirectory(rules)
add_subdirectory(notation)
add_subdirectory(picture)
add_subdirectory(count)
add_subdirectory(games)
add_subdirectory(slide)
add_subdirectory(solve)
add_subdirectory(placing)
add_subdirectory(play)
add_subdirectory(contest)

# For the front ends, and no part of the installed library.
if(INAROW_BUILD_PROGRAM OR INAROW_BUILD_REQUEST)
  add_subdirectory(request)
endif()
