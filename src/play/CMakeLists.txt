inarow_library_layer(
  play
  USES notation solve support
  SOURCES dataset.cpp
          drop_puzzles.cpp
          grade.cpp
          lookahead.cpp
          player.cpp
          position_source.cpp
          review.cpp
          steps.cpp
          value_count.cpp)
