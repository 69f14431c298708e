find_package(nlohmann_json 3.10 REQUIRED)

inarow_layer(request USES contest count notation picture platform slide support)
target_link_libraries(inarow_request PUBLIC inarow::inarow nlohmann_json::nlohmann_json)
if(INAROW_SANITIZE OR INAROW_CHEAP_BUILD)
  target_compile_options(inarow_request PRIVATE -O0)
endif()
