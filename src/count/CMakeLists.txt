inarow_library_layer(count USES platform support)
