inarow_library_layer(picture LEVEL -O1 USES support)
