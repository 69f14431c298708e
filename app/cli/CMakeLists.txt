find_path(INAROW_CLI11_INCLUDE_DIR CLI/App.hpp REQUIRED) # as headers alone

inarow_layer(cli LEVEL -O0 USES notation platform request support SOURCES console.cpp help.cpp parser.cpp program.cpp terminal.cpp)
target_include_directories(inarow_cli PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(inarow_cli PUBLIC inarow_request inarow_console)
target_include_directories(inarow_cli SYSTEM PRIVATE ${INAROW_CLI11_INCLUDE_DIR})
