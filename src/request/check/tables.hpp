// What a check found, as CSV or JSON. Scripts read these, so they are in English only.
#pragma once

#include "inarow/contest.hpp"
#include "request/reply/reply.hpp"

namespace inarow::request {

/// "unknown" for a program that was cut short before any fault, and "error" for one that could not be run.
[[nodiscard]] std::string_view scripted_verdict(const ProgramResult& program);

/// A row for each case that differed. JSON has the summary too.
void write_case_table(Reply& reply, Problem problem, const ProgramResult& program);
/// A row for each program. JSON has the shared mistakes too.
void write_class_table(Reply& reply, Problem problem, const ClassReport& report);

}  // namespace inarow::request
