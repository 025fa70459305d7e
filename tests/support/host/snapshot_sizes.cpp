#include "support/host/snapshot_sizes.hpp"

#include "match/client_view.hpp"
#include "replicate/view.hpp"
#include "sim/step.hpp"
#include "wire/packed/snapshot_reader.hpp"

namespace riposte::test {

SnapshotSizes snapshot_sizes(const Scene& scene, bool predicts, bool udp) {
  constexpr int interval = 3;
  constexpr std::size_t acknowledgement_age = 2;
  const sim::Definitions& definitions = scene.content->definitions;
  sim::World world = scene.world;
  sim::Stepper stepper;
  const UnitId own = world.units.front().id;
  match::ClientView client_view({}, 1, own, 0);
  match::ViewRing ring;
  wire::SnapshotReader reader(std::make_shared<const wire::RecordReader>(wire::replicated_fields()), 1, predicts);
  std::vector<wire::Inputs> acknowledgements;
  SnapshotSizes sizes;
  for (const sim::Commands& commands : scene.ticks) {
    match::PackedEvents events;
    events.start(stepper.step(world, definitions, commands));
    ensure(static_cast<bool>(client_view.add_events(events, world, nullptr)), "its events are acknowledged");
    if (number(world.tick) % interval != 0) continue;
    if (acknowledgements.size() >= acknowledgement_age) {
      const wire::Inputs& inputs = acknowledgements[acknowledgements.size() - acknowledgement_age];
      ensure(static_cast<bool>(client_view.acknowledge(
                 inputs, udp ? match::Transport::datagram : match::Transport::stream, world.tick)),
             "it was sent");
    }
    const wire::VisibleWorld view = replicate::view_of(world, definitions);
    wire::Names names;
    for (const sim::Unit& unit : world.units) names[unit.id] = "knight";
    match::SnapshotCache cache;
    cache.start(ring, view, names);
    match::OwnPart part{false,       world.tick + 1, wire::Slack{world.tick, 0}, {}, predicts ? &world : nullptr,
                        &definitions};
    part.own.emplace(replicate::own_view_of(*world.find(own), world, definitions)).frame_applied = world.tick;
    match::Output output;
    client_view.show(cache, part, definitions.tick_rate, false, output);

    for (const match::OutMessage& out : output.messages)
      ensure(static_cast<bool>(reader.take(out.message)), "it is read");
    acknowledgements.push_back({.snapshot_ack = world.tick, .event_ack = reader.events_received(), .sent_at = 1});
    if (reader.header().back == 0) continue;
    sizes.worlds.push_back(view);
    sizes.whole += reader.world() == view ? 1 : 0;
    for (const match::OutMessage& out : output.messages) sizes.bytes += static_cast<double>(out.message.size());
  }
  sizes.bytes /= static_cast<double>(sizes.worlds.size());
  sizes.whole /= static_cast<double>(sizes.worlds.size());
  return sizes;
}

}  // namespace riposte::test
