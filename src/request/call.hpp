// One asking of a question: all that its `answer` is given.
#pragma once

#include <cstdint>
#include <exception>
#include <filesystem>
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
  /// Set it when something in the reply is a fault, an error or unknown. Outside a batch, `limit` marks the
  /// reply as partial, and the last note must say why.
  Status status = Status::answered;

  /// All the bytes of the input. Throws InputError as soon as they are past their limit.
  [[nodiscard]] std::string input() const;
  /// --connect, or else `default_connect`. The reply's question records it.
  [[nodiscard]] int connect_on(Size size, bool gravity);
  void note(const Message& message) const { front_end.note(message); }
  void warn(const Message& message) const { note(support::say("warning", "warning: {}", message)); }
  void warn(std::string_view message) const { warn(support::as_message(message)); }
  /// Call it before writing `path`, a `thing` such as "book".
  void warn_if_unlockable(const std::filesystem::path& path, std::string_view thing) const;
};

/// Answers, and writes the reply in `format`. What was finished before an error is still handed over, and
/// JSON is then a whole document that says it is partial.
Status ask(const Question& question, const Arguments& arguments, Format format, const Control& control,
           FrontEnd& front_end, Session& session);
/// The same, with the reply as values.
Status ask(const Question& question, const Arguments& arguments, Recipient& recipient, const Control& control,
           FrontEnd& front_end, Session& session);

/// Whether a limit or the user ended the work, so that what it had finished is sound.
[[nodiscard]] bool is_stop(const std::exception& error);

/// The threads, memory and time that the arguments ask for.
[[nodiscard]] Control limits_of(const Arguments& arguments);

}  // namespace inarow::request
