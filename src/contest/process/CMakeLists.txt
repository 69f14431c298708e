# The only part of the library that needs Linux.
inarow_library_layer(checker LEVEL -O1 USES contest notation platform support)
