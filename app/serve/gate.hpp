// Keeps other web sites from using the server through the user's browser.
//
// A site can point a name of its own at this machine, so a Host must be a name that we were given or
// a plain address. A site can also send requests to our own address, and then the browser says so in
// Origin or, for images and frames, in Sec-Fetch-Site.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "app/serve/http.hpp"

namespace inarow::serve {

/// "localhost", 127.0.0.0/8 or "::1".
[[nodiscard]] bool is_loopback(const std::string& host);

class Gate {
 public:
  /// `host` is what the server listens on, and `names` are further names that it may be called by.
  Gate(const std::string& host, std::vector<std::string> names);

  /// Throws Refusal.
  void check(const Request& request) const;

 private:
  [[nodiscard]] bool was_given(const std::string& name) const;
  [[nodiscard]] bool knows(std::string_view authority) const;
  [[nodiscard]] bool is_own_origin(std::string_view origin, std::string_view host) const;

  std::string host_;
  std::vector<std::string> names_;
};

}  // namespace inarow::serve
