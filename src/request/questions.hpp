// The declarations, each in the folder of its subject. questions.cpp puts them in order.
#pragma once

#include "request/question/question.hpp"

namespace inarow::request {

[[nodiscard]] Question count_question();
[[nodiscard]] Question sample_question();
[[nodiscard]] Question list_question();
[[nodiscard]] Question legal_question();
[[nodiscard]] Question referee_question();

[[nodiscard]] Question solve_question();
[[nodiscard]] Question book_question();
[[nodiscard]] Question move_question();
[[nodiscard]] Question review_question();
[[nodiscard]] Question explain_question();
[[nodiscard]] Question prove_question();
[[nodiscard]] Question verify_question();
[[nodiscard]] Question dataset_question();
[[nodiscard]] Question grade_question();
/// The question of sliding puzzles, made to give drop puzzles too.
[[nodiscard]] Question with_drop_puzzles(Question sliding);

[[nodiscard]] Question board_question();
[[nodiscard]] Question shortest_question();
[[nodiscard]] Question survey_question();
[[nodiscard]] Question puzzles_question();

[[nodiscard]] Question answer_question();
[[nodiscard]] Question check_question();
[[nodiscard]] Question export_question();

}  // namespace inarow::request
