#include "native/interface.hpp"

#include <algorithm>
#include <chrono>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "native/tasks.hpp"

namespace inarow::python {
namespace {

/// Python heeds no signal for so long. The solver's table keeps what was done by then.
constexpr std::chrono::milliseconds moment{50};

Json perform(Task& task) {
  const std::map<std::string, Json (*)(Task&)> tasks{
      {"declare", declare}, {"check", check}, {"ask", ask},   {"open", open},        {"examine", examine},
      {"label", label},     {"grade", grade}, {"draw", draw}, {"interval", interval}};
  return tasks.at(task.request.at("task"))(task);
}

}  // namespace

// NOLINTBEGIN(bugprone-unhandled-exception-at-new)
Engine* inarow_new_engine(const Engine* relative) noexcept {
  return relative == nullptr ? new Engine : new Engine{.solver = relative->solver};
}
// NOLINTEND(bugprone-unhandled-exception-at-new)

void inarow_delete_engine(Engine* engine) noexcept { delete engine; }

int inarow_try(const Engine* engine, int wanted, const char* position, int size, int* numbers,
               int room) noexcept try {
  Control limits = engine->limits;
  limits.time_limit = std::min(moment, limits.time_limit.value_or(moment));
  const std::vector<int> found =
      engine->examine(static_cast<Wanted>(wanted), {position, static_cast<std::size_t>(size)}, limits);
  if (std::ssize(found) > room) return -1;
  std::ranges::copy(found, numbers);
  return static_cast<int>(found.size());
} catch (...) {
  return -1;
}

Job* inarow_start(const char* request, Engine* engine, const char* data, std::size_t size) noexcept try {
  // Python may drop the engine while a job that it has lost sight of goes on, so the job has a copy.
  return new Job([text = std::string(request), bytes = std::string(data, size), engine,
                  copy = engine == nullptr ? Engine{} : *engine](Job& job) {
    Task task{Json::parse(text), bytes, copy, engine, job};
    return perform(task);
  });
} catch (...) {
  return nullptr;
}

const char* inarow_wait(Job* job) noexcept try { return job->wait(); } catch (...) {
  return nullptr;
}
const std::int16_t* inarow_table(const Job* job) noexcept { return job->table.data(); }
void inarow_stop(Job* job) noexcept { job->stop(); }
void inarow_delete_job(Job* job) noexcept { delete job; }

}  // namespace inarow::python
