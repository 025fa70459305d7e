#pragma once

#include "host/runtime/server_context.hpp"
#include "io/embedded.hpp"
#include "net/http/listener.hpp"
#include "report/json.hpp"
#include "report/json_reader.hpp"

// The routes under /v1, which docs/openapi.json describes. They may wait for a match or for the disk, so they run on
// the threads of a CallQueue.

namespace riposte::host {

struct Call {
  const ServerContext& context;
  const net::Request& request;
  std::string id;  ///< What stands for `{id}` in its path.
  net::Query query;

  std::string parameter(std::string_view name, const std::string& usual) const {
    const auto found = query.find(name);
    return found == query.end() ? usual : found->second;
  }
};

struct Route {
  std::string_view method;
  std::string_view path;
  net::Response (*answer)(const Call&);
  bool reads_body = false;  ///< If not, a body may only be an empty object.
  std::array<std::string_view, 2> parameters;
};

std::span<const Route> api_routes();
std::span<const io::EmbeddedFile> openapi_files();

/// What a request must wait its turn for in the CallQueue, or empty.
std::string subject_of(const net::Request& request);
inline constexpr const char* pack_subject = "/v1/pack/reload";

/// Its key has been checked.
net::Response answer_api(const ServerContext& context, const net::Request& request);

/// As `POST /v1/matches`, for a match whose id is not in its body. The body `adopt` has it adopted.
net::Response create_named_match(const ServerContext& context, const std::string& id, std::string body);

// ---- What the routes share.

net::Response json_response(unsigned status, const report::Json& body);
/// `code` is for programs, and stays; `message` is for people.
net::Response error_response(unsigned status, const char* code, const std::string& message);
net::Response no_such_match(const Call& call);
net::Response shutting_down();
/// A 503, after which another server may do.
net::Response try_later(const char* code, const std::string& message);

/// An empty body counts as an empty object.
Result<report::JsonDocument, net::Response> read_body(const net::Request& request);
/// A refusal that lists its problems, if it has any.
std::optional<net::Response> refusal_of(const report::JsonDocument& document);

/// Empty if the request has none.
Result<std::string, net::Response> save_key(const net::Request& request);

/// The match, with tokens for its seats and for spectators, if it is still on.
net::Response with_tokens(const Call& call, unsigned status, std::int64_t token_seconds);

// ---- create.cpp

net::Response create_match(const Call& call);
net::Response resume_save(const Call& call);

// ---- matches.cpp

net::Response list_matches(const Call& call);
net::Response inspect_match(const Call& call);
net::Response end_match(const Call& call);
net::Response add_seat(const Call& call);
net::Response kick_seat(const Call& call);
net::Response mark_match(const Call& call);

// ---- live.cpp

net::Response order_acts(const Call& call);
net::Response send_message(const Call& call);
net::Response stream_events(const Call& call);

// ---- elsewhere.cpp

net::Response adopt_match(const Call& call);
/// Whether only the store can say what has become of the match.
bool is_elsewhere(const Call& call);
/// For such a match: as `inspect_match` would describe it.
net::Response describe_elsewhere(const Call& call, unsigned status);
/// Likewise as `GET .../result` would answer.
net::Response result_elsewhere(const Call& call);
/// Likewise why a call cannot be done to it here.
net::Response refuse_elsewhere(const Call& call);

// ---- save.cpp

net::Response save_match(const Call& call);

}  // namespace riposte::host
