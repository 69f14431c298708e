#include "app/serve/explorer.hpp"

#include <tuple>
#include <utility>

#include "app/serve/http_target.hpp"
#include "app/serve/page.hpp"
#include "notation/text.hpp"
#include "support/text/concat.hpp"

namespace inarow::serve {
namespace {

using request::Json;
using request::one_line;
using request::Refusal;

constexpr std::string_view api_prefix = "/api/v1/";
constexpr std::string_view icon_type = "image/svg+xml";
constexpr std::string_view progress_type = "application/x-ndjson";

Reply reply_of(int status, std::string_view type, std::string body) {
  Reply reply{.status = status, .type = std::string(type), .body = std::move(body)};
  reply.headers = {
      // With trusted types required and none defined, the page cannot turn text into markup at all.
      {"Content-Security-Policy",
       "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
       "require-trusted-types-for 'script'; trusted-types 'none'"},
      {"X-Content-Type-Options", "nosniff"},
      // A browser asks for the icon again whenever the address changes, which is at every move.
      {"Cache-Control", type == icon_type ? "max-age=86400" : "no-store"}};
  if (status == 405) reply.headers.emplace_back("Allow", "GET, HEAD");
  if (status == 503) reply.headers.emplace_back("Retry-After", "1");
  return reply;
}

Reply json_reply(const Json& json) {
  const int status = json.contains("error") ? json["error"]["status"].get<int>() : 200;
  return reply_of(status, "application/json", one_line(json) + '\n');
}

Reply answer_reply(request::ApiAnswer answer) {
  std::string_view type = "text/plain; charset=utf-8";
  if (answer.format == request::Format::csv) type = "text/csv; charset=utf-8";
  if (answer.format == request::Format::json) type = "application/json";
  return reply_of(answer.status, type, std::move(answer.body));
}

Job job_of(const request::ApiCall& call) {
  const Json asked = call.arguments().record();
  return {.game = call.question().uses_solver
                      ? one_line({asked.value("board", Json()), asked.value("connect", Json()),
                                  asked.contains("no_gravity")})
                      : "",
          .run = [call](const Control& control, request::Session& session) {
            return call.answer(control, session);
          }};
}

bool wants_progress(const request::ApiCall& call, const Request& request) {
  const auto format = call.arguments().choice<request::Format>("format").value_or(request::Format::json);
  return format == request::Format::json &&
         (call.arguments().has("progress") ||
          request.header("accept").find(progress_type) != std::string_view::npos);
}

bool is_view(std::string_view path) { return path == "/count" || path == "/slide" || path == "/play"; }

/// The page's addresses are relative, so "/count/" must become "/count". So is this one, for a proxy's
/// sub-path.
Reply redirect_without_slash(const Request& request) {
  std::string location = ".." + request.path.substr(0, request.path.size() - 1);
  char joint = '?';
  for (const auto& [name, value] : request.parameters) {
    support::append(location, std::exchange(joint, '&'), percent_encoded(name), '=', percent_encoded(value));
  }
  Reply reply = reply_of(308, "text/plain; charset=utf-8", "");
  reply.headers.emplace_back("Location", std::move(location));
  return reply;
}

Reply page_reply(const Request& request) {
  const std::string_view path = request.path;
  if (path.ends_with('/') && is_view(path.substr(0, path.size() - 1))) return redirect_without_slash(request);
  const auto contents = page_file(path == "/" || is_view(path) ? "/index.html" : path);
  if (!contents) throw Refusal(404, "not_found", support::concat("there is no ", text::printable(path)));
  std::string_view type = "text/html; charset=utf-8";
  if (path.ends_with(".js")) type = "text/javascript; charset=utf-8";
  if (path.ends_with(".css")) type = "text/css; charset=utf-8";
  if (path.ends_with(".svg")) type = icon_type;
  return reply_of(200, type, std::string(*contents));
}

}  // namespace

Explorer::Explorer(const Settings& settings)
    : gate_(settings.host, settings.allowed_hosts),
      scheduler_(settings.limits, settings.long_jobs, settings.solver),
      solver_(settings.solver) {
  if (solver_.book) std::ignore = Solver(solver_);
}

Reply Explorer::refuse(int status, std::string_view code, std::string_view cause) const {
  return json_reply(request::error_document(Refusal(status, code, std::string(cause))));
}

Reply Explorer::answer(const Request& request) {
  try {
    return route(request);
  } catch (const std::exception& error) {
    return json_reply(request::error_document(error));
  }
}

Reply Explorer::route(const Request& request) {
  gate_.check(request);
  const std::string_view length = request.header("content-length");
  if ((!length.empty() && length != "0") || request.headers.contains("transfer-encoding")) {
    throw Refusal(413, "too_large", "a request has no body: its question is in its address");
  }
  if (request.method != "GET" && request.method != "HEAD") {
    throw Refusal(405, "bad_request", "the server answers only GET and HEAD");
  }
  const std::string_view path = request.path;
  if (!path.starts_with(api_prefix)) return page_reply(request);
  const std::string_view name = path.substr(api_prefix.size());
  if (name == "status") {
    std::ignore = request::Arguments({.name = "status", .summary = ""}, request.parameters);
    return json_reply(status());
  }
  const request::ApiCall call(name, request.parameters);
  try {
    return answer_api(call, request);
  } catch (const std::exception& error) {
    return json_reply(call.error_document(error));
  }
}

Reply Explorer::answer_api(const request::ApiCall& call, const Request& request) {
  const Job job = job_of(call);
  const auto is_wanted = [abandoned = request.abandoned](const Progress& /*progress*/) {
    return !abandoned();
  };
  if (auto answer = scheduler_.run_quickly(job, is_wanted)) return answer_reply(std::move(*answer));
  const Lane::Ticket seat = scheduler_.admit(job);
  if (!wants_progress(call, request)) return answer_reply(scheduler_.run_long(job, *seat, is_wanted));
  Reply reply = reply_of(200, progress_type, {});
  reply.stream = [this, call, job, seat, is_wanted](const Send& send) {
    const auto report = [&](const Progress& progress) {
      return is_wanted(progress) && send(one_line(request::progress_document(progress)) + '\n');
    };
    try {
      send(scheduler_.run_long(job, *seat, report).body);
    } catch (const std::exception& error) {
      send(one_line(call.error_document(error)) + '\n');
    }
  };
  return reply;
}

Json Explorer::status() const {
  const Control& limits = scheduler_.long_limits();
  const Json book = {{"board", solver_.size}, {"connect", solver_.connect}};
  return {{"version", version()},
          {"long_jobs", scheduler_.long_lane().taken()},
          {"book", solver_.book ? book : Json()},
          {"limits",
           {{"long_jobs", scheduler_.long_lane().seats()},
            {"job_memory_bytes", limits.memory_bytes},
            {"job_spill_bytes", limits.spill_bytes},
            {"job_time_ms", limits.time_limit ? Json(limits.time_limit->count()) : Json()},
            {"request_bytes", max_request_bytes},
            {"connections", max_connections}}}};
}

}  // namespace inarow::serve
