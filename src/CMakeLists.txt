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

# Each folder is a layer, and names the layers that it uses.
file(GLOB layers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
list(TRANSFORM layers REPLACE "/.*" "")
list(REMOVE_ITEM layers request)
foreach(layer IN LISTS layers)
  add_subdirectory(${layer})
endforeach()

# For the front ends, and no part of the installed library.
if(INAROW_BUILD_PROGRAM OR INAROW_BUILD_REQUEST)
  add_subdirectory(request)
endif()
