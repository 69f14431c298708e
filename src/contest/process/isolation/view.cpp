#include "contest/process/isolation/view.hpp"

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>
#include <system_error>

namespace inarow::contest {
namespace {

namespace fs = std::filesystem;

Paths entries_of(const fs::path& folder) {
  Paths entries;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
    entries.push_back(entry->path());
  }
  return entries;
}

// A name that ends in '*' stands for all that start so.
void add_entries(Paths& paths, const fs::path& folder, std::initializer_list<std::string_view> names) {
  for (const fs::path& entry : entries_of(folder)) {
    const auto fits = [name = entry.filename().string()](std::string_view wanted) {
      return wanted.ends_with('*') ? name.starts_with(wanted.substr(0, wanted.size() - 1)) : name == wanted;
    };
    if (std::ranges::any_of(names, fits)) paths.push_back(entry);
  }
}

// A JDK has `conf`, and a compiler from conda a folder named for its target.
void add_prefix(Paths& paths, const fs::path& prefix) {
  add_entries(paths, prefix,
              {"bin", "lib", "lib32", "lib64", "libexec", "include", "conf", "x86_64-*", "aarch64-*"});
}

void add_without(Paths& paths, const fs::path& path, std::span<const fs::path> hidden) {
  const auto is_below = [&](const fs::path& secret) { return secret != path && is_within(secret, path); };
  if (std::ranges::none_of(hidden, is_below)) return paths.push_back(path);
  for (const fs::path& entry : entries_of(path)) {
    if (std::ranges::find(hidden, entry) == hidden.end()) add_without(paths, entry, hidden);
  }
}

}  // namespace

Paths system_paths() {
  Paths paths;
  for (const char* prefix : {"/usr", "/usr/local", "/"}) add_prefix(paths, prefix);
  add_entries(paths, "/usr/share", {"java*", "zoneinfo"});
  add_entries(paths, "/etc",
              {"ld.so.*", "ld-musl-*", "alternatives", "localtime", "fpc*", "java*", "crypto-policies",
               "python*", "pypy*", "clang"});
  for (const char* packages : {"/nix", "/gnu"}) add_entries(paths, packages, {"store"});
  return paths;
}

Paths installation_of(const fs::path& program) {
  const auto holds = [&](const fs::path& folder) { return is_within(program, folder); };
  if (std::ranges::any_of(system_paths(), holds)) return {};
  Paths paths;
  if (program.parent_path().filename() == "bin") add_prefix(paths, program.parent_path().parent_path());
  if (paths.empty()) paths.push_back(program);
  return paths;
}

Paths without(const Paths& shown, std::span<const fs::path> hidden) {
  Paths paths;
  for (const fs::path& path : shown) add_without(paths, path, hidden);
  return paths;
}

Paths copies_of_inarow(const Paths& shown) {
  Paths places;
  for (const fs::path& path : shown) {
    if (path.has_filename()) places.push_back(path);  // the root is for a command, which may read anything
    if (path.filename().string().starts_with("lib")) add_entries(places, path, {"python3*", "pypy3*"});
  }
  Paths copies;
  for (const fs::path& place : places) {
    for (const char* packages : {"", "site-packages", "dist-packages"}) {
      for (const char* name : {"inarow", "inarow_native"}) {
        const fs::path copy = place / packages / name;
        std::error_code missing;
        if (fs::exists(copy, missing) && fs::canonical(copy, missing) == copy) copies.push_back(copy);
      }
    }
  }
  return copies;
}

bool is_within(const fs::path& path, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

}  // namespace inarow::contest
