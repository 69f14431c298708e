inarow_library_layer(
  play
  USES notation placing solve support
  SOURCES dataset.cpp
          drop_puzzles.cpp
          grade.cpp
          lookahead.cpp
          placing_player.cpp
          player.cpp
          position_source.cpp
          review.cpp
          steps.cpp
          value_count.cpp)
