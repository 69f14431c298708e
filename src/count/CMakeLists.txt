inarow_library_layer(count USES legal platform support)
