// Work that may be long runs on a thread of its own, which never touches Python. The caller waits for it in
// short turns, and between them it handles signals, shows progress and runs any Python code.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <mutex>
#include <stop_token>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "inarow/control.hpp"
#include "platform/thread.hpp"
#include "request/reply/reply.hpp"

namespace inarow::python {

using request::Json;

class Job final : public request::FrontEnd, public request::Recipient {
 public:
  explicit Job(std::function<Json(Job&)> body);
  ~Job() override { stop(); }

  /// What has happened since the last turn, as a JSON object: any of "head", "rows", "members", "text",
  /// "notes" and "progress", and at the end "result" or "error". Waits a twentieth of a second at most.
  [[nodiscard]] const char* wait();
  void stop() noexcept { stop_.request_stop(); }

  // The rest is for the body.

  /// `limits`, with this job's stop and progress.
  [[nodiscard]] Control watch(Control limits);

  [[nodiscard]] std::string_view read() override { return std::exchange(input, {}); }
  void write(std::string_view text) override { send("text", text, text.size()); }
  void note(const Message& message) override;
  void begin(Json head, const request::Columns& /*columns*/) override { tell("head", std::move(head)); }
  void row(Json row) override { send("rows", std::move(row), row_bytes); }
  void end(Json members) override { tell("members", std::move(members)); }

  std::string_view input;
  std::vector<std::int16_t> table;  ///< Python may read it once the job has ended, even by an error.

 private:
  static constexpr std::size_t row_bytes = 64;

  void tell(const char* name, Json value);
  /// Adds to a list. Waits while Python is far behind, so that a stream takes little memory.
  void send(const char* name, Json item, std::size_t bytes);

  std::stop_source stop_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  Json news_ = Json::object();
  std::size_t waiting_bytes_ = 0;
  bool has_ended_ = false;
  std::string told_;
  platform::Thread thread_;  // Last, so that it starts after the rest and ends before.
};

}  // namespace inarow::python
