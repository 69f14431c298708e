#include <gtest/gtest.h>

#include <fstream>
#include <random>
#include <sstream>
#include <stdexcept>

#include "harness/harness.hpp"

namespace inarow::harness {
namespace {

std::vector<std::string> csv_fields(std::string_view line) {
  std::vector<std::string> fields(1);
  bool quoted = false;
  for (const char c : line) {
    if (c == '"') {
      quoted = !quoted;
    } else if (c == ',' && !quoted) {
      fields.emplace_back();
    } else {
      fields.back() += c;
    }
  }
  return fields;
}

}  // namespace

void skip_test(const char* reason) {
  [&] { GTEST_SKIP() << reason; }();
  // GoogleTest takes this as the end of a test whose result it already has.
  throw testing::AssertionException({testing::TestPartResult::kSkip, __FILE__, __LINE__, ""});
}

std::string program_path(std::string_view name) {
#ifdef INAROW_WITHOUT_PROGRAM
  skip_test("the harness starts no programs here");
#endif
  return std::filesystem::read_symlink("/proc/self/exe").replace_filename(name).string();
}

std::filesystem::path source_path(std::string_view name) {
  return std::filesystem::path(INAROW_SOURCE_DIR) / name;
}

std::filesystem::path data_path(std::string_view name) { return source_path("tests/data") / name; }

std::string read_file(const std::filesystem::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return bytes.str();
}

void write_file(const std::filesystem::path& path, std::string_view bytes) {
  if (path.has_parent_path()) std::filesystem::create_directories(path.parent_path());
  std::ofstream file(path, std::ios::binary);
  if (!(file << bytes << std::flush)) throw std::runtime_error("cannot write " + path.string());
}

std::vector<std::string> lines_of(std::string_view text) {
  std::vector<std::string> lines;
  for (std::size_t start = 0; start < text.size(); start += lines.back().size() + 1) {
    lines.emplace_back(text.substr(start, text.find('\n', start) - start));
  }
  return lines;
}

std::vector<std::map<std::string, std::string>> read_csv(std::string_view name) {
  std::vector<std::string> header;
  std::vector<std::map<std::string, std::string>> rows;
  for (const std::string& line : lines_of(read_file(data_path(name)))) {
    if (line.empty() || line.front() == '#') continue;
    const std::vector<std::string> fields = csv_fields(line);
    if (header.empty()) {
      header = fields;
      continue;
    }
    auto& row = rows.emplace_back();
    for (std::size_t i = 0; i < header.size(); ++i) row[header[i]] = fields.at(i);
  }
  if (rows.empty()) throw std::runtime_error(std::string(name) + " has no rows");
  return rows;
}

TemporaryFolder::TemporaryFolder() {
  std::random_device random;
  do {
    path_ = std::filesystem::temp_directory_path() / ("inarow-test-" + std::to_string(random()));
  } while (!std::filesystem::create_directory(path_));
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace inarow::harness
