inarow_library_layer(legal USES support)
