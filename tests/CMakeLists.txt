find_package(GTest REQUIRED)
include(GoogleTest)

inarow_add_areas()
