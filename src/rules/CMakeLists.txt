inarow_library_layer(rules USES support)
