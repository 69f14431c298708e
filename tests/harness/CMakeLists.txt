add_library(inarow_harness STATIC files.cpp process.cpp)
target_include_directories(inarow_harness PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(inarow_harness PUBLIC inarow_framework GTest::gtest GTest::gtest_main)
target_compile_definitions(inarow_harness PRIVATE INAROW_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
