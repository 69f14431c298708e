inarow_add_tests(built_in_book_test.cpp command_test.cpp dataset_test.cpp free_command_test.cpp free_player_test.cpp player_test.cpp
                 grade_command_test.cpp
                 puzzles_test.cpp review_test.cpp value_count_test.cpp ../solve/free_minimax.cpp ../solve/minimax.cpp)
