#include "app/solve/commands.hpp"

namespace inarow::app {

std::vector<Command> solve_commands() { return {solve_command(), book_command()}; }

}  // namespace inarow::app
