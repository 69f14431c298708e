#include <algorithm>
#include <string_view>

#include "picture/svg.hpp"
#include "support/files/atomic_file.hpp"

namespace inarow::svg {
namespace {

// Whether the first element is <svg>, after any XML declaration, comments and document type.
bool starts_as_svg(std::string_view text) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  for (;;) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
    if (text.starts_with("<svg") || text.starts_with("<!DOCTYPE svg")) return true;
    if (!text.starts_with("<?") && !text.starts_with("<!--")) return false;
    const std::string_view ending = text[1] == '?' ? "?>" : "-->";
    const std::size_t end = text.find(ending);
    if (end == std::string_view::npos) return false;
    text.remove_prefix(end + ending.size());
  }
}

support::AtomicFile open_picture(const std::filesystem::path& file) {
  return support::AtomicFile(file, support::Replaceable{"an SVG picture", starts_as_svg});
}

}  // namespace

void check_target(const std::filesystem::path& file) { open_picture(file); }

void save(const std::filesystem::path& file, std::string_view drawing) {
  support::AtomicFile out = open_picture(file);
  out.write(drawing);
  out.commit();
}

}  // namespace inarow::svg
