// The reader serves every question, and advises flags that some of them lack.
#pragma once

#include "inarow/errors.hpp"
#include "request/question/arguments.hpp"

namespace inarow::request {

/// The same message, with other advice in place of any flag that the question does not declare.
[[nodiscard]] Message fit_advice(Message message, const Arguments& arguments);

}  // namespace inarow::request
