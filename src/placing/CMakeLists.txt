inarow_library_layer(placing USES support)
