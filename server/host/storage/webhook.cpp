#include "host/storage/webhook.hpp"

#include <spdlog/spdlog.h>

#include "core/version.hpp"
#include "host/auth/tokens.hpp"
#include "host/limits.hpp"
#include "net/http/fetch.hpp"

namespace riposte::host {
namespace {

constexpr int tries_at_once = 16;
constexpr std::int64_t longest_pause_seconds = 300;

}  // namespace

std::optional<std::int64_t> pause_after(int attempts) {
  if (attempts + 1 >= max_webhook_attempts) return std::nullopt;
  return std::min(longest_pause_seconds, std::int64_t{1} << std::clamp(attempts, 0, 16));
}

Webhook::Webhook(net::Loop& loop, WebhookTarget target, store::Results& results, Metrics& metrics)
    : loop_(loop), target_(std::move(target)), results_(results), metrics_(metrics), timer_(loop) {
  for (store::Results::Delivery& delivery : results.undelivered())
    waiting_.emplace(net::Clock::time_point{}, std::move(delivery));
  owed_ = waiting_.size();
}

void Webhook::add(const std::string& match) {
  waiting_.emplace(net::Clock::now(), store::Results::Delivery{match});
  ++owed_;
}

void Webhook::send_due() {
  std::erase_if(unnoted_,
                [&](const std::string& match) { return static_cast<bool>(results_.note_attempt(match, true)); });
  if (is_stopped_) return;
  const net::Clock::time_point now = net::Clock::now();
  timer_.at(now + std::chrono::seconds(1), [this] { send_due(); });
  try {
    for (; under_way_ < tries_at_once && !waiting_.empty() && waiting_.begin()->first <= now; ++under_way_) {
      send(waiting_.begin()->second);
      waiting_.erase(waiting_.begin());
    }
  } catch (const std::exception& failure) {
    metrics_.disk_errors.Increment();
    spdlog::error("a result that is due at the webhook cannot be read: {}", failure.what());
  }
}

void Webhook::hurry() {
  is_in_a_hurry_ = true;
  for (auto& entry : std::exchange(waiting_, {})) waiting_.emplace(net::Clock::time_point{}, std::move(entry.second));
  send_due();
}

void Webhook::stop() {
  is_stopped_ = true;
  timer_.cancel();
}

void Webhook::send(const store::Results::Delivery& delivery) {
  const std::string body = results_.result_of(delivery.match).value_or("");
  // The time is signed too, so that a receiver can refuse an old request played again.
  const std::string time = std::to_string(unix_now());
  std::string signatures = "t=" + time;
  const std::string signed_text = time + '.' + body;
  for (const std::string& secret : secret_lines(target_.secret->get()))
    signatures += ",v1=" + signature_of(signed_text, secret);
  const net::Request request{.method = "POST",
                             .headers = {{"User-Agent", "Riposte/" + std::string(release_version)},
                                         {"Content-Type", "application/json"},
                                         {"Riposte-Match", delivery.match},
                                         {"Riposte-Signature", signatures}},
                             .body = body};
  net::fetch(loop_, target_.url, target_.tls, request, webhook_patience, [this, delivery](const net::Fetched& fetched) {
    --under_way_;
    note(delivery, fetched.is_success() ? "" : fetched.cause());
    send_due();
  });
}

void Webhook::note(const store::Results::Delivery& delivery, const std::string& fault) {
  const std::optional<std::int64_t> delay =
      fault.empty() ? std::nullopt : pause_after(is_in_a_hurry_ ? 0 : delivery.attempts);
  if (!fault.empty()) {
    metrics_.webhook_failures.Increment();
    spdlog::warn("the webhook did not take the result of match {}, {}: {}", delivery.match,
                 delay ? fmt::format("and is tried again in {} s", *delay) : "and is not tried again", fault);
  }
  if (!delay) {
    unnoted_.push_back(delivery.match);
    --owed_;
    return;
  }
  waiting_.emplace(net::Clock::now() + std::chrono::seconds(*delay),
                   store::Results::Delivery{delivery.match, delivery.attempts + 1});
  // If this is not written, a later server only makes one try more.
  static_cast<void>(results_.note_attempt(delivery.match, false));
}

}  // namespace riposte::host
