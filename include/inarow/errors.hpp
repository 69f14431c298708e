// Everything the library throws on purpose. Each message is one line that names the cause.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>

namespace inarow {

/// The base of the library's errors.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Text that cannot be read, or a question that makes no sense.
class InputError : public Error {
 public:
  explicit InputError(const std::string& cause) : Error(cause), cause_(cause) {}

  /// A fault at a place in some text. Both numbers count from 1; columns count characters.
  InputError(std::size_t line, std::size_t column, const std::string& cause)
      : Error("line " + std::to_string(line) + ", column " + std::to_string(column) + ": " + cause),
        line_(line),
        column_(column),
        cause_(cause) {}

  /// 0 when the fault has no place in a text.
  [[nodiscard]] std::size_t line() const noexcept { return line_; }
  [[nodiscard]] std::size_t column() const noexcept { return column_; }
  /// The message without the place.
  [[nodiscard]] const std::string& cause() const noexcept { return cause_; }

 private:
  std::size_t line_ = 0;
  std::size_t column_ = 0;
  std::string cause_;
};

/// A stored file that cannot be read or written, is damaged, or belongs to another question.
class StorageError : public Error {
 public:
  using Error::Error;
};

/// What ran out. `size` is a fixed limit of an engine, which no setting lifts.
enum class Limit { memory, time, size };

/// The work was refused or stopped because it does not fit.
class LimitError : public Error {
 public:
  LimitError(Limit limit, const std::string& message) : Error(message), limit_(limit) {}

  [[nodiscard]] Limit limit() const noexcept { return limit_; }

 private:
  Limit limit_;
};

/// The caller's stop token ended the work.
class Interrupted : public Error {
 public:
  Interrupted() : Error("interrupted") {}
};

/// A result failed the library's own verification and is withheld.
class CheckError : public Error {
 public:
  using Error::Error;
};

}  // namespace inarow
