// count --board 1-20x4: one question, asked of each board in turn.
#include <algorithm>
#include <array>
#include <chrono>
#include <optional>

#include "request/count/answers.hpp"
#include "support/work/work.hpp"

namespace inarow::request {
namespace {

using support::say;

bool has_room_for_conditions(const CountQuestion& question) {
  const Size size = question.size;
  return question.first_column <= size.width && question.last_column <= size.width &&
         question.last_row <= size.height && question.stones <= size.cells();
}

// The time limit and the clock on the progress bar are the whole range's.
Control control_for(Size size, const support::Work& whole) {
  Control control = whole.control();
  const std::chrono::milliseconds spent = whole.elapsed();
  if (control.time_limit)
    control.time_limit = std::max(*control.time_limit - spent, std::chrono::milliseconds(1));
  if (!control.on_progress) return control;
  control.on_progress = [show = control.on_progress, size, spent](Progress progress) {
    const Message own =
        progress.stage_message != nullptr ? *progress.stage_message : support::as_message(progress.stage);
    const Message stage = say("on_board", "{}: {}", to_string(size), own);
    progress.stage = stage.text;
    progress.stage_message = &stage;
    progress.elapsed += spent;
    show(progress);
  };
  return control;
}

Term term_for(Size size, const Term& largest, const support::Work& whole) {
  Term term{largest.call, largest.question, control_for(size, whole), largest.options};
  CountQuestion& question = term.question;
  question.size = size;
  if (term.options.checkpoint) *term.options.checkpoint /= to_string(size);
  if (has_room_for_conditions(question)) return term;
  term.is_void = true;
  term.options = {};
  question.first_column = question.last_row = question.last_column = std::nullopt;
  question.stones = 0;
  return term;
}

// A term knows only the time that was left to it.
Message cause_of(const Error& error, support::Work& whole) {
  try {
    const auto* const limit = dynamic_cast<const LimitError*>(&error);
    if (limit != nullptr && limit->limit() == Limit::time) whole.poll();
    return error.message();
  } catch (const LimitError& overall) {
    return overall.message();
  }
}

// The terms so far stay, as a whole document. A limit is part of that answer, and any other error passes.
void stop_at(Size size, const Error& error, bool has_terms, Call& call, support::Work& whole) {
  const Message cause = say("stopped_at", "stopped at {}: {}", to_string(size), cause_of(error, whole));
  const auto* const limit = dynamic_cast<const LimitError*>(&error);
  if (has_terms) {
    constexpr std::array<std::string_view, 3> limits{"memory", "time", "size"};
    call.reply.set("stopped_at", size);
    if (limit != nullptr) call.reply.set("limit", limits.at(static_cast<std::size_t>(limit->limit())));
    call.reply.finish();
  }
  if (limit == nullptr) return;
  if (!has_terms) throw LimitError(limit->limit(), cause);
  call.note(cause);
  call.status = Status::limit;
}

}  // namespace

void answer_range(const SizeRange& range, const Term& largest, const TermAnswer& answer) {
  Call& call = largest.call;
  const int heights = range.height.most - range.height.least + 1;
  const int terms = (range.width.most - range.width.least + 1) * heights;
  support::Work whole(call.control);
  whole.stage(say("stage_counting", "counting"), static_cast<std::uint64_t>(terms));
  for (int done = 0; done < terms; ++done) {
    const Size size{range.width.least + (done / heights), range.height.least + (done % heights)};
    try {
      whole.poll();
      Term term = term_for(size, largest, whole);
      answer(term);
    } catch (const Error& error) {
      stop_at(size, error, done > 0, call, whole);
      if (call.status == Status::limit) return;
      throw;
    }
    call.reply.flush_rows();
    whole.advance();
  }
}

}  // namespace inarow::request
