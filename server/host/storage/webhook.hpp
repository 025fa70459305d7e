#pragma once

#include <map>
#include <set>

#include "host/metrics.hpp"
#include "net/connection.hpp"
#include "store/results.hpp"

namespace riposte::host {

struct WebhookTarget {
  net::Url url;
  std::shared_ptr<net::TlsContext> tls;
  std::string secret;
};

/// Seconds to wait after the failure of a try that had `attempts` before it. None if it was the last.
std::optional<std::int64_t> pause_after(int attempts);

/// Posts the results that are due, a few at a time, until each is accepted. What is due is in the database, so it
/// outlasts the server. All of it runs on one loop.
class Webhook {
 public:
  Webhook(net::Loop& loop, WebhookTarget target, store::Results& results, Metrics& metrics)
      : loop_(loop), target_(std::move(target)), results_(results), metrics_(metrics), timer_(loop) {}

  /// Now, and then every second.
  void send_due();
  /// Tries that are under way still finish.
  void stop();

 private:
  void send(const store::Results::PendingWebhook& delivery);
  void note(const store::Results::PendingWebhook& delivery, const std::string& fault);

  net::Loop& loop_;
  WebhookTarget target_;
  store::Results& results_;
  Metrics& metrics_;
  net::Timer timer_;
  std::set<std::string> under_way_;
  /// Tries that the database could not be told of, with when each is next due. They wait until it has been.
  std::map<std::string, std::optional<std::int64_t>> unnoted_;
  bool is_stopped_ = false;
};

}  // namespace riposte::host
