#include "platform/thread.hpp"

#include <pthread.h>

#include <ctime>
#include <system_error>
#include <utility>

#include "platform/thread_time.hpp"

namespace inarow::platform {

struct Thread::State {
  std::function<void()> body;
  pthread_t id{};
};

Thread::Thread(std::function<void()> body) : state_(std::make_unique<State>()) {
  state_->body = std::move(body);
  const auto run = [](void* state) noexcept -> void* {
    static_cast<State*>(state)->body();
    return nullptr;
  };
  pthread_attr_t attributes{};
  pthread_attr_init(&attributes);
  int error = pthread_attr_setstacksize(&attributes, thread_stack_bytes);
  if (error == 0) error = pthread_create(&state_->id, &attributes, run, state_.get());
  pthread_attr_destroy(&attributes);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start a thread");
}

Thread::~Thread() { pthread_join(state_->id, nullptr); }

std::chrono::nanoseconds thread_time() noexcept {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace inarow::platform
