list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
find_package(InarowGMP REQUIRED)
find_package(Threads REQUIRED)

add_library(inarow_library STATIC)
set_target_properties(inarow_library PROPERTIES OUTPUT_NAME inarow EXPORT_NAME inarow)
add_library(inarow::inarow ALIAS inarow_library)
target_compile_features(inarow_library PUBLIC cxx_std_20)
target_include_directories(inarow_library PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                 $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(inarow_library PRIVATE inarow::gmp Threads::Threads)

inarow_add_areas()
