#include "app/serve/gate.hpp"

#include <algorithm>
#include <utility>

#include "notation/text.hpp"
#include "platform/console/sockets.hpp"
#include "request/api.hpp"
#include "support/text/concat.hpp"

namespace inarow::serve {
namespace {

using platform::is_ipv4_address;
using platform::is_ipv6_address;

std::string_view without_port(std::string_view authority) {
  const std::size_t last = authority.find_last_not_of("0123456789");
  return last != std::string_view::npos && authority[last] == ':' ? authority.substr(0, last) : authority;
}

/// Any port is dropped, since a tunnel may change it, and so are the brackets of an IPv6 address.
std::string name_in(std::string_view authority) {
  authority = without_port(authority);
  if (authority.starts_with('[') && authority.ends_with(']')) {
    authority = authority.substr(1, authority.size() - 2);
  }
  return text::lower_case(authority);
}

}  // namespace

bool is_loopback(const std::string& host) {
  return host == "localhost" || host == "::1" || (host.starts_with("127.") && is_ipv4_address(host));
}

Gate::Gate(const std::string& host, std::vector<std::string> names)
    : host_(text::lower_case(host)), names_(std::move(names)) {
  for (std::string& name : names_) name = name_in(name);
}

bool Gate::was_given(const std::string& name) const {
  return std::ranges::find(names_, name) != names_.end();
}

bool Gate::knows(std::string_view authority) const {
  const std::string name = name_in(authority);
  if (is_loopback(name) || name == host_ || was_given(name)) return true;
  return !is_loopback(host_) && (is_ipv4_address(name) || is_ipv6_address(name));
}

bool Gate::is_own_origin(std::string_view origin, std::string_view host) const {
  if (!origin.starts_with("http://") && !origin.starts_with("https://")) return false;
  const std::string_view site = origin.substr(origin.find("//") + 2);
  if (site == host) return true;
  // A proxy puts its own address in Host, or drops the port. Where Host is whole, another port is another
  // site.
  const bool host_is_whole = name_in(host) == name_in(site) && without_port(host) != host;
  return was_given(name_in(site)) && !host_is_whole;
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
    if (!is_own_origin(origin, text::lower_case(host))) {
      throw request::Refusal(403, "forbidden",
                             concat("the Origin '", text::printable(origin),
                                    "' is another site; behind a proxy, --allow-host adds its name"));
    }
  }
  const std::string_view sender = request.header("sec-fetch-site");
  const bool followed_link = request.header("sec-fetch-dest") == "document";
  if ((sender == "cross-site" || sender == "same-site") && !followed_link) {
    throw request::Refusal(403, "forbidden", "the request comes from another site's page");
  }
}

}  // namespace inarow::serve
