#include "host/agones/reconciler.hpp"

#include "core/text.hpp"
#include "host/limits.hpp"
#include "io/parse_number.hpp"
#include "report/json.hpp"
#include "report/json_reader.hpp"

namespace riposte::host {
namespace {

using report::JsonValue;

/// The sidecar puts this before any key that it is given, so only such an annotation can be answered in place.
constexpr std::string_view sidecar_prefix = "agones.dev/sdk-";
constexpr std::string_view match_prefix = "match-";
/// The Fleet's `allocationOverflow` sets this label.
constexpr std::string_view retiring_label = "riposte/retiring";
constexpr std::string_view created = "created";
constexpr std::string_view refused = "refused: ";

/// The sidecar writes a 64-bit number as a string, and may leave out a 0.
std::int64_t whole_of(const JsonValue& value) { return io::parse_number<std::int64_t>(value.verbatim()).value_or(0); }

net::Request annotation_request(const std::string& key, const std::string& value) {
  return sidecar_request("PUT", "/metadata/annotation", report::to_line({{"key", key}, {"value", value}}));
}

}  // namespace

net::Request sidecar_request(const char* method, const char* path, std::string body) {
  return {method, path, {{"Content-Type", "application/json"}}, std::move(body)};
}

Result<GameServer> read_game_server(std::string_view line) {
  auto document = report::JsonDocument::parse(line);
  if (!document) return document.error();
  const JsonValue result = JsonValue(*document)["result"];
  if (!result.is_object()) return Error{"it has no result: " + in_quotes(line)};
  const JsonValue annotations = result["object_meta"]["annotations"];
  GameServer seen{result["status"]["state"].verbatim(), annotations["agones.dev/last-allocated"].verbatim()};
  seen.address = result["status"]["address"].verbatim();
  for (const JsonValue& port : result["status"]["ports"].items(max_watch_line_bytes)) {
    if (seen.port.empty()) seen.port = port["port"].verbatim();
  }
  seen.is_retiring = result["object_meta"]["labels"][retiring_label].verbatim() == "true";
  if (const JsonValue counter = result["status"]["counters"]["matches"]; counter.is_object())
    seen.matches = {whole_of(counter["count"]), whole_of(counter["capacity"])};
  const std::string prefix = std::string(sidecar_prefix).append(match_prefix);
  for (const std::string& key : annotations.keys(max_watch_line_bytes)) {
    if (!key.starts_with(prefix) || key == prefix) continue;
    std::string value = annotations[key].verbatim();
    if (value == created || value.starts_with(refused)) {
      seen.answered_bytes += key.size() + value.size();
    } else {
      seen.requests.emplace(key.substr(prefix.size()), std::move(value));
    }
  }
  return seen;
}

std::map<std::string, std::string> AgonesReconciler::see(GameServer seen) {
  const bool has_risen =
      seen.matches && seen_.matches && told_ && seen.matches->count > std::max(seen_.matches->count, told_->count);
  // One with no annotation is followed by a request to the API, which must find the server and its place still there.
  if (has_risen || seen.last_allocated != seen_.last_allocated) {
    is_newly_allocated_ = true;
    idle_since_.reset();
  }
  seen_ = std::move(seen);
  told_ = seen_.matches;
  if (told_ && !full_capacity_) full_capacity_ = std::clamp<std::int64_t>(told_->capacity, 0, most_matches_);
  is_claimed_ |= seen_.state == "Allocated";
  std::erase_if(taken_, [&](const std::string& match) { return !seen_.requests.contains(match); });
  std::map<std::string, std::string> fresh = std::exchange(seen_.requests, {});
  std::erase_if(fresh, [&](const auto& request) { return taken_.contains(request.first); });
  for (const auto& request : fresh) taken_.insert(request.first);
  unanswered_ += fresh.size();
  return fresh;
}

void AgonesReconciler::answer(const std::string& match, const std::string& refusal, bool is_new) {
  --unanswered_;
  if (!is_new) ++freed_;
  answers_.emplace_back(
      match, refusal.empty() ? std::string(created) : std::string(refused).append(refusal.substr(0, max_note_bytes)));
}

std::optional<net::Request> AgonesReconciler::next(const ServerStatus& server_status, net::Clock::time_point now) {
  freed_ += static_cast<std::int64_t>(server_status.ended - std::exchange(ended_, server_status.ended));
  if (std::exchange(is_newly_allocated_, false)) reserved_until_ = now + reservation_time;
  const bool holds_places = now < reserved_until_ && told_ && told_->count > 0;
  const bool is_idle = is_claimed_ && server_status.matches == 0 && !holds_places && !server_status.owes_results &&
                       unanswered_ == 0 && answers_.empty();
  idle_since_ = is_idle ? std::optional(idle_since_.value_or(now)) : std::nullopt;
  const bool is_closing = idle_since_ && now - *idle_since_ >= idle_time_;
  const auto is_shut = [](const std::optional<GameServer::Counter>& counter) {
    return !counter || counter->capacity == 0;
  };
  is_over_ = is_closing && is_shut(seen_.matches) && is_shut(told_);

  if (!is_ready_) return begin(RequestKind::ready, sidecar_request("POST", "/ready"));
  // A match that came by the API must keep its server from being scaled away too.
  if (!is_claimed_ && server_status.matches > 0 && seen_.state == "Ready")
    return begin(RequestKind::allocate, sidecar_request("POST", "/allocate"));
  if (!answers_.empty())
    return begin(RequestKind::answer,
                 annotation_request(std::string(match_prefix).append(answers_.front().first), answers_.front().second));
  // `sdk-server --local` shows a change to a counter only together with some other change.
  has_said_closing_ = has_said_closing_ && is_closing;
  if (is_closing && !is_over_ && is_shut(told_) && !has_said_closing_)
    return begin(RequestKind::closing, annotation_request("closing", "true"));
  // An allocation has counted its match already, so the count is not known until each is on or refused.
  return unanswered_ == 0 ? mend_counter(server_status, is_closing, holds_places) : std::nullopt;
}

std::optional<net::Request> AgonesReconciler::mend_counter(const ServerStatus& server_status, bool is_closing,
                                                           bool holds_places) {
  if (!told_) return std::nullopt;
  const auto matches = static_cast<std::int64_t>(server_status.matches);
  const bool is_open =
      server_status.has_capacity && !is_closing && !seen_.is_retiring && seen_.answered_bytes < max_answered_bytes;
  const std::int64_t capacity = std::max(matches, is_open ? most_matches() : 0);
  const auto patch = [&](const char* key, std::int64_t value) {
    return begin(RequestKind::counter, sidecar_request("PATCH", "/v1beta1/counters/matches",
                                                       report::to_line({{key, std::to_string(value)}})));
  };
  // The sidecar takes one at a time, and no count that is over the capacity.
  if (told_->capacity != capacity) return patch("capacity", told_->capacity = capacity);
  // The sidecar applies a change later. A new count would wipe out any allocation meanwhile, and a difference does not.
  if (const std::int64_t freed = std::min(std::exchange(freed_, 0), told_->count - matches); is_open && freed > 0) {
    told_->count -= freed;
    return patch("countDiff", -freed);
  }
  if (told_->count == matches || (told_->count > matches && is_open && holds_places)) return std::nullopt;
  return patch("count", told_->count = matches);
}

net::Request AgonesReconciler::begin(RequestKind kind, net::Request request) {
  under_way_ = kind;
  return request;
}

void AgonesReconciler::finish_request(bool is_done) {
  switch (under_way_) {
    case RequestKind::ready: is_ready_ = is_done; break;
    case RequestKind::allocate: is_claimed_ |= is_done; break;
    case RequestKind::answer:
      if (is_done) answers_.erase(answers_.begin());
      break;
    case RequestKind::closing: has_said_closing_ = is_done; break;
    case RequestKind::counter:
      if (!is_done) told_ = seen_.matches;
      break;
  }
}

}  // namespace riposte::host
