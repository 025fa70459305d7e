#pragma once

#include <atomic>
#include <map>

#include "host/auth/secrets.hpp"
#include "host/metrics.hpp"
#include "net/connection.hpp"
#include "store/results.hpp"

namespace riposte::host {

struct WebhookTarget {
  net::Url url;
  std::shared_ptr<net::TlsContext> tls;
  const Secret* secret = nullptr;
};

/// Seconds to wait after the failure of a try that had `attempts` before it. None if it was the last.
std::optional<std::int64_t> pause_after(int attempts);

/// Posts results, a few at a time, until each is accepted. The database says which are owed, so that outlasts the
/// server. Pauses are on the steady clock, which no one sets back. All but `owed` runs on one loop.
class Webhook {
 public:
  /// All that the database owes is due at once. It throws if that cannot be read.
  Webhook(net::Loop& loop, WebhookTarget target, store::Results& results, Metrics& metrics);

  /// A result that has just been stored.
  void add(const std::string& match);
  /// Now, and then every second.
  void send_due();
  /// The server is about to go for good, so from now on it pauses only briefly between tries.
  void hurry();
  /// Tries that are under way still finish.
  void stop();

  std::size_t owed() const { return owed_; }

 private:
  void send(const store::Results::Delivery& delivery);
  void note(const store::Results::Delivery& delivery, const std::string& fault);

  net::Loop& loop_;
  WebhookTarget target_;
  store::Results& results_;
  Metrics& metrics_;
  net::Timer timer_;
  std::multimap<net::Clock::time_point, store::Results::Delivery> waiting_;  ///< By when each is due.
  int under_way_ = 0;
  std::atomic<std::size_t> owed_ = 0;
  /// Results that are owed no more, which the database could not be told yet.
  std::vector<std::string> unnoted_;
  bool is_in_a_hurry_ = false;
  bool is_stopped_ = false;
};

}  // namespace riposte::host
