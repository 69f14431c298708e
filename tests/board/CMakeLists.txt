inarow_add_tests(reading_test.cpp rules_test.cpp text_test.cpp)
