// inarow-http.so: cpp-httplib accepts, parses and writes, and a Site answers.
//
// The library's own connection loop is replaced, because in the versions that distributions ship it
// puts no bound on headers and cannot tell a handler that its client has gone. Ours gives a connection
// one thread and one request. It builds with cpp-httplib from 0.10 on.
#include <httplib.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>

#include "app/serve/http.hpp"
#include "app/serve/http/connection.hpp"
#include "app/serve/http/head.hpp"
#include "support/concat.hpp"

namespace inarow::app::serve {
namespace {

using namespace std::chrono_literals;
using support::concat;

/// Shows the library a head that has already been read, and nothing after it.
class HeadStream final : public httplib::Stream {
 public:
  HeadStream(const Connection& connection, std::string_view head) : connection_(&connection), unread_(head) {}

  ssize_t read(char* into, std::size_t size) override {
    const std::size_t length = unread_.copy(into, size);
    unread_.remove_prefix(length);
    return static_cast<ssize_t>(length);
  }
  ssize_t write(const char* bytes, std::size_t size) override {
    return connection_->send({bytes, size}) ? static_cast<ssize_t>(size) : -1;
  }
  [[nodiscard]] socket_t socket() const override { return connection_->socket(); }
  [[nodiscard]] bool is_readable() const override { return true; }
  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}

  // Which of these the base class declares depends on its version, so none can say `override`.
#pragma GCC diagnostic push
#ifdef __clang__
#pragma GCC diagnostic ignored "-Winconsistent-missing-override"
#endif
  // NOLINTBEGIN(modernize-use-override, readability-convert-member-functions-to-static)
  [[nodiscard]] bool is_writable() const { return true; }
  [[nodiscard]] bool wait_readable() const { return true; }
  [[nodiscard]] bool wait_writable() const { return true; }
  [[nodiscard]] time_t duration() const { return 0; }
  void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const {}
  // NOLINTEND(modernize-use-override, readability-convert-member-functions-to-static)
#pragma GCC diagnostic pop

 private:
  const Connection* connection_;
  std::string_view unread_;
};

Request request_of(const httplib::Request& parsed, const Connection& connection) {
  Request request{.method = parsed.method,
                  .path = parsed.path,
                  .parameters = {parsed.params.begin(), parsed.params.end()},
                  .abandoned = [&connection] { return connection.abandoned(); }};
  for (const auto& [name, value] : parsed.headers) {
    std::string key = name;
    std::ranges::transform(key, key.begin(), [](unsigned char c) { return std::tolower(c); });
    const auto [entry, is_first] = request.headers.emplace(key, value);
    if (!is_first) support::append(entry->second, ", ", value);
  }
  return request;
}

// NOLINTBEGIN(readability-redundant-string-cstr): version 0.10 takes only C strings
void fill_response(httplib::Response& response, Reply reply) {
  response.status = reply.status;
  for (const auto& [name, value] : reply.headers) response.set_header(name.c_str(), value);
  if (!reply.stream) {
    response.set_content(reply.body, reply.type.c_str());
    return;
  }
  response.set_chunked_content_provider(
      reply.type.c_str(),
      [stream = std::move(reply.stream)](std::size_t /*offset*/, httplib::DataSink& sink) {
        stream([&](std::string_view piece) { return sink.write(piece.data(), piece.size()); });
        sink.done();
        return true;
      });
}

class Transport final : public HttpServer, private httplib::Server {
 public:
  explicit Transport(Site& site) : site_(&site) {
    // This one thread only starts the others.
    new_task_queue = [] { return new httplib::ThreadPool(1); };  // NOLINT(*-owning-memory)
    set_tcp_nodelay(true);
    // The default is SO_REUSEPORT, with which a second server would silently share the port.
    set_socket_options([](socket_t socket) {
      const int yes = 1;
      setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    });
    set_pre_routing_handler([this](const httplib::Request& request, httplib::Response& response) {
      fill_response(response, site_->answer(request_of(request, current_connection())));
      return HandlerResponse::Handled;
    });
    set_error_handler(Handler([this](const httplib::Request& /*request*/, httplib::Response& response) {
      if (!response.body.empty()) return;
      fill_response(response, site_->refuse(response.status, "bad_request", "the request is not valid HTTP"));
    }));
  }

  int open(const std::string& host, int port) override {
    errno = 0;
    const int bound =
        port == 0 ? bind_to_any_port(host.c_str()) : (bind_to_port(host.c_str(), port) ? port : -1);
    if (bound < 0) return errno == EADDRINUSE || errno == EACCES ? -errno : -EADDRNOTAVAIL;
    // The library's backlog of 5 would make a burst of clients wait a second and try again.
    ::listen(svr_sock_, SOMAXCONN);
    return bound;
  }

  bool run() override {
    const bool accepted_until_closed = listen_after_bind() || closing_;
    std::unique_lock lock(mutex_);
    all_ended_.wait(lock, [this] { return connections_.empty(); });
    return accepted_until_closed;
  }

  // The library's `stop` does nothing if it comes just before the accepting loop has begun.
  void close() override {
    closing_ = true;
    const socket_t listener = svr_sock_.exchange(INVALID_SOCKET);
    if (listener == INVALID_SOCKET) return;
    shutdown(listener, SHUT_RDWR);
    closed_listener_ = listener;
  }

  Transport(const Transport&) = delete;
  Transport& operator=(const Transport&) = delete;
  ~Transport() override {
    close();
    if (closed_listener_ != INVALID_SOCKET) ::close(closed_listener_);
  }

 private:
  bool process_and_close_socket(socket_t socket) override {
    if (!start_thread(socket)) {
      const Connection connection(socket, 10ms);
      refuse(connection, 503, "busy",
             concat("the server has its limit of ", max_connections, " connections"));
    }
    return true;
  }

  /// The library passes a handler nothing of its connection, but calls it on the connection's thread.
  const Connection& current_connection() {
    const std::lock_guard lock(mutex_);
    return *connections_.at(std::this_thread::get_id());
  }

  bool start_thread(socket_t socket) {
    const std::lock_guard lock(mutex_);
    if (connections_.size() == max_connections) return false;
    try {
      std::thread thread([this, socket] {
        converse(socket);
        const std::lock_guard ending(mutex_);
        connections_.erase(std::this_thread::get_id());
        if (connections_.empty()) all_ended_.notify_all();
      });
      connections_.emplace(thread.get_id(), nullptr);
      thread.detach();
    } catch (const std::system_error&) {
      return false;
    }
    return true;
  }

  void converse(socket_t socket) {
    Connection connection(socket, 500ms);
    {
      const std::lock_guard lock(mutex_);
      connections_[std::this_thread::get_id()] = &connection;
    }
    switch (connection.read_head(closing_)) {
      case Connection::Head::complete:
        respond(*this, connection);
        break;
      case Connection::Head::too_slow:
        refuse(connection, 408, "too_slow",
               concat("a request must arrive within ", max_request_seconds, " s"));
        break;
      case Connection::Head::too_large:
        refuse(connection, connection.head().find('\n') >= max_request_bytes ? 414 : 431, "too_large",
               concat("a request's address and headers may have at most ", max_request_bytes, " bytes"));
        break;
      case Connection::Head::absent:
        break;
    }
  }

  /// A template, since `process_request` gained the two addresses as arguments in version 0.18.
  template <class Self>
  static void respond(Self& self, const Connection& connection) {
    const SplitHead head = split_head(connection.head());
    const auto simplify = [&head](httplib::Request& request) {
      request.params = {head.parameters.begin(), head.parameters.end()};
      request.headers.erase("Accept-Encoding");  // brotli would take longer than most answers
      request.headers.erase("Expect");
      request.ranges.clear();
    };
    HeadStream stream(connection, head.without_query);
    bool closed = false;
    if constexpr (requires { self.process_request(stream, true, closed, nullptr); }) {
      self.process_request(stream, true, closed, simplify);
    } else {
      self.process_request(stream, "", 0, "", 0, true, closed, simplify);
    }
  }

  void refuse(const Connection& connection, int status, std::string_view code, std::string_view cause) const {
    const Reply reply = site_->refuse(status, code, cause);
    std::string text =
        concat("HTTP/1.1 ", status, " Refused\r\nConnection: close\r\nContent-Type: ", reply.type,
               "\r\nContent-Length: ", reply.body.size(), "\r\n");
    for (const auto& [name, value] : reply.headers) support::append(text, name, ": ", value, "\r\n");
    std::ignore = connection.send(concat(text, "\r\n", reply.body));
  }

  Site* site_;
  std::atomic<bool> closing_{false};
  std::atomic<socket_t> closed_listener_{INVALID_SOCKET};
  std::mutex mutex_;
  std::condition_variable all_ended_;
  std::map<std::thread::id, const Connection*> connections_;
};

// NOLINTEND(readability-redundant-string-cstr)

}  // namespace
}  // namespace inarow::app::serve

inarow::app::serve::HttpServer* inarow_new_http_server(const char* version, inarow::app::serve::Site* site) {
  if (std::string_view(version) != INAROW_VERSION) return nullptr;
  return new inarow::app::serve::Transport(*site);  // NOLINT(*-owning-memory): the caller owns it
}
