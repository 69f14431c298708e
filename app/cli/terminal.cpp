#include "app/cli/terminal.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "app/cli/console.hpp"
#include "notation/text.hpp"

namespace inarow::cli {
namespace {

// "cafe" could be four moves, but is more likely a file's name. "XOX" is a board.
bool is_bare_word(std::string_view argument) {
  const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
  return std::ranges::all_of(argument, is_letter) &&
         argument.find_first_not_of("BWOXbwox") != std::string_view::npos;
}

}  // namespace

Terminal::Terminal(const request::Arguments& arguments) {
  const request::Parameter* const input = arguments.input();
  if (input == nullptr) return;
  argument_ = arguments.find<std::string>(input->name).value_or("-");
  if (input->type == request::Type::file || arguments.is_batch()) return;
  const bool is_game = input->type == request::Type::game;
  const bool is_moves = is_game && argument_.find_first_not_of("0123456789, \t") == std::string::npos;
  std::error_code ignored;
  is_position_ = argument_ != "-" && (is_moves || !std::filesystem::exists(argument_, ignored));
  if (is_position_ && is_bare_word(argument_)) {
    throw InputError(support::concat("there is no file '", text::printable(argument_),
                                     "'; give letters as moves through standard input"));
  }
  needs_text_ = is_game && !is_position_;
}

std::string_view Terminal::read() {
  if (is_position_) return std::exchange(is_read_, true) ? std::string_view() : argument_;
  if (!file_ && file_.emplace(argument_).is_terminal())
    print_note(
        support::concat("reading what you type; end it with ", platform::InputFile::keys_that_end_typing()));
  const std::string_view piece = file_->read();
  // White space, the byte-order marks, and what pads them in UTF-16.
  constexpr std::string_view blank("\t\n\r \x1A\xEF\xBB\xBF\xFE\xFF\0", 11);
  if (piece.find_first_not_of(blank) != std::string_view::npos) needs_text_ = false;
  if (piece.empty() && needs_text_)
    throw InputError("the input is empty; for the empty board, give '' as the position");
  return piece;
}

void Terminal::write(std::string_view text) { print(text); }

void Terminal::note(const Message& message) { print_note(message.text); }

void Terminal::check_for_missing_file(const InputError& error) const {
  if (!is_position_ || error.line() == 0 || argument_.empty() || text::is_digit(argument_.front())) return;
  throw InputError(
      support::concat("'", text::printable(argument_), "' is neither a file nor a position: ", error.what()));
}

}  // namespace inarow::cli
