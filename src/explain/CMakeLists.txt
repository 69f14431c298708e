inarow_library_layer(explain LEVEL -O1 USES solve support)
