#include "platform/console/windows/waiting.hpp"

namespace inarow::platform {

void run_aside(std::function<void()> task) {
  using Task = std::function<void()>;
  const auto run = [](PTP_CALLBACK_INSTANCE /*instance*/, void* handed) {
    (*std::unique_ptr<Task>(static_cast<Task*>(handed)))();
  };
  auto* const handed = new Task(std::move(task));
  if (!TrySubmitThreadpoolCallback(run, handed, nullptr)) run(nullptr, handed);
}

}  // namespace inarow::platform
