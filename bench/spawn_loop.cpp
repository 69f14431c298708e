// The floor for `inarow check`: spawn_loop LANES LIST PROGRAM starts PROGRAM once for each file named in
// LIST, with that file as its input, LANES at a time. It reads no output and watches no limit.
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fstream>
#include <string>

int main(int argc, char** argv) {
  if (argc < 4) return 2;
  const int lanes = std::stoi(argv[1]);
  std::ifstream list(argv[2]);
  int running = 0;
  for (std::string input; std::getline(list, input); ++running) {
    if (running == lanes && wait(nullptr) > 0) --running;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, input.c_str(), O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    if (posix_spawn(nullptr, argv[3], &actions, nullptr, argv + 3, environ) != 0) return 1;
    posix_spawn_file_actions_destroy(&actions);
  }
  while (wait(nullptr) > 0) {
  }
}
