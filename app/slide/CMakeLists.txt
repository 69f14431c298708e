inarow_app_sources(commands.cpp family.cpp shortest.cpp)
set_target_properties(inarow_app_slide PROPERTIES UNITY_BUILD ON)
