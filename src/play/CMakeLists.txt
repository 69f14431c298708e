inarow_library_layer(play USES notation placing solve support)
