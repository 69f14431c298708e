inarow_app_sources(book_command.cpp commands.cpp position_text.cpp solve_command.cpp)
