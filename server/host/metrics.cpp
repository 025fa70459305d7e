#include "host/metrics.hpp"

#include <prometheus/text_serializer.h>

#include "bucket/object_store.hpp"
#include "match/output.hpp"

namespace riposte::host {
namespace {

using prometheus::Registry;

constexpr std::array transport_names{"websocket", "udp"};

prometheus::Counter& counter(Registry& registry, const std::string& name, const char* help) {
  return prometheus::BuildCounter().Name("riposte_" + name).Help(help).Register(registry).Add({});
}

prometheus::Gauge& gauge(Registry& registry, const std::string& name, const char* help) {
  return prometheus::BuildGauge().Name("riposte_" + name).Help(help).Register(registry).Add({});
}

prometheus::Histogram& seconds(Registry& registry, const std::string& name, const char* help) {
  const prometheus::Histogram::BucketBoundaries bounds{1e-5,  3e-5,  1e-4,  3e-4, 0.001, 0.002, 0.004,
                                                       0.008, 0.016, 0.033, 0.1,  0.25,  1};
  return prometheus::BuildHistogram().Name("riposte_" + name).Help(help).Register(registry).Add({}, bounds);
}

std::vector<prometheus::Counter*> counters(Registry& registry, const std::string& name, const char* help,
                                           const char* label, std::span<const char* const> values) {
  auto& family = prometheus::BuildCounter().Name("riposte_" + name).Help(help).Register(registry);
  std::vector<prometheus::Counter*> all;
  all.reserve(values.size());
  for (const char* value : values) all.push_back(&family.Add({{label, value}}));
  return all;
}

}  // namespace

Metrics::Metrics()
    : tick_time(seconds(registry_, "tick_seconds", "What one tick of one match took, with its inputs and snapshots.")),
      tick_lateness(seconds(registry_, "tick_lateness_seconds", "How long after it was due a match woke to tick.")),
      overruns(counter(registry_, "tick_overruns_total", "Ticks that finished after the next was due.")),
      skipped_ticks(counter(registry_, "ticks_skipped_total", "Tick periods let go after a stall.")),
      overflows(counter(registry_, "overflows_total", "What the simulation's full pools had no room for.")),
      untested_sights(counter(registry_, "untested_sights_total",
                              "Enemies shown to a team because a tick had no time to test them.")),
      load(gauge(registry_, "load", "The least busy worker's share of time, measured and to come.")),
      matches(gauge(registry_, "matches", "Matches that are on, apart from practice.")),
      clients(gauge(registry_, "clients", "Clients in a match, spectators included.")),
      resumed(counter(registry_, "matches_resumed_total", "Matches taken up from a journal or a save.")),
      finished(counters(registry_, "matches_finished_total", "Results stored.", "cause", match::cause_names)),
      bytes_sent(
          counters(registry_, "sent_bytes_total", "Bytes of messages to clients.", "transport", transport_names)),
      bytes_received(
          counters(registry_, "received_bytes_total", "Bytes of messages from clients.", "transport", transport_names)),
      refusals(counters(registry_, "refusals_total", "Errors sent to clients.", "code", wire::error_code_names)),
      refused_matches(
          counter(registry_, "matches_refused_total", "New matches refused by a full, draining or failing server.")),
      refused_keys(counter(registry_, "admin_keys_refused_total", "API requests without the right key.")),
      dropped_packets(
          counter(registry_, "packets_dropped_total", "UDP packets that were forged, repeated or too many.")),
      disk_failing(gauge(registry_, "disk_failing", "1 while a recording or a result cannot be written.")),
      disk_errors(counter(registry_, "disk_errors_total", "Writes that failed.")),
      gaps(counter(registry_, "recording_gaps_total", "Stretches of play that were never recorded.")),
      webhook_failures(counter(registry_, "webhook_failures_total", "Tries at the webhook that it did not accept.")),
      store_failing(gauge(registry_, "store_failing", "1 while the object store cannot be reached, or is far behind.")),
      store_requests(
          counters(registry_, "store_requests_total", "Requests to the object store.", "verb", bucket::verb_names)),
      store_errors(counter(registry_, "store_errors_total", "Those of them that failed.")),
      store_bytes(counter(registry_, "store_sent_bytes_total", "Bytes of objects sent to it.")),
      adopted(counter(registry_, "matches_adopted_total", "Matches claimed from the object store.")),
      handed_over(counter(registry_, "matches_handed_over_total", "Matches released to another server.")),
      lost(counter(registry_, "matches_lost_total", "Matches that another server took without a release.")),
      event_streams(gauge(registry_, "event_streams", "Streams of events that are open.")) {}

std::string Metrics::text() const { return prometheus::TextSerializer().Serialize(registry_.Collect()); }

}  // namespace riposte::host
