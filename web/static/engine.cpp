// The request layer's one entry from JavaScript. site/engine/engine.js is the other side.
#include <emscripten.h>

#include <chrono>
#include <cstdint>
#include <exception>
#include <new>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "request/api.hpp"
#include "solve/drop/stored/data_files.hpp"
#include "support/work/work.hpp"

namespace inarow::request {
namespace {

/// Takes each line that the server would send: progress, and last the answer or an error.
// clang-format off
EM_JS(void, send_line, (const char* text, std::size_t size), { Module.onLine(UTF8ToString(text, size)) })
// clang-format on

void send(const std::string& line) { send_line(line.data(), line.size()); }

/// The book of 12 stones, which the page fetches once a question could have used it.
std::optional<std::string_view> large_book;
bool has_asked_for_book = false;

void answer(const Json& request) {
  has_asked_for_book = false;
  static Session session;
  const Control limits{.threads = 1,
                       .memory_bytes = request.at("memoryBytes").get<std::uint64_t>(),
                       .time_limit = std::chrono::milliseconds(request.at("timeMs").get<std::int64_t>()),
                       .on_progress = [](const Progress& now) { send(one_line(progress_document(now))); }};
  const ApiCall call(request.at("route").get<std::string>(), request.at("parameters").get<NamedTexts>());
  // A kept solver's table would come on top of this question's memory.
  if (!call.question().uses_solver) session.solver.reset();
  try {
    const ApiAnswer reply = call.answer(limits, session);
    send(reply.format == Format::json ? reply.body : one_line(reply.body));
  } catch (const std::bad_alloc&) {
    send(one_line(call.error_document(
        LimitError(Limit::memory, support::say("no_memory", "the system has no memory left")))));
  } catch (const std::exception& error) {
    send(one_line(call.error_document(error)));
  }
}

}  // namespace

extern "C" EMSCRIPTEN_KEEPALIVE void inarow_ask(const char* request) {
  try {
    answer(Json::parse(request));
  } catch (const std::exception& error) {
    send(one_line(error_document(error)));
  }
}

/// The bytes must stay where they are.
extern "C" EMSCRIPTEN_KEEPALIVE void inarow_give_book(const char* bytes, std::size_t size) {
  large_book.emplace(bytes, size);
}

}  // namespace inarow::request

std::optional<std::string_view> inarow::solve::drop::large_data_file(std::string_view /*name*/) {
  using namespace request;
  if (!large_book && !std::exchange(has_asked_for_book, true)) send(R"({"wantsBook": true})");
  return large_book;
}
