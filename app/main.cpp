#include <algorithm>
#include <utility>

#include "app/cli/program.hpp"
#include "app/serve/serve.hpp"
#include "platform/console/desktop.hpp"

int main(int argc, char** argv) {
  std::vector<inarow::request::Question> questions = inarow::request::questions();
  questions.push_back(inarow::serve::serve_question());
  std::vector<std::string> words(argv + std::min(argc, 1), argv + argc);
  if (words.empty() && inarow::platform::was_double_clicked()) words = {"serve", "--open", "--port", "0"};
  return inarow::cli::run_program("inarow", questions, std::move(words));
}
