inarow_library_layer(notation USES support)
find_package(nlohmann_json 3.10 REQUIRED)
target_link_libraries(inarow_notation PRIVATE nlohmann_json::nlohmann_json)
target_include_directories(inarow_notation SYSTEM PRIVATE ${INAROW_BOOST_INCLUDE_DIR})
