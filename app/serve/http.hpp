// An HTTP/1.1 server that knows nothing of the game: it hands each request to a Site.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace inarow::serve {

/// The request line and the headers together. No request has a body.
inline constexpr std::size_t max_request_bytes = 65536;
inline constexpr int max_request_seconds = 5;
inline constexpr int max_connections = 256;

using NamedTexts = std::vector<std::pair<std::string, std::string>>;

struct Request {
  std::string method = "GET";
  std::string path{};
  NamedTexts parameters{};
  /// Names are in lower case. A repeated header's values are joined by ", ".
  std::map<std::string, std::string, std::less<>> headers{};
  /// Whether the client has hung up. Any thread may ask until the reply has been sent.
  std::function<bool()> abandoned = [] { return false; };

  /// Empty when it is absent.
  [[nodiscard]] std::string_view header(std::string_view name) const {
    const auto found = headers.find(name);
    return found == headers.end() ? std::string_view() : found->second;
  }
};

/// Sends a piece of a body. False when the client no longer listens.
using Send = std::function<bool(std::string_view)>;

struct Reply {
  int status = 200;
  std::string type{};
  std::string body{};
  NamedTexts headers{};
  /// If set, it is called once and writes the body, in place of `body`.
  std::function<void(const Send&)> stream{};
};

/// What is served. It is called from many threads at once.
class Site {
 public:
  virtual ~Site() = default;
  [[nodiscard]] virtual Reply answer(const Request& request) = 0;
  /// The reply to a request that never got as far as `answer`.
  [[nodiscard]] virtual Reply refuse(int status, std::string_view code, std::string_view cause) const = 0;
};

class HttpServer {
 public:
  virtual ~HttpServer() = default;
  /// Returns the port, which the system chooses if `port` is 0, or else minus the errno.
  [[nodiscard]] virtual int open(const std::string& host, int port) = 0;
  /// Returns once `close` has been called and every connection has ended. False if accepting failed.
  [[nodiscard]] virtual bool run() = 0;
  /// From any thread, even before `run`.
  virtual void close() = 0;
};

[[nodiscard]] std::unique_ptr<HttpServer> make_http_server(Site& site);

}  // namespace inarow::serve
