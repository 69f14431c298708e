// count --board 1-20x4: one question, asked of each board in turn.
#include <array>
#include <optional>

#include "request/count/answers.hpp"

namespace inarow::request {
namespace {

using support::say;

bool has_room_for_conditions(const CountQuestion& question) {
  const Size size = question.size;
  return question.first_column <= size.width && question.last_column <= size.width &&
         question.last_row <= size.height && question.stones <= size.cells();
}

// The time limit and the clock on the progress bar are the whole range's.
Control control_for(Size size, support::Work& whole) {
  Control control = whole.part(1, support::Shown::part);
  if (!whole.control().on_progress) return control;
  control.on_progress = [show = control.on_progress, size](Progress progress) {
    progress.stage = say("on_board", "{}: {}", to_string(size), progress.stage);
    show(progress);
  };
  return control;
}

Term term_for(Size size, const Term& largest) {
  Term term{largest.call, largest.whole, largest.question, control_for(size, largest.whole), largest.options};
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

// The terms so far stay. A limit is part of that answer, and any other error passes.
void stop_at(Size size, const Error& error, bool has_terms, Call& call) {
  if (has_terms) call.reply.set("stopped_at", size);
  const auto* const limit = dynamic_cast<const LimitError*>(&error);
  if (limit == nullptr) return;
  const Message cause = say("stopped_at", "stopped at {}: {}", to_string(size), error.message());
  if (!has_terms) throw LimitError(limit->limit(), cause);
  constexpr std::array<std::string_view, 3> limits{"memory", "time", "size"};
  call.reply.set("limit", limits.at(static_cast<std::size_t>(limit->limit())));
  call.note(cause);
  call.status = Status::limit;
}

}  // namespace

void answer_range(const SizeRange& range, const Term& largest, const TermAnswer& answer) {
  Call& call = largest.call;
  const int heights = range.height.most - range.height.least + 1;
  const int terms = (range.width.most - range.width.least + 1) * heights;
  support::Work& whole = largest.whole;
  whole.stage(say("stage_counting", "counting"), static_cast<std::uint64_t>(terms));
  for (int done = 0; done < terms; ++done) {
    const Size size{range.width.least + (done / heights), range.height.least + (done % heights)};
    try {
      Term term = term_for(size, largest);
      answer(term);
    } catch (const Error& error) {
      stop_at(size, error, done > 0, call);
      if (call.status == Status::limit) return;
      throw;
    }
    call.reply.flush_rows();
    whole.advance();
  }
}

}  // namespace inarow::request
