// The files of web/page, which the build embeds in the program (embed_page.cmake).
#pragma once

#include <optional>
#include <string_view>

namespace inarow::app::serve {

/// `path` starts with '/'. The file system is never asked.
[[nodiscard]] std::optional<std::string_view> page_file(std::string_view path);

}  // namespace inarow::app::serve
