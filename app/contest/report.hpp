// The report of `check`, in the format that the user chose.
#pragma once

#include "app/command.hpp"
#include "inarow/contest.hpp"

namespace inarow::app {

void write_check_report(Invocation& invocation, const CheckQuestion& question, const CheckReport& report);

}  // namespace inarow::app
