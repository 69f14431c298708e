inarow_add_tests(svg_test.cpp)
target_link_libraries(test_serve PRIVATE inarow_app_svg)
