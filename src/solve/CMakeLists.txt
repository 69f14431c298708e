inarow_library_sources(book.cpp cache.cpp engine.cpp inquiry.cpp layout.cpp score_file.cpp solver.cpp)
