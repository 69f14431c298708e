#include <dlfcn.h>

#include <filesystem>

#include "app/serve/http.hpp"
#include "inarow/control.hpp"
#include "inarow/errors.hpp"
#include "support/concat.hpp"

namespace inarow::app::serve {
namespace {

/// Beside the program in a build folder, or else where installing puts it. Never on a search path.
std::filesystem::path find_module() {
  std::error_code ignored;
  const auto folder = std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path();
  if (folder.empty()) throw StorageError("cannot find the program's own folder: /proc is not mounted");
  const auto beside = folder / INAROW_HTTP_MODULE;
  if (std::filesystem::exists(beside, ignored)) return folder / INAROW_HTTP_MODULE;
  return (folder / INAROW_HTTP_MODULE_FOLDER / INAROW_HTTP_MODULE).lexically_normal();
}

}  // namespace

std::unique_ptr<HttpServer> load_http_server(Site& site) {
  const std::string file = find_module().string();
  // Never unloaded: a connection's thread may still be on its way out when `run` returns.
  void* const module = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* const entry = module == nullptr ? nullptr : dlsym(module, "inarow_new_http_server");
  if (entry == nullptr) {
    // NOLINTNEXTLINE(concurrency-mt-unsafe): glibc keeps this message for each thread
    throw StorageError(support::concat("cannot load the HTTP module: ", dlerror()));
  }
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-reinterpret-cast): how dlsym is used
  const auto new_server = reinterpret_cast<decltype(&inarow_new_http_server)>(entry);
  std::unique_ptr<HttpServer> server(new_server(std::string(version()).c_str(), &site));
  if (!server) throw StorageError(support::concat(file, " belongs to another version of inarow"));
  return server;
}

}  // namespace inarow::app::serve

#if defined(__SANITIZE_THREAD__)
// cpp-httplib is not built for the thread sanitizer, which sees it fill and compare a static table of
// methods but not the guard between the two. Only the library's own calls are exempt, not our handlers.
extern "C" const char* __tsan_default_suppressions() { return "called_from_lib:libcpp-httplib.so\n"; }
#endif
