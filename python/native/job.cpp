#include "native/job.hpp"

#include <array>
#include <chrono>
#include <exception>
#include <new>

#include "request/question/arguments.hpp"

namespace inarow::python {
namespace {

constexpr std::size_t most_waiting_bytes = std::size_t{64} << 10U;
constexpr std::chrono::milliseconds turn{50};

/// The class in inarow/_errors.py, the message, and the exception's attributes.
Json current_error() {
  const auto described = [](const char* kind, const std::exception& error, Json details = Json::object()) {
    return Json::array({kind, error.what(), std::move(details)});
  };
  try {
    throw;
  } catch (const request::ParameterError& error) {
    return described("InputError", error, {{"parameter", error.parameter()}});
  } catch (const InputError& error) {
    if (error.line() == 0) return described("InputError", error);
    return described("InputError", error, {{"line", error.line()}, {"column", error.column()}});
  } catch (const LimitError& error) {
    constexpr std::array limits{"memory", "time", "size"};
    return described("LimitError", error, {{"limit", limits.at(static_cast<std::size_t>(error.limit()))}});
  } catch (const std::bad_alloc&) {
    return described("LimitError", Error("the system refused more memory"), {{"limit", "memory"}});
  } catch (const StorageError& error) {
    return described("StorageError", error);
  } catch (const Interrupted& error) {
    return described("Interrupted", error);
  } catch (const CheckError& error) {
    return described("CheckError", error);
  } catch (const std::exception& error) {
    return described("Error", error);
  }
}

}  // namespace

Job::Job(std::function<Json(Job&)> body)
    : thread_([this, body = std::move(body)] {
        Json last;
        try {
          last = {{"result", body(*this)}};
        } catch (...) {
          last = {{"error", current_error()}};
        }
        const std::lock_guard lock(mutex_);
        news_.update(last);
        has_ended_ = true;
        changed_.notify_all();
      }) {}

const char* Job::wait() {
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, turn, [&] { return has_ended_ || waiting_bytes_ != 0; });
  const Json news = std::exchange(news_, Json::object());
  waiting_bytes_ = 0;
  changed_.notify_all();
  lock.unlock();
  told_ = news.dump(-1, ' ', false, Json::error_handler_t::replace);
  return told_.c_str();
}

Control Job::watch(Control limits) {
  limits.stop = stop_.get_token();
  limits.on_progress = [this](const Progress& now) {
    tell("progress", {now.stage.text, now.done, now.total, now.memory_bytes, now.elapsed.count()});
  };
  return limits;
}

void Job::note(const Message& message) {
  const std::lock_guard lock(mutex_);
  news_["notes"].push_back({{"message", message.text}, {"code", message.code}, {"reason", message}});
}

void Job::tell(const char* name, Json value) {
  const std::lock_guard lock(mutex_);
  news_[name] = std::move(value);
}

void Job::send(const char* name, Json item, std::size_t bytes) {
  std::unique_lock lock(mutex_);
  if (!changed_.wait(lock, stop_.get_token(), [&] { return waiting_bytes_ < most_waiting_bytes; }))
    throw Interrupted();
  news_[name].push_back(std::move(item));
  waiting_bytes_ += bytes;
  changed_.notify_all();
}

}  // namespace inarow::python
