// What a check found, as CSV or JSON. Scripts read these, so they are in English only.
#pragma once

#include "inarow/contest.hpp"
#include "request/reply/reply.hpp"

namespace inarow::request {

/// A row for each case that differed. JSON has the summary too.
void write_case_table(Reply& reply, const CheckQuestion& question, const ProgramResult& program);
/// A row for each program. JSON has the shared mistakes too.
void write_class_table(Reply& reply, Problem problem, const ClassReport& report);

}  // namespace inarow::request
