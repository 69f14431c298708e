inarow_library_layer(notation USES support)
find_package(nlohmann_json 3.10 REQUIRED)
target_link_libraries(inarow_notation PRIVATE nlohmann_json::nlohmann_json)
