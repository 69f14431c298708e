inarow_app_sources(canvas.cpp counts.cpp solution.cpp)
