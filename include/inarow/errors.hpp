// Everything the library throws on purpose. Each message is one line that names the cause.
#pragma once

#include <cstddef>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace inarow {

/// A line of English, with what another language needs to say the same.
struct Message {
  std::string text{};
  std::string_view code{};        ///< Names the sentence, such as "column_full". Empty for a plain value.
  std::vector<Message> values{};  ///< What fills the sentence's gaps, in the order of the English.
};

/// The base of the library's errors.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  explicit Error(Message message)
      : std::runtime_error(message.text), message_(std::make_shared<const Message>(std::move(message))) {}

  /// `what()`, with its code and values if it has them.
  [[nodiscard]] Message message() const { return message_ ? *message_ : Message{.text = what()}; }

 private:
  std::shared_ptr<const Message> message_;
};

/// Text that cannot be read, or a question that makes no sense.
class InputError : public Error {
 public:
  explicit InputError(const std::string& cause) : Error(cause) {}
  explicit InputError(const Message& cause) : Error(cause) {}

  /// A fault at a place in some text. Both numbers count from 1; columns count characters.
  InputError(std::size_t line, std::size_t column, const std::string& cause)
      : InputError(line, column, Message{.text = cause}) {}
  InputError(std::size_t line, std::size_t column, const Message& cause);

  /// 0 when the fault has no place in a text.
  [[nodiscard]] std::size_t line() const noexcept { return line_; }
  [[nodiscard]] std::size_t column() const noexcept { return column_; }
  /// The message without the place.
  [[nodiscard]] Message cause() const { return line_ == 0 ? message() : message().values.back(); }

 private:
  std::size_t line_ = 0;
  std::size_t column_ = 0;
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
  LimitError(Limit limit, Message message) : Error(std::move(message)), limit_(limit) {}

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
