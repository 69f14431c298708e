#include <vector>

#include "app/cli/program.hpp"
#include "app/serve/serve.hpp"
#include "native/interface.hpp"

namespace inarow::python {

int inarow_main(int count, const char* const* words) noexcept {
  std::vector<request::Question> questions = request::questions();
  questions.push_back(serve::serve_question());
  return cli::run_program("inarow", questions, {words, words + count});
}

}  // namespace inarow::python
