inarow_library_layer(count USES legal platform rules support)
