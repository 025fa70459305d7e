#include "support/host/snapshot_sizes.hpp"

#include "replicate/view.hpp"
#include "sim/step.hpp"

namespace riposte::test {

SnapshotMeter::SnapshotMeter(UnitId own, bool predicts, bool udp, std::size_t acknowledgement_age)
    : own_(own),
      predicts_(predicts),
      udp_(udp),
      acknowledgement_age_(acknowledgement_age),
      client_view_({}, 1, own, 0),
      reader_(std::make_shared<const wire::RecordReader>(wire::replicated_fields()), 1, predicts) {}

void SnapshotMeter::add_events(std::span<const Event> events, const sim::World& world) {
  match::PackedEvents packed;
  packed.start(events);
  ensure(static_cast<bool>(client_view_.add_events(packed, world, nullptr)), "its events are acknowledged");
}

void SnapshotMeter::show(const sim::World& world, const sim::Definitions& definitions) {
  if (acknowledgements_.size() >= acknowledgement_age_) {
    const wire::Inputs& inputs = acknowledgements_[acknowledgements_.size() - acknowledgement_age_];
    const match::Transport transport = udp_ ? match::Transport::datagram : match::Transport::stream;
    ensure(static_cast<bool>(client_view_.acknowledge(inputs, transport, world.tick)), "it was sent");
  }
  const wire::VisibleWorld view = replicate::view_of(world, definitions);
  wire::Names names;
  for (const sim::Unit& unit : world.units) names[unit.id] = "knight";
  match::SnapshotCache cache;
  cache.start(ring_, view, names);
  const sim::Unit* unit = world.find(own_);
  wire::Own own = unit == nullptr ? wire::Own{} : replicate::own_view_of(*unit, world, definitions);
  own.frame_applied = world.tick;
  const match::OwnPart part{false,
                            world.tick + 1,
                            wire::Slack{world.tick, 0},
                            unit == nullptr ? nullptr : &own,
                            predicts_ ? &world : nullptr,
                            &definitions};
  match::Output output;
  client_view_.show(cache, part, definitions.tick_rate, false, output);

  for (const match::OutMessage& out : output.messages)
    ensure(static_cast<bool>(reader_.take(out.message)), "it is read");
  acknowledgements_.push_back({.snapshot_ack = world.tick, .event_ack = reader_.events_received(), .sent_at = 1});
  if (reader_.header().back == 0) return;
  sums_.worlds.push_back(view);
  sums_.whole += reader_.world() == view ? 1 : 0;
  for (const match::OutMessage& out : output.messages) sums_.bytes += static_cast<double>(out.message.size());
}

SnapshotSizes SnapshotMeter::sizes() && {
  sums_.bytes /= static_cast<double>(sums_.worlds.size());
  sums_.whole /= static_cast<double>(sums_.worlds.size());
  return std::move(sums_);
}

SnapshotSizes snapshot_sizes(const Scene& scene, bool predicts, bool udp) {
  constexpr int interval = 3;
  const sim::Definitions& definitions = scene.content->definitions;
  sim::World world = scene.world;
  sim::Stepper stepper;
  SnapshotMeter meter(world.units.front().id, predicts, udp, 2);
  for (const sim::Commands& commands : scene.ticks) {
    meter.add_events(stepper.step(world, definitions, commands), world);
    if (number(world.tick) % interval == 0) meter.show(world, definitions);
  }
  return std::move(meter).sizes();
}

}  // namespace riposte::test
