// The inarow program: the commands of every area. The build lists the areas in areas.inc.
#include <algorithm>
#include <vector>

#include "app/command.hpp"

namespace inarow::app {
#define INAROW_AREA(area) std::vector<Command> area##_commands();
#include "areas.inc"
#undef INAROW_AREA
}  // namespace inarow::app

int main(int argc, char** argv) {
  std::vector<inarow::app::Command> commands;
#define INAROW_AREA(area) std::ranges::move(inarow::app::area##_commands(), std::back_inserter(commands));
#include "areas.inc"
#undef INAROW_AREA
  return inarow::app::run_program("inarow", commands, argc, argv);
}
