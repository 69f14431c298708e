#include "app/count/commands.hpp"

namespace inarow::app {

std::vector<Command> count_commands() {
  return {count_command(), sample_command(), list_command(), legal_command()};
}

}  // namespace inarow::app
