inarow_library_layer(
  solve
  USES platform support
  SOURCES board/bit_layout.cpp
          search/engine.cpp
          search/scorer.cpp
          solver.cpp
          stored/book.cpp
          stored/cache.cpp
          stored/knowledge.cpp
          stored/packed_book.cpp
          stored/score_file.cpp)

# Without its file, the library has no built-in book.
file(GLOB openings CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/*.opening)
inarow_embed(
  inarow_solve
  HEADER solve/stored/data_files.hpp
  FUNCTION inarow::solve::data_file
  FOLDER ${PROJECT_SOURCE_DIR}/data
  FILES ${openings})
