// The real program, over sockets on the loopback address.
#include <arpa/inet.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <ctime>
#include <iomanip>
#include <list>
#include <sstream>
#include <thread>
#include <tuple>

#include "app/serve/http.hpp"
#include "harness/harness.hpp"
#include "harness/matchers.hpp"
#include "support/text/concat.hpp"

namespace inarow::serve {
namespace {

using harness::holds;
using harness::occurrences;

using support::concat;

constexpr std::string_view endless_question = "/api/v1/solve?board=9x7";
constexpr std::string_view with_progress = "Accept: application/x-ndjson\r\n";

class Client {
 public:
  Client(int port, std::string_view request) : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_port = htons(static_cast<std::uint16_t>(port));
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    EXPECT_EQ(connect(socket_, reinterpret_cast<sockaddr*>(&address), sizeof address), 0);
    send(socket_, request.data(), request.size(), MSG_NOSIGNAL);
  }
  ~Client() { close(socket_); }
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;

  /// Everything received once it holds `wanted`, or once the server has closed the connection.
  const std::string& receive(std::string_view wanted = {}) {
    std::array<char, 4096> piece{};
    while (wanted.empty() || occurrences(received_, wanted) == 0) {
      const ssize_t length = recv(socket_, piece.data(), piece.size(), 0);
      if (length <= 0) break;
      received_.append(piece.data(), static_cast<std::size_t>(length));
    }
    return received_;
  }

 private:
  int socket_;
  std::string received_;
};

std::string get_request(std::string_view target, std::string_view headers = {}) {
  return concat("GET ", target, " HTTP/1.1\r\nHost: localhost\r\n", headers, "\r\n");
}

std::string body_of(const std::string& reply) { return reply.substr(reply.find("\r\n\r\n") + 4); }

class Http : public testing::Test {
 protected:
  void SetUp() override {
    const std::string address = server.read_line();
    constexpr std::string_view start = "http://127.0.0.1:";
    ASSERT_TRUE(address.starts_with(start)) << address;
    port = std::stoi(address.substr(start.size()));
  }

  // A sanitizer's report would show here.
  void TearDown() override {
    server.signal(stop_signal);
    const harness::Result result = server.wait();
    EXPECT_EQ(result.signal, stop_signal);
    EXPECT_EQ(result.err, "");
  }

  [[nodiscard]] std::string exchange(std::string_view request) const {
    return Client(port, request).receive();
  }
  [[nodiscard]] std::string get(std::string_view target) const { return exchange(get_request(target)); }

  [[nodiscard]] bool long_jobs_become(int jobs) const {
    const std::string wanted = concat("{\"long_jobs\": ", jobs, '}');
    for (int tries = 0; tries < 3000; ++tries) {
      const std::string status = get("/api/v1/status");
      const std::string member = wanted.substr(1, wanted.size() - 2);
      if (status.find(member) < status.find("limits")) return true;
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    return false;
  }

  harness::Process server{{harness::program_path(), "serve", "--port", "0", "--jobs", "1", "--threads", "1",
                           "--memory", "1G", "--no-cache"}};
  int port = 0;
  int stop_signal = SIGINT;
};

TEST_F(Http, SendsWholeUncompressedRepliesWithAPolicy) {
  const std::string reply = exchange(get_request("/", "Accept-Encoding: br, gzip\r\nRange: bytes=0-3\r\n"));
  EXPECT_TRUE(reply.starts_with("HTTP/1.1 200 ")) << reply;
  EXPECT_TRUE(holds(reply, "Content-Security-Policy: default-src 'self';"));
  EXPECT_TRUE(reply.ends_with("</html>\n"));
  EXPECT_TRUE(exchange("HEAD / HTTP/1.1\r\nHost: localhost\r\n\r\n").ends_with("\r\n\r\n"));
}

TEST_F(Http, RefusesABadRequestWithItsCause) {
  const std::string long_text(max_request_bytes, 'a');
  const std::vector<std::pair<std::string, int>> cases{
      {get_request("/?" + long_text), 414},
      {get_request("/", "Cookie: " + long_text + "\r\n"), 431},
      {"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99999999999\r\n\r\n" + long_text, 413},
      {"POST / HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n", 413},
      {"DELETE / HTTP/1.1\r\nHost: localhost\r\n\r\n", 405},
      {get_request("/?" + long_text.substr(4000), "Cookie: " + long_text.substr(4000) + "\r\n"), 431},
      {"GET / HTTP/1.1\r\n\r\n", 400},
      {get_request("/", "Host: localhost\r\n"), 400},
      {get_request("/", "Bad Name: 1\r\n"), 400},
      {"good morning\r\n\r\n", 400},
      {"GET / HTTP/1.1\r\nHOST: other.example\r\n\r\n", 403},
      {get_request("/", "Origin: http://other.example\r\n"), 403},
      {get_request("/api/v1/count?connect=%00%ff"), 400},
  };
  for (const auto& [request, status] : cases) {
    const std::string reply = exchange(request);
    EXPECT_TRUE(reply.starts_with(concat("HTTP/1.1 ", status, ' '))) << status << ": " << reply;
    EXPECT_TRUE(holds(reply, "\"message\""));
  }
}

TEST_F(Http, TakesARequestOfExactlyItsLimit) {
  const std::size_t room = max_request_bytes - get_request("/", "Cookie: \r\n").size();
  for (const auto& [length, status] : {std::pair(room, "HTTP/1.1 200 "), {room + 1, "HTTP/1.1 431 "}}) {
    EXPECT_TRUE(holds(exchange(get_request("/", "Cookie: " + std::string(length, 'a') + "\r\n")), status));
  }
}

TEST_F(Http, DatesAnswersAndRefusals) {
  for (const std::string& request : {get_request("/"), std::string("good morning\r\n\r\n")}) {
    const std::time_t before = std::time(nullptr);
    const std::string reply = exchange(request);
    ASSERT_TRUE(holds(reply, "\r\nDate: "));
    std::istringstream date(reply.substr(reply.find("\r\nDate: ") + 8, 29));
    std::tm parts{};
    ASSERT_TRUE(date >> std::get_time(&parts, "%a, %d %b %Y %H:%M:%S GMT")) << date.str();
    EXPECT_GE(timegm(&parts), before);
    EXPECT_LE(timegm(&parts), std::time(nullptr));
  }
}

TEST_F(Http, TakesAWholeAddressAsTheTargetAndGuardsItsHost) {
  EXPECT_TRUE(holds(get("http://localhost:1/api/v1/count?board=3x3&connect=3"), "\"694\""));
  EXPECT_EQ(body_of(get("HTTP://LOCALHOST?a=/b")), body_of(get("/")));
  EXPECT_TRUE(holds(get("http://other.example/"), "HTTP/1.1 403 "));
  EXPECT_TRUE(
      holds(exchange("GET http://localhost/ HTTP/1.1\r\nHost: other.example\r\n\r\n"), "HTTP/1.1 200 "));
}

TEST_F(Http, IgnoresAnyRange) {
  for (const std::string_view range : {"items=0-3", "bytes=9-1", "bytes=99999999-"}) {
    const std::string reply = exchange(get_request("/", concat("Range: ", range, "\r\n")));
    EXPECT_TRUE(reply.starts_with("HTTP/1.1 200 ")) << reply;
    EXPECT_EQ(body_of(reply), body_of(get("/")));
  }
}

TEST_F(Http, SendsProgressInChunksOnlyFromVersion11) {
  for (const std::string_view version : {"1.0", "1.1"}) {
    ASSERT_TRUE(long_jobs_become(0));
    Client client(port, concat("GET ", endless_question, " HTTP/", version, "\r\nHost: localhost\r\n",
                               with_progress, "\r\n"));
    const std::string reply = client.receive("\"elapsed_ms\"");
    EXPECT_EQ(occurrences(reply, "Transfer-Encoding: chunked") == 0, version == "1.0") << reply;
    EXPECT_EQ(body_of(reply).starts_with("{\"progress\""), version == "1.0") << reply;
  }
}

TEST_F(Http, EndsAStreamWithItsLastChunk) {
  Client client(port, get_request(endless_question, with_progress));
  ASSERT_TRUE(holds(client.receive("\"progress\""), "\"elapsed_ms\""));
  server.signal(stop_signal = SIGTERM);
  EXPECT_TRUE(holds(client.receive(), "\"stopped\""));
  EXPECT_TRUE(client.receive().ends_with("}\n\r\n0\r\n\r\n"));
}

TEST_F(Http, ReadsAQueryAsItIsWritten) {
  for (const std::string_view pattern : {"O?/B?", "O%3f%2FB%3F", "O+?/B+?&&"}) {
    EXPECT_TRUE(holds(get(concat("/api/v1/count?board=2x2&pattern=", pattern)), "--pattern 'O?/B?'"));
  }
  for (const std::string_view stones : {"1=2", "=2", "1;connect=2", "2&stones=2", "%", "%3", "%u0032"}) {
    EXPECT_TRUE(holds(get(concat("/api/v1/count?board=2x2&stones=", stones)), "\"stones: ")) << stones;
  }
}

TEST_F(Http, AnswersLightQuestionsAndRefusesHeavyOnesWhileOneRuns) {
  Client heavy(port, get_request(endless_question, with_progress));
  ASSERT_TRUE(holds(heavy.receive("\"progress\""), "\"elapsed_ms\""));
  EXPECT_TRUE(holds(get("/api/v1/count?board=3x3&connect=3"), "\"694\""));
  const std::string refusal = get(endless_question);
  EXPECT_TRUE(refusal.starts_with("HTTP/1.1 503 ")) << refusal;
  EXPECT_TRUE(holds(refusal, "Retry-After: 1"));
  EXPECT_TRUE(holds(refusal, "limit of long jobs, 1"));
}

TEST_F(Http, StopsWorkWhenItsClientHangsUp) {
  for (const std::string_view headers : {with_progress, std::string_view()}) {
    {
      const Client heavy(port, get_request(endless_question, headers));
      ASSERT_TRUE(long_jobs_become(1));
    }
    ASSERT_TRUE(long_jobs_become(0));
  }
}

TEST_F(Http, TellsAWaitingClientThatItIsClosing) {
  Client heavy(port, get_request(endless_question));
  ASSERT_TRUE(long_jobs_become(1));
  server.signal(stop_signal);
  EXPECT_TRUE(holds(heavy.receive(), "\"stopped\""));
}

TEST_F(Http, GivesFiftyClientsAtOnceTheirOwnAnswers) {
  const auto question = [](int client) {
    return concat("/api/v1/count?board=3x3&connect=", 2 + (client / 25), "&first-column=", 1 + (client % 3),
                  "&stones=", client % 10);
  };
  std::list<Client> clients;
  for (int client = 0; client < 50; ++client) clients.emplace_back(port, get_request(question(client)));
  for (int index = 0; Client & client : clients) {
    const std::string together = client.receive();
    EXPECT_TRUE(together.starts_with("HTTP/1.1 200 ")) << together;
    EXPECT_EQ(body_of(together), body_of(get(question(index++))));
  }
}

TEST_F(Http, RefusesAConnectionPastItsLimit) {
  std::list<Client> idle;
  for (int client = 0; client < max_connections; ++client) idle.emplace_back(port, "");
  EXPECT_TRUE(holds(get("/"), "limit of 256 connections"));
}

TEST_F(Http, DoesNotShareItsPort) {
  const harness::Result second = harness::run_inarow({"serve", "--port", std::to_string(port)});
  EXPECT_EQ(second.status, 2);
  EXPECT_TRUE(holds(second.err, "Address already in use"));
}

int port_of(harness::Process& server) {
  const std::string address = server.read_line();
  return std::stoi(address.substr(address.rfind(':') + 1));
}

TEST(HttpServer, OutlastsEveryFailureToAcceptOneConnection) {
  if (harness::sanitized) GTEST_SKIP() << "a sanitizer must be loaded first";
  for (const int error : {ECONNABORTED, EMFILE, ENFILE, ENOBUFS, ENOMEM, EPROTO, EHOSTUNREACH, EPERM}) {
    harness::Process server(harness::with_fault(
        concat("FAULT_ACCEPT=", error), {harness::program_path(), "serve", "--port", "0", "--no-cache"}));
    EXPECT_TRUE(holds(Client(port_of(server), get_request("/")).receive(), "HTTP/1.1 200 ")) << error;
    server.signal(SIGINT);
    EXPECT_EQ(server.wait().err, "accept failed\naccept failed\n");
  }
}

TEST(HttpServer, AnswersAgainOnceItHasDescriptors) {
  harness::Process server(
      {"sh", "-c", "ulimit -n 24; exec \"$0\" serve --port 0 --no-cache", harness::program_path()});
  const int port = port_of(server);
  std::list<Client> idle;
  for (int client = 0; client < 40; ++client) idle.emplace_back(port, "");
  Client waiting(port, get_request("/"));
  idle.clear();
  EXPECT_TRUE(holds(waiting.receive(), "HTTP/1.1 200 "));
}

TEST(HttpServer, TakesTheOriginOfAnAllowedNameThatAProxyHides) {
  harness::Process server(
      {harness::program_path(), "serve", "--port", "0", "--no-cache", "--allow-host", "games.test"});
  const int port = port_of(server);
  const std::vector<std::tuple<std::string, std::string, int>> cases{
      {"127.0.0.1:8044", "https://games.test", 200},
      {"games.test", "https://GAMES.test:8443", 200},
      {"games.test:8044", "http://games.test:8044", 200},
      {"games.test:8044", "http://games.test:8045", 403},
      {"127.0.0.1:8044", "http://127.0.0.1:8045", 403},
      {"127.0.0.1:8044", "https://games.test.other.test", 403},
      {"127.0.0.1:8044", "https://other.games.test", 403},
      {"games.test", "games.test", 403}};
  for (const auto& [host, origin, status] : cases) {
    Client client(port, concat("GET /main.js HTTP/1.1\r\nHost: ", host, "\r\nOrigin: ", origin, "\r\n\r\n"));
    EXPECT_TRUE(client.receive().starts_with(concat("HTTP/1.1 ", status))) << host << ' ' << origin;
  }
}

using LongHttp = Http;

TEST_F(LongHttp, GivesUpOnARequestThatNeverEnds) {
  EXPECT_TRUE(holds(exchange("GET / HT"), "HTTP/1.1 408 "));
}

}  // namespace
}  // namespace inarow::serve
