// The commands of inarow-mpi. Every rank answers the same words, and only rank 0 replies.
#pragma once

#include "app/mpi/start.hpp"
#include "request/question/question.hpp"

namespace inarow::mpi {

/// `start` must outlast them.
[[nodiscard]] request::Question count_on_ranks(Start& start);
[[nodiscard]] request::Question solve_on_ranks(Start& start);

}  // namespace inarow::mpi
