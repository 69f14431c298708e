inarow_add_tests(enumeration.cpp oracle_test.cpp)
