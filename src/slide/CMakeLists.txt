inarow_library_layer(slide USES platform support)
