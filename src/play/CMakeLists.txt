inarow_library_layer(play USES notation solve support)
