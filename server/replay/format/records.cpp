#include "replay/format/records.hpp"

#include <proto/replay_generated.h>

#include "replay/format/views.hpp"
#include "replay/names.hpp"
#include "replicate/view.hpp"
#include "sim/state/world_hash.hpp"
#include "wire/flat.hpp"

namespace riposte::replay {

using wire::get;
using wire::get_each;
using wire::put;
using wire::put_each;

namespace {

wire::Offset<proto::Hosting> put_hosting(wire::Builder& b, const std::optional<Hosting>& h) {
  if (!h) return {};
  return proto::CreateHosting(b, put(b, h->match), h->is_practice, h->snapshot_interval, h->interest_radius,
                              h->ai_holds_seats, h->wait_seconds, h->abandon_seconds, h->max_seconds);
}

std::optional<Hosting> get_hosting(const proto::Hosting* h) {
  if (h == nullptr) return std::nullopt;
  return Hosting{get(h->match()),
                 h->is_practice(),
                 std::max(1, h->snapshot_interval()),
                 std::max(0, h->interest_radius()),
                 h->ai_holds_seats(),
                 h->wait_seconds(),
                 h->abandon_seconds(),
                 h->max_seconds()};
}

}  // namespace

Ending ending_of(const sim::World& world, const sim::Definitions& definitions) {
  Ending ending{.tick = world.tick,
                .hash = sim::hash(world),
                .scoreboard = replicate::scoreboard_of(world, definitions, replicate::Audience::results)};
  for (const sim::Unit& unit : world.units) {
    const Vec3& at = unit.position;
    ending.units.push_back({unit.id,
                            number(unit.machine.state),
                            unit.hp,
                            {at.x.to_decimal(), at.y.to_decimal(), at.z.to_decimal()},
                            {unit.yaw.to_decimal().raw % full_turn.to_decimal().raw}});
  }
  return ending;
}

Block to_block(const Header& header) {
  wire::Builder b;
  const auto release = put(b, header.release);
  const auto labels = put_each(b, header.labels, [&](const auto& label) {
    const auto key = put(b, label.first);
    return proto::CreateLabel(b, key, put(b, label.second));
  });
  const auto pack = put(b, header.pack);
  const auto description = put(b, header.description);
  const auto arena = put(b, header.arena);
  const auto mode = put(b, header.mode);
  const auto hosting = put_hosting(b, header.hosting);
  const auto fields = put(b, header.fields);
  const auto level_name = header.level_name.empty() ? 0 : put(b, header.level_name);
  const auto level = header.level.empty() ? 0 : put(b, header.level);
  const auto root = proto::CreateHeaderBlock(
      b, header.rules_version, release, labels, header.seed, static_cast<std::uint16_t>(header.tick_rate),
      header.friendly_fire, pack, description, arena, mode, header.shared_hit_stop, header.keeps_pose_history, hosting,
      header.sight.raw, fields, level_name, level);
  return {BlockKind::header, wire::finish(b, root)};
}

std::optional<Header> decode_header(ByteView bytes) {
  const wire::Verified<proto::HeaderBlock> block(bytes);
  if (!block || block->tick_rate() < sim::min_tick_rate || block->tick_rate() > sim::max_tick_rate) return std::nullopt;
  const auto labels = get_each(block->labels(), [](const proto::Label& l) {
    return std::pair{get(l.key()), get(l.value())};
  });
  return Header{block->rules_version(),
                get(block->release()),
                {labels.begin(), labels.end()},
                block->seed(),
                block->tick_rate(),
                block->friendly_fire(),
                get(block->pack()),
                get(*block->description()),
                get(block->arena()),
                get(block->mode()),
                block->shared_hit_stop(),
                block->keeps_trails(),
                std::clamp(Fixed{block->sight()}, zero, sim::world_reach),
                get_hosting(block->hosting()),
                get(block->fields()),
                get(block->level_name()),
                get(block->level())};
}

Block to_block(const Ending& ending) {
  wire::Builder b;
  const auto narrow = [](Decimal value) { return static_cast<std::int32_t>(value.raw); };
  const auto units = put_each(b, ending.units, [&](const FinalUnit& u) {
    return proto::CreateFinalUnit(b, number(u.id), u.state, u.hp, narrow(u.position[0]), narrow(u.position[1]),
                                  narrow(u.position[2]), narrow(u.yaw));
  });
  const auto scoreboard = put(b, encode_view({.scoreboard = ending.scoreboard}));
  const auto fields = put(b, scoreboard_fields());
  return {BlockKind::ending,
          wire::finish(b, proto::CreateEndingBlock(b, number(ending.tick), ending.hash, units, scoreboard, fields))};
}

std::optional<Ending> decode_ending(ByteView bytes) {
  const wire::Verified<proto::EndingBlock> block(bytes);
  if (!block) return std::nullopt;
  ViewDecoder views;
  if (!views.restart(get(block->fields())) || !views.take(Tick{}, get(block->scoreboard()))) return std::nullopt;
  return Ending{
      Tick{block->tick()}, block->hash(),
      get_each(block->units(),
               [](const proto::FinalUnit& u) {
                 return FinalUnit{UnitId{u.unit()}, u.state(), u.hp(), {{{u.x()}, {u.y()}, {u.z()}}}, {u.yaw()}};
               }),
      views.view().scoreboard};
}

Block to_block(const Index& index) {
  wire::Builder b;
  const auto keyframes = put_each(b, index, [&](const KeyframePlace& place) {
    return proto::CreateKeyframePlace(b, number(place.tick), place.offset);
  });
  return {BlockKind::index, wire::finish(b, proto::CreateIndexBlock(b, keyframes))};
}

Block gap_block(const std::string& cause) {
  wire::Builder b;
  return {BlockKind::gap, wire::finish(b, proto::CreateGapBlock(b, b.CreateString(cause)))};
}

std::optional<std::string> decode_gap(ByteView bytes) {
  const wire::Verified<proto::GapBlock> block(bytes);
  return block ? std::optional(get(block->cause())) : std::nullopt;
}

std::optional<Index> decode_index(ByteView bytes) {
  const wire::Verified<proto::IndexBlock> block(bytes);
  if (!block) return std::nullopt;
  return get_each(block->keyframes(), [](const proto::KeyframePlace& p) {
    return KeyframePlace{Tick{p.tick()}, p.offset()};
  });
}

}  // namespace riposte::replay
