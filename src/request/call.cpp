#include "request/call.hpp"

#include "notation/text.hpp"
#include "request/input/advice.hpp"
#include "support/files/file_lock.hpp"

namespace inarow::request {
namespace {

Status answer_call(const Question& question, Call& call) {
  if (!question.uses_solver) call.session.solver.reset();  // Its memory is this call's.
  try {
    question.answer(call);
    // A question may hold a stop back as it does a limit, to give what it had finished.
    if (call.status == Status::limit && call.control.stop.stop_requested()) throw Interrupted();
  } catch (const LimitError&) {
    call.reply.abandon(true);
    if (call.control.stop.stop_requested()) throw Interrupted();
    throw;
  } catch (const InputError& error) {
    call.reply.abandon(false);
    const Message cause = fit_advice(error.cause(), call.arguments);
    if (cause.text == error.cause().text) throw;
    throw error.line() == 0 ? InputError(cause) : InputError(error.line(), error.column(), cause);
  } catch (const std::exception& error) {
    call.reply.abandon(is_stop(error));
    throw;
  }
  // A batch has a row for every line, and marks each that it could not answer.
  call.reply.close(call.status == Status::interrupted ||
                   (call.status == Status::limit && !call.arguments.is_batch()));
  return call.status;
}

}  // namespace

int Call::connect_on(Size size, bool gravity) {
  const int connect =
      arguments.has("connect") ? arguments.get<int>("connect") : default_connect(size, gravity);
  reply.question()["connect"] = connect;
  return connect;
}

void Call::warn_if_unlockable(const std::filesystem::path& path, std::string_view thing) const {
  if (const auto warning = support::warning_if_unlockable(path, thing)) warn(*warning);
}

std::string Call::input() const {
  std::string bytes;
  for (std::string_view piece = front_end.read(); !piece.empty(); piece = front_end.read()) {
    bytes += piece;
    if (bytes.size() > text::max_text_bytes) {
      std::string storage;
      (void)text::decode(bytes, storage);  // Throws, naming the limit and the place.
    }
  }
  return bytes;
}

Status ask(const Question& question, const Arguments& arguments, Format format, const Control& control,
           FrontEnd& front_end, Session& session) {
  Call call{arguments, control, front_end, session,
            Reply(front_end, format, nullptr, question.name, arguments.record())};
  return answer_call(question, call);
}

Status ask(const Question& question, const Arguments& arguments, Recipient& recipient, const Control& control,
           FrontEnd& front_end, Session& session) {
  Call call{arguments, control, front_end, session,
            Reply(front_end, Format::json, &recipient, question.name, arguments.record())};
  return answer_call(question, call);
}

bool is_stop(const std::exception& error) {
  return dynamic_cast<const LimitError*>(&error) != nullptr ||
         dynamic_cast<const Interrupted*>(&error) != nullptr;
}

Control limits_of(const Arguments& arguments) {
  return {.threads = static_cast<unsigned>(arguments.find<int>("threads").value_or(0)),
          .memory_bytes = arguments.find<std::uint64_t>("memory").value_or(0),
          .time_limit = arguments.find<std::chrono::milliseconds>("time-limit")};
}

}  // namespace inarow::request
