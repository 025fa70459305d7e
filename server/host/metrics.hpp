#pragma once

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>

namespace riposte::host {

/// What `/metrics` gives. Any thread may change any of them. docs/reference/serve.md says what each means.
class Metrics {
 private:
  /// Counters that differ in one label, by that label's place in a list.
  using Counters = std::vector<prometheus::Counter*>;
  prometheus::Registry registry_;

 public:
  Metrics();

  /// In Prometheus's text format.
  std::string text() const;

  prometheus::Histogram& tick_time;
  prometheus::Histogram& tick_lateness;
  prometheus::Counter& overruns;
  prometheus::Counter& skipped_ticks;
  prometheus::Counter& overflows;
  prometheus::Counter& untested_sights;
  prometheus::Gauge& load;
  prometheus::Gauge& matches;
  prometheus::Gauge& clients;
  prometheus::Counter& resumed;
  Counters finished;        ///< By match::Cause.
  Counters bytes_sent;      ///< By match::Transport.
  Counters bytes_received;  ///< Likewise.
  Counters refusals;        ///< By wire::ErrorCode.
  prometheus::Counter& refused_matches;
  prometheus::Counter& refused_keys;
  prometheus::Counter& dropped_packets;
  prometheus::Gauge& disk_failing;
  prometheus::Counter& disk_errors;
  prometheus::Counter& gaps;
  prometheus::Counter& webhook_failures;
  prometheus::Gauge& store_failing;
  Counters store_requests;  ///< By bucket::Verb.
  prometheus::Counter& store_errors;
  prometheus::Counter& store_bytes;
  prometheus::Counter& adopted;
  prometheus::Counter& handed_over;
  prometheus::Counter& lost;
  prometheus::Gauge& event_streams;
};

}  // namespace riposte::host
