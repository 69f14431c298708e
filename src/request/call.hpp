// One asking of a question: all that its `answer` is given.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "inarow/control.hpp"
#include "request/front_end.hpp"
#include "request/question/arguments.hpp"
#include "request/question/question.hpp"
#include "request/reply/reply.hpp"
#include "support/text/message.hpp"

namespace inarow::request {

/// The command line's exit status. An error that passes gets one too: CheckError `fault`, InputError and
/// StorageError `bad_input`, LimitError `limit`.
enum class Status : std::uint8_t { answered = 0, fault = 1, bad_input = 2, limit = 3, interrupted = 130 };

struct Call {
  const Arguments& arguments;
  const Control& control;
  FrontEnd& front_end;
  Session& session;
  Reply reply;
  /// Set it when the reply is whole, but something in it is a fault, an error or unknown.
  Status status = Status::answered;

  /// All the bytes of the input. Throws InputError as soon as they are past their limit.
  [[nodiscard]] std::string input() const;
  void note(const Message& message) const { front_end.note(message); }
  void warn(const Message& message) const { note(support::say("warning", "warning: {}", message)); }
  void warn(std::string_view message) const { warn(support::as_message(message)); }
};

/// Answers, and writes the reply in `format`. What was written before an error is still handed over.
Status ask(const Question& question, const Arguments& arguments, Format format, const Control& control,
           FrontEnd& front_end, Session& session);

/// The threads, memory and time that the arguments ask for.
[[nodiscard]] Control limits_of(const Arguments& arguments);

}  // namespace inarow::request
