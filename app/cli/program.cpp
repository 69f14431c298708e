#include "app/cli/program.hpp"

#include <algorithm>
#include <new>
#include <system_error>
#include <utility>

#include "app/cli/console.hpp"
#include "app/cli/help.hpp"
#include "app/cli/parser.hpp"
#include "app/cli/terminal.hpp"
#include "notation/text.hpp"
#include "platform/console/interrupts.hpp"
#include "platform/console/streams.hpp"
#include "platform/processor.hpp"

namespace inarow::cli {
namespace {

using request::Arguments;
using request::Question;
using request::Status;
using support::concat;

const Question& question_named(const std::vector<Question>& questions, std::string_view name) {
  const auto found = std::ranges::find(questions, name, &Question::name);
  if (found != questions.end()) return *found;
  std::string names;
  for (const Question& question : questions) support::append(names, names.empty() ? "" : ", ", question.name);
  if (name.starts_with('-')) {
    throw InputError(concat("expected a command before '", text::printable(name), "', one of: ", names));
  }
  throw InputError(concat("unknown command '", text::printable(name), "'; expected one of: ", names));
}

// Nothing if the words ask for help.
std::optional<Arguments> read_arguments(std::string_view program, const Question& question,
                                        std::vector<std::string> words) {
  try {
    const auto given = parse_words(all_parameters(question), std::move(words));
    return given ? std::optional(Arguments(question, *given)) : std::nullopt;
  } catch (const InputError& error) {
    throw InputError(concat(error.what(), " (see '", program, ' ', question.name, " --help')"));
  }
}

Status answer(const Question& question, const Arguments& arguments) {
  platform::watch_for_interrupts();
  Control control = limits_of(arguments);
  control.stop = platform::interrupt_token();
  if (arguments.has("progress") || is_terminal(platform::Stream::error)) control.on_progress = show_progress;
  const auto warn = [](std::string_view warning) { print_note(concat("warning: ", warning)); };
  request::Session session{.offered = {.cache = default_cache_folder(), .on_warning = warn}};
  const auto format = arguments.choice<request::Format>("format").value_or(request::Format::text);
  Terminal terminal(arguments);
  try {
    return ask(question, arguments, format, control, terminal, session);
  } catch (const InputError& error) {
    terminal.check_for_missing_file(error);
    throw;
  }
}

// What the program says of itself for this word, if anything.
std::string about(std::string_view program, const std::vector<Question>& questions, std::string_view word) {
  if (word == "--version")
    return concat(program, ' ', version(), "\nvector kernels: ", platform::vector_kernels(), '\n');
  if (word == "--man-page") return man_page(program, questions);
  if (word == "--api-reference") return api_reference(questions);
  return word == "--help" || word == "-h" ? program_help(program, questions) : "";
}

Status dispatch(std::string_view program, const std::vector<Question>& questions,
                std::vector<std::string> words) {
  if (words.empty()) throw InputError(concat("a command is required (see '", program, " --help')"));
  if (words.front() == "help") {
    words.erase(words.begin());
    words.emplace_back("--help");
  }
  if (const std::string text = about(program, questions, words.front()); !text.empty() && words.size() == 1) {
    print(text);
    return Status::answered;
  }
  const Question& question = question_named(questions, words.front());
  if (const auto arguments = read_arguments(program, question, {words.begin() + 1, words.end()}))
    return answer(question, *arguments);
  print(command_help(program, question));
  return Status::answered;
}

Status reported(Status status, std::string_view message) {
  print_note(message);
  return status;
}

Status with_errors_reported(const std::function<Status()>& action) {
  try {
    return action();
  } catch (const Interrupted& error) {
    return reported(Status::interrupted, error.what());
  } catch (const LimitError& error) {
    return reported(Status::limit, error.what());
  } catch (const CheckError& error) {
    return reported(Status::fault, error.what());
  } catch (const Error& error) {
    return reported(Status::bad_input, error.what());
  } catch (const std::bad_alloc&) {
    return reported(Status::limit, "the system refused more memory");
  } catch (const std::system_error& error) {
    const bool exhausted = error.code() == std::errc::resource_unavailable_try_again ||
                           error.code() == std::errc::not_enough_memory;
    return reported(exhausted ? Status::limit : Status::bad_input, error.what());
  } catch (const std::exception& error) {
    return reported(Status::fault, concat("internal error: ", error.what()));
  }
}

}  // namespace

int run_program(std::string_view program, const std::vector<Question>& questions,
                std::vector<std::string> words) {
  platform::prepare_streams();
  const Status status = with_errors_reported([&] { return dispatch(program, questions, std::move(words)); });
  clear_progress();
  platform::end_if_interrupted();
  return static_cast<int>(status);
}

}  // namespace inarow::cli
