// All that the shared library exports, and that python/inarow/_library.py calls through ctypes.
// It is private to the package. Nothing here throws or touches Python.
#pragma once

#include <cstddef>
#include <cstdint>

#ifdef _WIN32
#define INAROW_EXPORT extern "C" __declspec(dllexport)
#else
#define INAROW_EXPORT extern "C" __attribute__((visibility("default")))
#endif

namespace inarow::python {

struct Engine;
class Job;

/// An engine that the task "open" has yet to set up. It shares the solver of `relative`, which may be null.
INAROW_EXPORT Engine* inarow_new_engine(const Engine* relative) noexcept;
INAROW_EXPORT void inarow_delete_engine(Engine* engine) noexcept;

/// The task "examine" on the calling thread, for a moment. Returns how many numbers it wrote, or -1 if that
/// failed for any reason: a job then does the work or names the fault.
INAROW_EXPORT int inarow_try(const Engine* engine, int wanted, const char* position, int size, int* numbers,
                             int room) noexcept;

/// Starts the task that the JSON object `request` names, with a copy of `data`. Null if there is no thread.
INAROW_EXPORT Job* inarow_start(const char* request, Engine* engine, const char* data,
                                std::size_t size) noexcept;
/// See Job for these three. What they point to lasts until the next call.
INAROW_EXPORT const char* inarow_wait(Job* job) noexcept;
INAROW_EXPORT const std::int16_t* inarow_table(const Job* job) noexcept;
INAROW_EXPORT void inarow_stop(Job* job) noexcept;
/// Stops the job, and waits until it has ended.
INAROW_EXPORT void inarow_delete_job(Job* job) noexcept;

/// The command line, if it was built. The words are UTF-8, and come after the program's name.
INAROW_EXPORT int inarow_main(int count, const char* const* words) noexcept;

}  // namespace inarow::python
