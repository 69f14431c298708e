#include "request/questions.hpp"

namespace inarow::request {

std::vector<Question> questions() {
  // clang-format off
  return {
      count_question(),
      sample_question(),
      list_question(),
      legal_question(),
      referee_question(),

      solve_question(),
      book_question(),
      move_question(),
      review_question(),
      explain_question(),
      prove_question(),
      verify_question(),
      dataset_question(),
      grade_question(),

      board_question(),
      shortest_question(),
      survey_question(),
      with_drop_puzzles(puzzles_question()),

      answer_question(),
      check_question(),
      export_question(),
  };
  // clang-format on
}

}  // namespace inarow::request
