#include "host/storage/webhook.hpp"

#include <spdlog/spdlog.h>

#include "host/auth/secrets.hpp"
#include "host/auth/tokens.hpp"
#include "host/limits.hpp"
#include "net/fetch.hpp"

namespace riposte::host {
namespace {

constexpr int tries_at_once = 16;
constexpr std::int64_t longest_pause_seconds = 300;

}  // namespace

std::optional<std::int64_t> pause_after(int attempts) {
  if (attempts + 1 >= max_webhook_attempts) return std::nullopt;
  return std::min(longest_pause_seconds, std::int64_t{1} << std::clamp(attempts, 0, 16));
}

void Webhook::send_due() {
  if (is_stopped_) return;
  timer_.at(net::Clock::now() + std::chrono::seconds(1), [this] { send_due(); });
  std::erase_if(unnoted_,
                [&](const auto& entry) { return static_cast<bool>(results_.note_attempt(entry.first, entry.second)); });
  try {
    for (const store::Results::PendingWebhook& delivery : results_.due(unix_now(), tries_at_once)) {
      if (std::ssize(under_way_) < tries_at_once && !unnoted_.contains(delivery.match) &&
          under_way_.insert(delivery.match).second)
        send(delivery);
    }
  } catch (const std::exception& failure) {
    metrics_.disk_errors.Increment();
    spdlog::error("the results that are due at the webhook cannot be read: {}", failure.what());
  }
}

void Webhook::stop() {
  is_stopped_ = true;
  timer_.cancel();
}

void Webhook::send(const store::Results::PendingWebhook& delivery) {
  // The time is signed too, so that a receiver can refuse an old request played again.
  const std::string time = std::to_string(unix_now());
  const net::Request request{
      .method = "POST",
      .headers = {{"Content-Type", "application/json"},
                  {"Riposte-Match", delivery.match},
                  {"Riposte-Signature",
                   "t=" + time + ",v1=" + signature_of(time + '.' + delivery.body, target_.secret)}},
      .body = delivery.body};
  net::fetch(loop_, target_.url, target_.tls, request, webhook_patience, [this, delivery](const net::Fetched& fetched) {
    note(delivery, fetched.is_success() ? "" : fetched.cause());
  });
}

void Webhook::note(const store::Results::PendingWebhook& delivery, const std::string& fault) {
  const std::optional<std::int64_t> delay = fault.empty() ? std::nullopt : pause_after(delivery.attempts);
  if (!fault.empty()) {
    metrics_.webhook_failures.Increment();
    spdlog::warn("the webhook did not take the result of match {}, {}: {}", delivery.match,
                 delay ? fmt::format("and is tried again in {} s", *delay) : "and is not tried again", fault);
  }
  const std::optional<std::int64_t> next_try = delay ? std::optional(unix_now() + *delay) : std::nullopt;
  under_way_.erase(delivery.match);
  if (results_.note_attempt(delivery.match, next_try)) return send_due();
  unnoted_.emplace(delivery.match, next_try);
}

}  // namespace riposte::host
