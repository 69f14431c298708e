// Boost.Beast reads and writes the messages, and Asio runs the sockets and their deadlines.
//
// One thread does all the input and output. A connection carries one request, which the Site answers on a
// thread of its own, since an answer may take minutes.
#include "app/serve/http.hpp"

#include <array>
#include <atomic>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/buffer_body.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/write.hpp>
#include <cerrno>
#include <chrono>
#include <cstdint>
#include <ctime>
#include <future>
#include <iomanip>
#include <limits>
#include <locale>
#include <optional>
#include <set>
#include <sstream>
#include <system_error>

#include "app/serve/http_target.hpp"
#include "notation/text.hpp"
#include "platform/console/sockets.hpp"
#include "platform/thread.hpp"
#include "support/text/concat.hpp"

namespace inarow::serve {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using boost::system::error_code;
using Executor = asio::io_context::executor_type;
using Socket = asio::basic_stream_socket<tcp, Executor>;
using Timer = asio::steady_timer::rebind_executor<Executor>::other;

constexpr std::chrono::seconds write_time{5};
// Closing on unread bytes resets a connection, and the client could lose its reply.
constexpr std::chrono::milliseconds linger_time{500};
constexpr std::chrono::milliseconds retry_pause{10};

std::string http_date() {
  const std::tm now = platform::utc_now();
  std::ostringstream text;
  text.imbue(std::locale::classic());
  text << std::put_time(&now, "%a, %d %b %Y %H:%M:%S GMT");
  return text.str();
}

// Any other failure is one connection's, or a shortage that may pass: see accept(2).
bool is_listener_broken(error_code error) {
  return error == asio::error::bad_descriptor || error == asio::error::invalid_argument ||
         error == asio::error::not_socket;
}

// NOLINTBEGIN(misc-no-recursion): a handler starts the next operation, and returns before that one's runs

/// Its pending operations keep it alive. All but `answer` and `send` runs on the server's thread.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(Socket socket, Site& site, std::set<Connection*>& admitted)
      : socket_(std::move(socket)), timer_(socket_.get_executor()), site_(&site), admitted_(&admitted) {}
  ~Connection() { admitted_->erase(this); }
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

  void start() {
    error_code ignored;
    socket_.set_option(tcp::no_delay(true), ignored);
    if (admitted_->size() >= max_connections) {
      refuse(503, "busy", support::concat("the server has its limit of ", max_connections, " connections"));
      return;
    }
    admitted_->insert(this);
    parser_.header_limit(max_request_bytes);
    parser_.body_limit(std::numeric_limits<std::uint64_t>::max());  // never read; the Site refuses it
    cancel_after(std::chrono::seconds(max_request_seconds));
    http::async_read_header(
        socket_, received_, parser_,
        [self = shared_from_this()](error_code error, std::size_t size) { self->on_request(error, size); });
  }

  /// A connection that has been asked something still gives its reply.
  void close_if_unasked() {
    error_code ignored;
    if (!replying_) socket_.close(ignored);
  }

 private:
  /// Replaces the last deadline.
  void cancel_after(std::chrono::milliseconds time) {
    timer_.expires_after(time);
    timer_.async_wait([weak = weak_from_this()](error_code error) {
      const auto self = weak.lock();
      if (error || !self || self->timer_.expiry() > Timer::clock_type::now()) return;
      self->socket_.cancel(error);
      // An operation of several steps may have been between two of them.
      self->cancel_after(retry_pause);
    });
  }

  void clear_deadline() { timer_.expires_at(Timer::time_point::max()); }

  void on_request(error_code error, std::size_t size) {
    clear_deadline();
    // Browsers open spare connections, and those deserve no complaint.
    if (!socket_.is_open() || !parser_.got_some()) return;
    const auto& message = parser_.get();
    if (error == asio::error::operation_aborted) {
      refuse(408, "too_slow", support::concat("a request must arrive within ", max_request_seconds, " s"));
    } else if (error == http::error::header_limit || size > max_request_bytes) {
      const std::string_view unparsed(static_cast<const char*>(received_.data().data()), received_.size());
      refuse(
          message.target().empty() && unparsed.find('\n') >= max_request_bytes ? 414 : 431, "too_large",
          support::concat("a request's address and headers may have at most ", max_request_bytes, " bytes"));
    } else if (error || message.count(http::field::host) > 1) {
      refuse(400, "bad_request", "the request is not valid HTTP");
    } else {
      start_answer();
    }
  }

  [[nodiscard]] Request request() const {
    const auto& message = parser_.get();
    Target target = parse_target(std::string(message.target()));
    Request request{.method = std::string(message.method_string()),
                    .path = std::move(target.path),
                    .parameters = std::move(target.parameters),
                    .abandoned = [this] { return abandoned_.load(); }};
    for (const auto& field : message) {
      const std::string value(field.value());
      const auto [entry, is_first] =
          request.headers.emplace(text::lower_case(std::string(field.name_string())), value);
      if (!is_first) support::append(entry->second, ", ", value);
    }
    // RFC 9112, section 3.2.2.
    if (target.authority && request.headers.contains("host")) request.headers["host"] = *target.authority;
    return request;
  }

  void start_answer() {
    try {
      // The thread holds this connection, and keeps the server running, until it is joined.
      answerer_.emplace([this, self = shared_from_this(), work = asio::make_work_guard(executor_)] {
        answer();
        asio::post(executor_, [self] {
          self->answerer_.reset();
          self->finish();
        });
      });
      begin_replying();
    } catch (const std::system_error&) {
      refuse(503, "busy", "the system has no thread left");
    }
  }

  void answer() {
    try {
      const Request asked = request();
      const Reply reply = site_->answer(asked);
      const bool has_body = asked.method != "HEAD";
      set_headers(reply);
      if (reply.stream && has_body) {
        // For HTTP/1.0, the end of the connection is the end of the body.
        response_.chunked(parser_.get().version() >= 11);
        reply.stream([this](std::string_view piece) { return piece.empty() || send(piece, true); });
      }
      send(has_body ? reply.body : std::string_view(), false);
    } catch (const std::exception&) {
      abandoned_ = true;  // not even an error could be made, so the client sees the connection close
    }
  }

  /// Waits until the server's thread has written it.
  bool send(std::string_view piece, bool more) {
    if (write_failed_) return false;
    const auto written = std::make_shared<std::promise<bool>>();
    std::future<bool> outcome = written->get_future();
    asio::post(executor_, [this, piece, more, written] {
      write(piece, more, [written](bool done) { written->set_value(done); });
    });
    write_failed_ = !outcome.get();
    return !write_failed_;
  }

  void refuse(int status, std::string_view code, std::string_view cause) {
    const auto reply = std::make_shared<Reply>(site_->refuse(status, code, cause));
    begin_replying();
    set_headers(*reply);
    write(parser_.get().method() == http::verb::head ? std::string_view() : reply->body, false,
          [self = shared_from_this(), reply](bool /*done*/) { self->finish(); });
  }

  void set_headers(const Reply& reply) {
    response_.result(static_cast<unsigned>(reply.status));
    response_.keep_alive(false);
    response_.set(http::field::date, http_date());
    response_.set(http::field::content_type, reply.type);
    for (const auto& [name, value] : reply.headers) response_.insert(name, value);
    if (reply.stream) {
      response_.set("X-Accel-Buffering", "no");  // or nginx would hold the progress back
    } else {
      response_.content_length(reply.body.size());
    }
  }

  /// The headers go with the first piece.
  void write(std::string_view piece, bool more, std::function<void(bool)> then) {
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): the type serves for reading too
    response_.body().data = piece.empty() ? nullptr : const_cast<char*>(piece.data());
    response_.body().size = piece.size();
    response_.body().more = more;
    cancel_after(write_time);
    http::async_write(socket_, serializer_,
                      [this, then = std::move(then)](error_code error, std::size_t /*size*/) {
                        clear_deadline();
                        then(!error || error == http::error::need_buffer);
                      });
  }

  void begin_replying() {
    replying_ = true;
    discard_until_hang_up();
  }

  void discard_until_hang_up() {
    socket_.async_read_some(asio::buffer(discarded_),
                            [self = shared_from_this()](error_code error, std::size_t /*size*/) {
                              self->abandoned_ = error.failed();
                              if (!error) self->discard_until_hang_up();
                            });
  }

  void finish() {
    error_code ignored;
    socket_.shutdown(Socket::shutdown_send, ignored);
    timer_.expires_after(linger_time);
    timer_.async_wait([weak = weak_from_this()](error_code error) {
      if (const auto self = weak.lock()) self->socket_.close(error);
    });
  }

  Socket socket_;
  Executor executor_ = socket_.get_executor();
  Timer timer_;
  Site* site_;
  std::set<Connection*>* admitted_;
  boost::beast::flat_buffer received_;
  std::array<char, 4096> discarded_{};
  http::request_parser<http::empty_body> parser_;
  http::response<http::buffer_body> response_;
  http::response_serializer<http::buffer_body> serializer_{response_};
  std::optional<platform::Thread> answerer_;
  std::atomic<bool> abandoned_{false};
  bool replying_ = false;
  bool write_failed_ = false;
};

class Listener final : public HttpServer {
 public:
  explicit Listener(Site& site) : site_(&site) {}

  int open(const std::string& host, int port) override {
    error_code error;
    tcp::resolver::rebind_executor<Executor>::other resolver(context_.get_executor());
    const auto flags = tcp::resolver::passive | tcp::resolver::numeric_service;
    for (const auto& entry : resolver.resolve(host, std::to_string(port), flags, error)) {
      acceptor_.close(error);
      acceptor_.open(entry.endpoint().protocol(), error);
      if (!error) platform::prepare_to_listen(static_cast<platform::Descriptor>(acceptor_.native_handle()));
      // Asio would otherwise wait for a new connection, and forget those behind the aborted one.
      if (!error) acceptor_.set_option(Socket::enable_connection_aborted(true), error);
      if (!error) acceptor_.bind(entry.endpoint(), error);
      if (!error) acceptor_.listen(Socket::max_listen_connections, error);
      if (!error) return acceptor_.local_endpoint().port();
      if (error == asio::error::address_in_use) return -EADDRINUSE;
      if (error == boost::system::errc::permission_denied) return -EACCES;
    }
    return -EADDRNOTAVAIL;
  }

  bool run() override {
    accept();
    context_.run();
    return !failed_;
  }

  void close() override {
    asio::post(context_, [this] {
      error_code ignored;
      acceptor_.close(ignored);
      for (Connection* connection : admitted_) connection->close_if_unasked();
    });
  }

 private:
  void accept() {
    acceptor_.async_accept(next_, [this](error_code error) {
      if (!acceptor_.is_open()) return;
      if (!error) {
        std::make_shared<Connection>(std::move(next_), *site_, admitted_)->start();
        accept();
      } else if (!is_listener_broken(error)) {
        pause_.expires_after(retry_pause);
        pause_.async_wait([this](error_code /*error*/) { accept(); });
      } else {
        failed_ = true;
        close();
      }
    });
  }

  Site* site_;
  std::set<Connection*> admitted_;
  asio::io_context context_;
  asio::basic_socket_acceptor<tcp, Executor> acceptor_{context_.get_executor()};
  Socket next_{context_.get_executor()};
  Timer pause_{context_.get_executor()};
  bool failed_ = false;
};

// NOLINTEND(misc-no-recursion)

}  // namespace

std::unique_ptr<HttpServer> make_http_server(Site& site) { return std::make_unique<Listener>(site); }

}  // namespace inarow::serve
