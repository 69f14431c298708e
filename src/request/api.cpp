#include "request/api.hpp"

#include <algorithm>
#include <array>
#include <mutex>
#include <new>
#include <utility>

#include "inarow/slide.hpp"
#include "notation/text.hpp"
#include "support/work/work.hpp"

namespace inarow::request {
namespace {

using support::say;

/// The input is a parameter, and the reply is held whole.
class HeldReply final : public FrontEnd, public Recipient {
 public:
  HeldReply(const Arguments& arguments, const Control& limits)
      : arguments_(&arguments), time_limit_(limits.time_limit) {
    if (const Parameter* const input = arguments.input())
      input_ = arguments.find<std::string>(input->name).value_or("");
  }

  std::string_view read() override { return std::exchange(is_read_, true) ? std::string_view() : input_; }
  void write(std::string_view text) override {
    spend(text.size());
    text_ += text;
  }
  void note(const Message& message) override {
    const std::lock_guard lock(mutex_);
    notes.push_back(message);
  }
  [[nodiscard]] std::uint64_t most_rows() const override { return max_reply_rows; }
  [[nodiscard]] std::optional<std::chrono::milliseconds> batch_time_limit() const override {
    return time_limit_;
  }

  void begin(Json head, const Columns& columns) override {
    document_ = std::move(head);
    document_["command_line"] = arguments_->command_line(document_["question"]);
    if (!columns.empty()) document_["rows"] = Json::array();
  }
  void row(Json row) override {
    spend(one_line(row).size());
    document_["rows"].push_back(std::move(row));
  }
  void end(Json members) override {
    spend(one_line(members).size());
    document_.update(members);
  }

  /// The document with its notes, or else the text.
  [[nodiscard]] Json take() {
    if (document_.is_null()) return std::move(text_);
    for (const Message& note : notes)
      document_["notes"].push_back({{"message", note.text}, {"reason", note}});
    return std::move(document_);
  }
  /// False once a piece was refused, too.
  [[nodiscard]] bool has_something() const {
    return offered_bytes_ != 0 && offered_bytes_ <= max_reply_bytes;
  }

  std::vector<Message> notes;

 private:
  void spend(std::size_t bytes) {
    offered_bytes_ += bytes;  // Once a piece is refused, no later one may follow the gap.
    if (offered_bytes_ <= max_reply_bytes) return;
    throw LimitError(Limit::size, say("reply_too_large", "a reply may have at most {}",
                                      support::describe_bytes(max_reply_bytes)));
  }

  const Arguments* arguments_;
  std::optional<std::chrono::milliseconds> time_limit_;
  std::string input_;
  std::string text_;
  Json document_;
  std::size_t offered_bytes_ = 0;
  bool is_read_ = false;
  std::mutex mutex_;
};

Question question_named(std::string_view name) {
  for (Question& question : questions()) {
    if (question.name == name && !question.local) return std::move(question);
  }
  throw Refusal(404, "not_found", say("no_route", "the API has no '{}'", text::printable(name)));
}

Arguments read_arguments(const Question& question, const NamedTexts& given) {
  Arguments arguments(question, given);
  for (const Parameter& parameter : question.parameters) {
    if (parameter.is_local() && arguments.has(parameter.name)) {
      throw ParameterError(parameter,
                           say("local_parameter", "names a file, which only the command line may"));
    }
    if (parameter.is_input() && parameter.type != Type::game && !arguments.has(parameter.name)) {
      throw ParameterError(parameter, say("required", "is required"));
    }
  }
  return arguments;
}

Control narrowed(Control limits, const Control& asked) {
  if (asked.threads != 0)
    limits.threads = std::min(asked.threads, limits.threads == 0 ? available_threads() : limits.threads);
  if (asked.memory_bytes != 0)
    limits.memory_bytes =
        std::min(asked.memory_bytes, limits.memory_bytes == 0 ? default_memory_bytes() : limits.memory_bytes);
  if (asked.time_limit)
    limits.time_limit = std::min(*asked.time_limit, limits.time_limit.value_or(*asked.time_limit));
  return limits;
}

Json failure(int status, std::string_view code, const Message& cause) {
  return {{"status", status}, {"code", code}, {"message", cause.text}, {"reason", cause}};
}

Json parameter_failure(std::string_view name, const Message& cause) {
  Json error = failure(400, "bad_input", cause);
  error.update({{"message", support::concat(name, ": ", cause.text)}, {"parameter", name}});
  return error;
}

Json limit_failure(const LimitError& limit) {
  const std::array<std::string_view, 3> codes{"memory_limit", "time_limit", "size_limit"};
  Json error = failure(422, codes.at(static_cast<std::size_t>(limit.limit())), limit.message());
  if (const auto* const unproven = dynamic_cast<const UnprovenError*>(&limit))
    error["lower_bound"] = unproven->bounds().lower_bound;
  return error;
}

Json failure_of(const std::exception& error) {
  if (const auto* const e = dynamic_cast<const Refusal*>(&error))
    return failure(e->status(), e->code(), e->message());
  if (const auto* const e = dynamic_cast<const ParameterError*>(&error))
    return parameter_failure(e->parameter(), e->without_label());
  if (const auto* const e = dynamic_cast<const InputError*>(&error))
    return failure(400, "bad_input", e->message());
  if (const auto* const e = dynamic_cast<const LimitError*>(&error)) return limit_failure(*e);
  if (dynamic_cast<const Interrupted*>(&error) != nullptr) {
    return failure(
        503, "stopped",
        say("stopped", "the work was stopped, because the server is closing or the client hung up"));
  }
  if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr)
    return failure(503, "busy", say("no_memory", "the system has no memory left"));
  return failure(500, "internal", {error.what()});
}

}  // namespace

ApiCall::ApiCall(std::string_view route, const NamedTexts& parameters)
    : question_(question_named(route)), arguments_(read_arguments(question_, parameters)) {}

ApiAnswer ApiCall::answer(Control limits, Session& session) const {
  HeldReply reply(arguments_, limits);
  const Control control = narrowed(std::move(limits), limits_of(arguments_));
  const Format format = arguments_.choice<Format>("format").value_or(Format::json);
  const auto cut_short = [&](const Error& cause, bool may_fit_later) {
    Json document = error_document(cause);
    document["finished"] = reply.take();
    return ApiAnswer{one_line(document) + '\n', Format::json, 422, may_fit_later};
  };
  Status status = Status::answered;
  try {
    status = format == Format::json ? ask(question_, arguments_, reply, control, reply, session)
                                    : ask(question_, arguments_, format, control, reply, session);
  } catch (const LimitError& error) {
    if (!reply.has_something()) throw;
    return cut_short(error, error.limit() == Limit::memory);
  }
  // In a batch, a bad line hides a limit.
  const bool reached_limit =
      status == Status::limit || (status == Status::bad_input && arguments_.is_batch());
  if (format == Format::json) return {one_line(reply.take()) + '\n', format, 200, reached_limit};
  if (!reached_limit || arguments_.is_batch())
    return {reply.take().get<std::string>(), format, 200, reached_limit};
  // Only JSON has a place to say that it is partial.
  const Message cause =
      reply.notes.empty() ? say("partial", "a limit left a part unanswered") : reply.notes.back();
  return cut_short(Refusal(422, "partial", cause), true);
}

Json ApiCall::error_document(const std::exception& error) const {
  const auto* const misread = dynamic_cast<const InputError*>(&error);
  const bool in_input = misread != nullptr && misread->line() != 0 && arguments_.input() != nullptr;
  Json described =
      in_input ? parameter_failure(arguments_.input()->name, misread->message()) : failure_of(error);
  if (described["status"] == 422) described["command_line"] = arguments_.command_line();
  return {{"error", described}};
}

Json error_document(const std::exception& error) { return {{"error", failure_of(error)}}; }

Json progress_document(const Progress& progress) {
  return {{"progress",
           {{"stage", progress.stage.text},
            {"reason", progress.stage},
            {"done", BigCount(progress.done)},
            {"total", BigCount(progress.total)},
            {"memory_bytes", progress.memory_bytes},
            {"elapsed_ms", progress.elapsed.count()}}}};
}

}  // namespace inarow::request
