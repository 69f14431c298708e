// The JSON API (docs/api.md), for any front end that has a route and named texts to ask with.
#pragma once

#include <exception>
#include <optional>
#include <string>
#include <string_view>

#include "request/call.hpp"

namespace inarow::request {

/// These bound a reply, which the engines' memory limit does not cover.
inline constexpr std::uint64_t max_reply_rows = 20'000;
inline constexpr std::size_t max_reply_bytes = std::size_t{8} << 20U;

/// A request that is turned down for a reason of the API's or the server's, not of the library's.
class Refusal : public Error {
 public:
  /// `code` is a literal, and one of those in docs/api.md.
  Refusal(int status, std::string_view code, const Message& cause)
      : Error(cause), status_(status), code_(code) {}
  Refusal(int status, std::string_view code, const std::string& cause)
      : Refusal(status, code, Message{cause}) {}

  [[nodiscard]] int status() const noexcept { return status_; }
  [[nodiscard]] std::string_view code() const noexcept { return code_; }

 private:
  int status_;
  std::string_view code_;
};

struct ApiAnswer {
  std::string body;  ///< JSON is one line.
  Format format = Format::json;
  int status = 200;            ///< Otherwise the body is an error.
  bool reached_limit = false;  ///< A part of it is unknown, which more memory or time might change.
};

/// Reading a call is quick. It may then be answered more than once, with growing limits.
class ApiCall {
 public:
  /// `route` is what follows /api/v1/. Throws Refusal for an unknown one, and InputError.
  ApiCall(std::string_view route, const NamedTexts& parameters);

  [[nodiscard]] const Question& question() const noexcept { return question_; }
  [[nodiscard]] const Arguments& arguments() const noexcept { return arguments_; }
  /// The call's own threads, memory and time-limit may narrow `limits`. Throws what the question does,
  /// but for a limit that came after a part of the reply: that is an error whose body holds the part.
  [[nodiscard]] ApiAnswer answer(Control limits, Session& session) const;
  /// As `error_document`, with the command line, and the name of the input for a fault in it.
  [[nodiscard]] Json error_document(const std::exception& error) const;

 private:
  Question question_;
  Arguments arguments_;
};

/// {"error": {"status", "code", "message", "reason", ...}}
[[nodiscard]] Json error_document(const std::exception& error);
/// {"progress": {"stage", "reason", "done", "total", "memory_bytes", "elapsed_ms"}}
[[nodiscard]] Json progress_document(const Progress& progress);

}  // namespace inarow::request
