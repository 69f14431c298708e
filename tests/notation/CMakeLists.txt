inarow_add_tests(command_test.cpp doubt_test.cpp layout_test.cpp position_test.cpp reading_test.cpp round_trip_test.cpp
                 table_test.cpp text_test.cpp)
