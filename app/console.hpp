// Standard error, which messages and the progress bar share. `note` and `warn` are in command.hpp.
#pragma once

#include <string>

#include "inarow/control.hpp"

namespace inarow::app {

/// "[#####---------------]  25%  stage  3.2 s  120 MiB"
[[nodiscard]] std::string progress_line(const Progress& progress);

/// Redraws the bar on a terminal. Elsewhere, prints it as a line once a second.
void show_progress(const Progress& progress);
void clear_progress();

}  // namespace inarow::app
