inarow_library_layer(
  games
  USES support
  SOURCES chance.cpp games.cpp)
