inarow_app_sources(commands.cpp escape.cpp report.cpp)
set_target_properties(inarow_app_contest PROPERTIES UNITY_BUILD ON)
