// `inarow serve`: the explorer and the JSON API, over HTTP.
#pragma once

#include "request/question/question.hpp"

namespace inarow::serve {

[[nodiscard]] request::Question serve_question();

}  // namespace inarow::serve
