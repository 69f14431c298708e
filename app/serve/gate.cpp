#include "app/serve/gate.hpp"

#include <arpa/inet.h>

#include <algorithm>
#include <utility>

#include "notation/text.hpp"
#include "request/api.hpp"
#include "support/text/concat.hpp"

namespace inarow::serve {
namespace {

bool is_address(int family, const std::string& host) {
  in6_addr ignored{};
  return host.find('\0') == std::string::npos && inet_pton(family, host.c_str(), &ignored) == 1;
}

/// Any port is dropped, since a tunnel may change it, and so are the brackets of an IPv6 address.
std::string name_in(std::string_view authority) {
  const std::size_t last = authority.find_last_not_of("0123456789");
  if (last != std::string_view::npos && authority[last] == ':') authority = authority.substr(0, last);
  if (authority.starts_with('[') && authority.ends_with(']')) {
    authority = authority.substr(1, authority.size() - 2);
  }
  return text::lower_case(authority);
}

}  // namespace

bool is_loopback(const std::string& host) {
  return host == "localhost" || host == "::1" || (host.starts_with("127.") && is_address(AF_INET, host));
}

Gate::Gate(const std::string& host, std::vector<std::string> names)
    : names_(std::move(names)), any_address_(!is_loopback(host)) {
  for (std::string& name : names_) name = name_in(name);
  names_.push_back(text::lower_case(host));
}

bool Gate::knows(std::string_view authority) const {
  const std::string name = name_in(authority);
  if (is_loopback(name) || std::ranges::find(names_, name) != names_.end()) return true;
  return any_address_ && (is_address(AF_INET, name) || is_address(AF_INET6, name));
}

void Gate::check(const Request& request) const {
  using support::concat;
  const std::string_view host = request.header("host");
  if (host.empty()) throw request::Refusal(400, "bad_request", "the request has no Host header");
  if (!knows(host)) {
    throw request::Refusal(
        403, "forbidden",
        concat("the server does not go by the Host '", text::printable(host), "'; --allow-host adds a name"));
  }
  if (request.headers.contains("origin")) {
    const std::string origin = text::lower_case(request.header("origin"));
    if (origin != "http://" + text::lower_case(host) && origin != "https://" + text::lower_case(host)) {
      throw request::Refusal(403, "forbidden",
                             concat("the Origin '", text::printable(origin), "' is another site"));
    }
  }
  const std::string_view sender = request.header("sec-fetch-site");
  const bool followed_link = request.header("sec-fetch-dest") == "document";
  if ((sender == "cross-site" || sender == "same-site") && !followed_link) {
    throw request::Refusal(403, "forbidden", "the request comes from another site's page");
  }
}

}  // namespace inarow::serve
