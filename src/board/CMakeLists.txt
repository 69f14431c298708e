inarow_library_sources(board.cpp drawing.cpp grid.cpp notation.cpp scanner.cpp text.cpp)
