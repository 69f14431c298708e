// Takes the query out of a request, before cpp-httplib sees it. The library refuses a '?' in a value,
// as in a pattern, and reads "stones=1=2" as "stones=2".
#pragma once

#include <string>
#include <string_view>

#include "app/serve/http.hpp"

namespace inarow::app::serve {

struct SplitHead {
  std::string without_query;
  NamedTexts parameters{};
};

/// `head` is the request line and the headers. The query is decoded as a browser's form is.
[[nodiscard]] SplitHead split_head(std::string_view head);

}  // namespace inarow::app::serve
