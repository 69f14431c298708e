inarow_app_sources(commands.cpp family.cpp shortest.cpp)
set_target_properties(inarow_app_slide PROPERTIES UNITY_BUILD ON)
target_link_libraries(inarow_app_slide PRIVATE inarow_app_svg)
