#include "app/serve/serve.hpp"

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <thread>

#include "app/serve/explorer.hpp"
#include "notation/text.hpp"
#include "platform/console/desktop.hpp"

namespace inarow::serve {
namespace {

using request::Type;

// A server stays up beside other programs, so it does not claim all the memory that is free.
constexpr std::uint64_t most_default_memory = std::uint64_t{8} << 30U;
constexpr std::chrono::minutes default_time_limit{10};

Settings read_settings(const request::Call& call) {
  const request::Arguments& arguments = call.arguments;
  Settings settings{.host = arguments.get<std::string>("host"),
                    .allowed_hosts = arguments.texts("allow-host"),
                    .limits = call.control,
                    .long_jobs = arguments.get<int>("jobs"),
                    .solver = call.session.offered};
  if (settings.host.empty()) throw InputError("--host is empty; 0.0.0.0 means every address");

  Control& limits = settings.limits;
  if (limits.memory_bytes == 0) limits.memory_bytes = std::min(default_memory_bytes(), most_default_memory);
  if (!limits.time_limit) limits.time_limit = default_time_limit;
  limits.spill_bytes = arguments.get<std::uint64_t>("spill-limit");

  SolverOptions& solver = settings.solver;
  solver.size = arguments.get<Size>("board");
  solver.connect = arguments.get<int>("connect");
  solver.book = arguments.find<std::string>("book");
  if (!solver.book && (arguments.has("board") || arguments.has("connect"))) {
    throw InputError("--board and --connect say what --book is for, and no book is given");
  }
  if (arguments.has("no-cache")) solver.cache.reset();
  return settings;
}

std::string address_of(const std::string& host, int port) {
  const bool is_ipv6 = host.find(':') != std::string::npos;
  return support::concat(is_ipv6 ? "[" : "", text::printable(host, 255), is_ipv6 ? "]:" : ":", port);
}

// The C library of Windows has no words for the errors of sockets.
std::string why_no_listening(int error) {
  if (error == EADDRINUSE) return "Address already in use; --port 0 takes a free port";
  if (error == EADDRNOTAVAIL) return "Cannot assign requested address";
  return std::generic_category().message(error);
}

void answer_serve(request::Call& call) {
  const Settings settings = read_settings(call);
  const int wanted_port = call.arguments.get<int>("port");
  Explorer explorer(settings);
  const auto server = make_http_server(explorer);
  const int port = server->open(settings.host, wanted_port);
  if (port < 0) {
    throw InputError(support::concat("cannot listen on ", address_of(settings.host, wanted_port), ": ",
                                     why_no_listening(-port)));
  }
  if (!is_loopback(settings.host)) call.warn("anyone who can reach this address can use the server");
  call.reply.line("http://", address_of(settings.host, port), '/');
  call.reply.flush();
  if (call.arguments.has("open")) {
    // A browser cannot go to the address that stands for every one.
    const std::string host =
        settings.host == "0.0.0.0" || settings.host == "::" ? "localhost" : settings.host;
    if (!platform::open_in_browser(support::concat("http://", address_of(host, port), '/')))
      call.warn("no browser could be started; open the address yourself");
  }

  const std::stop_callback on_interrupt(settings.limits.stop, [&] { server->close(); });
  // Signals go to the main thread, and the thread sanitizer holds them back while that is in accept().
  bool closed_by_us = false;
  std::thread([&] { closed_by_us = server->run(); }).join();
  if (!closed_by_us) throw StorageError("the system stopped passing connections to the server");
  call.status = request::Status::interrupted;
}

}  // namespace

request::Question serve_question() {
  return {.name = "serve",
          .summary = "See and play with the answers in a browser",
          .description =
              "Prints the address of the explorer, and serves it and its JSON API until interrupted.\n"
              "--memory is for all questions together (default: what is free, up to 8G). --time-limit "
              "(default: 10m) and --threads are for each. --board and --connect say what --book is for.",
          .parameters = {{"port", Type::integer, "N", "The port, or 0 for any free one", "8044", 0, 65535},
                         {.name = "open", .help = "Open the explorer in your browser"},
                         {"host", Type::text, "ADDRESS", "The address to listen on", "127.0.0.1"},
                         {.name = "allow-host",
                          .type = Type::text,
                          .value = "NAME",
                          .help = "A further name that browsers may call the server by",
                          .repeatable = true},
                         {"jobs", Type::integer, "N", "How many long questions may run at once", "4", 1, 64},
                         {"spill-limit", Type::bytes, "SIZE",
                          "The most disk for the counts that outgrow their memory, all together", "8G"},
                         {"book", Type::path, "FILE", "An opening book for the Play view"},
                         request::board_parameter(),
                         request::connect_parameter(),
                         {.name = "no-cache", .help = "Neither read nor keep the solver's hard results"},
                         {.name = "format",
                          .type = Type::choice,
                          .value = "FORMAT",
                          .help = "Only text",
                          .words = {"text"}}},
          .examples = {"inarow serve", "inarow serve --port 0 --book 7x6.book"},
          .local = true,
          .answer = answer_serve};
}

}  // namespace inarow::serve
