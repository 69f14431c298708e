// On Windows a test that runs a program is skipped. tests/release/wine_suites.py then runs it from Linux.
#include "harness/harness.hpp"

namespace inarow::harness {
namespace {

[[noreturn]] void skip_for_windows() { skip_test("the harness starts no programs here"); }

}  // namespace

Process::Process(const std::vector<std::string>& /*command*/) { skip_for_windows(); }
Process::~Process() = default;
void Process::write(std::string_view /*input*/) { skip_for_windows(); }
std::string Process::read_line() { skip_for_windows(); }
void Process::await_error(std::string_view /*text*/) { skip_for_windows(); }
void Process::signal(int /*number*/) const { skip_for_windows(); }
Result Process::wait() { skip_for_windows(); }
Result Process::finish() { skip_for_windows(); }

Result run_command(const std::vector<std::string>& /*command*/, std::string_view /*input*/) {
  skip_for_windows();
}
Result run_inarow(std::vector<std::string> /*arguments*/, std::string_view /*input*/) { skip_for_windows(); }

}  // namespace inarow::harness
