inarow_library_layer(slide USES platform rules support)
