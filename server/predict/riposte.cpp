#include "predict/riposte.h"

#include <cmath>

#include "predict/client_core.hpp"
#include "wire/limits.hpp"
#include "wire/packed/kinds.hpp"

namespace predict = riposte::predict;
namespace wire = riposte::wire;
using riposte::number;

// NOLINTNEXTLINE(readability-identifier-naming): the name is that of the C header.
struct riposte_predictor {
  wire::PartJoiner parts;
  predict::ClientContent content;
  std::uint32_t last_epoch = 0;
  predict::ClientCore core;
  predict::Picture picture;
  std::vector<riposte::Event> events;
  std::string error;
};

namespace {

static_assert(RIPOSTE_INPUTS_BYTES == wire::max_datagram_message_bytes);
static_assert(RIPOSTE_FIRST_PREDICTED_ID == predict::first_predicted_id);
static_assert(RIPOSTE_UNFORESEEN == number(predict::Verdict::unforeseen));

riposte::Result<bool> receive(riposte_predictor& p, riposte::ByteView bytes, double now) {
  // The parts of a message come in a row, so a FlatBuffer among them is of a new connection.
  if (!wire::packed_kind(bytes)) p.parts.clear();
  const auto whole = p.parts.take(bytes);
  if (!whole) return whole.error();
  const riposte::ByteView message = whole->value_or(riposte::ByteView{});
  const std::optional<wire::PackedKind> kind = wire::packed_kind(message);
  if (kind == wire::PackedKind::tables) {
    p.core.start_epoch(0, p.content = {});
    auto content = predict::content_of_tables(message);
    if (!content) return content.error();
    p.content = *std::move(content);
  }
  if (!p.content.records || (kind != wire::PackedKind::snapshot && kind != wire::PackedKind::events)) return false;
  wire::BitReader in(message);
  if (const std::uint32_t epoch = wire::read_epoch_and_tick(in).first; epoch > p.last_epoch && !in.failed())
    p.core.start_epoch(p.last_epoch = epoch, p.content);
  p.events.clear();
  return p.core.receive(message, now, p.events);
}

wire::InputFrame frame_of(const riposte_controls& controls) {
  const auto finite = [](double value) { return std::isfinite(value) ? value : 0; };
  const double x = finite(controls.move_x);
  const double z = finite(controls.move_z);
  const double scale = wire::full_move / std::max(1.0, std::hypot(x, z));
  const auto steps = [](double degrees) { return std::lround(degrees / 360 * wire::input_aim_steps); };
  wire::Cursor cursor{.has_point = controls.has_point != 0, .unit = riposte::UnitId{controls.target}};
  if (cursor.has_point) {
    std::ranges::transform(controls.point, cursor.point.begin(), [&](double metres) {
      return static_cast<std::int32_t>(std::lround(std::clamp(finite(metres), -1e6, 1e6) * 1000));
    });
  }
  return {static_cast<std::int16_t>(std::lround(x * scale)),
          static_cast<std::int16_t>(std::lround(z * scale)),
          controls.held,
          controls.pressed,
          static_cast<std::uint16_t>(steps(std::fmod(finite(controls.aim_yaw), 360))),
          static_cast<std::int16_t>(steps(std::clamp(finite(controls.aim_pitch), -90.0, 90.0))),
          {},
          cursor};
}

template <class Item, class Out, class Convert>
std::uint32_t list(const std::vector<Item>& items, Out* out, std::uint32_t room, Convert convert) {
  for (std::size_t i = 0; i < std::min<std::size_t>(room, items.size()); ++i) out[i] = convert(items[i]);
  return static_cast<std::uint32_t>(items.size());
}

std::uint32_t flag(bool value) { return value ? 1 : 0; }
double in_metres(std::int32_t steps) { return 1.0 * steps / wire::steps_per_metre; }
double from_ten_thousandths(std::int64_t value) { return static_cast<double>(value) / 10'000; }

const wire::Own& own_of(const riposte_predictor* p) {
  static const wire::Own none;
  return p->picture.own ? *p->picture.own : none;
}

}  // namespace

uint32_t riposte_abi() { return RIPOSTE_ABI; }

riposte_predictor* riposte_create() { return std::make_unique<riposte_predictor>().release(); }

void riposte_destroy(riposte_predictor* predictor) { std::default_delete<riposte_predictor>()(predictor); }

int32_t riposte_receive(riposte_predictor* predictor, const uint8_t* message, uint32_t size, double now) {
  const riposte::Result<bool> is_newer = receive(*predictor, {message, size}, now);
  predictor->error = is_newer.error().message;
  if (!is_newer) return -1;
  return *is_newer ? 1 : 0;
}

uint32_t riposte_epoch(const riposte_predictor* predictor) {
  return predictor->core.snapshots().world().tick == riposte::Tick{} ? 0 : predictor->core.epoch();
}

const char* riposte_error(const riposte_predictor* predictor) {
  return (predictor->error.empty() ? predictor->core.fault() : predictor->error).c_str();
}

void riposte_tap(riposte_predictor* predictor, uint32_t buttons) { predictor->core.tap(buttons); }

uint32_t riposte_update(riposte_predictor* predictor, const riposte_controls* controls, double now) {
  return static_cast<std::uint32_t>(predictor->core.update(frame_of(*controls), now));
}

uint32_t riposte_inputs(riposte_predictor* predictor, double now, uint32_t by_stream, uint8_t* out) {
  if (riposte_epoch(predictor) == 0) return 0;
  const riposte::Bytes message = predictor->core.inputs(now, by_stream != 0);
  std::ranges::copy(message, out);
  return static_cast<std::uint32_t>(message.size());
}

double riposte_draw(riposte_predictor* predictor, double now) {
  if (!predictor->core.draw(now, predictor->picture)) predictor->picture = {};
  return predictor->picture.tick;
}

uint32_t riposte_units(const riposte_predictor* predictor, riposte_unit* out, uint32_t room) {
  return list(predictor->picture.units, out, room, [&](const predict::DrawnUnit& drawn) {
    const wire::VisibleUnit& seen = drawn.unit;
    const auto animation = [&](std::size_t layer) {
      const predict::Animation& a = drawn.animations.at(layer);
      return riposte_animation{a.time, a.rate, flag(a.running), a.state, a.entries, seen.machines.at(layer).skill};
    };
    return riposte_unit{{drawn.position[0], drawn.position[1], drawn.position[2]},
                        drawn.yaw,
                        drawn.aim_yaw,
                        drawn.aim_pitch,
                        in_metres(seen.stoop),
                        {animation(0), animation(1), animation(2)},
                        number(seen.id),
                        seen.type,
                        seen.team,
                        seen.seat,
                        seen.hp,
                        flag(seen.grounded),
                        seen.switches,
                        number(seen.lock),
                        seen.weapon,
                        flag(seen.id == own_of(predictor).unit),
                        number(seen.parent),
                        seen.attachment};
  });
}

uint32_t riposte_things(const riposte_predictor* predictor, riposte_thing* out, uint32_t room) {
  return list(predictor->picture.things, out, room, [&](const predict::DrawnThing& drawn) {
    const wire::VisibleThing& seen = drawn.thing;
    return riposte_thing{{drawn.position[0], drawn.position[1], drawn.position[2]},
                         {in_metres(seen.velocity[0]), in_metres(seen.velocity[1]), in_metres(seen.velocity[2])},
                         360.0 * seen.yaw / wire::yaw_steps,
                         number(seen.id),
                         number(drawn.key),
                         number(seen.stage),
                         seen.type,
                         number(seen.owner),
                         seen.team,
                         seen.count,
                         flag(seen.owner == own_of(predictor).unit)};
  });
}

uint32_t riposte_own_unit(const riposte_predictor* predictor, riposte_own* out, uint32_t room) {
  const wire::Own& own = own_of(predictor);
  if (own.unit == riposte::UnitId::none) return 0;
  if (room > 0) {
    *out = {from_ten_thousandths(own.charge),
            from_ten_thousandths(own.move_speed),
            number(own.unit),
            own.air_jumps,
            own.combo,
            own.poise,
            own.guard_points,
            static_cast<std::uint32_t>(std::ceil(predictor->picture.tick))};
  }
  return 1;
}

uint32_t riposte_resources(const riposte_predictor* predictor, riposte_resource* out, uint32_t room) {
  return list(own_of(predictor).resources, out, room, [](const wire::OwnResource& r) {
    return riposte_resource{from_ten_thousandths(r.amount), from_ten_thousandths(r.max), r.resource, 0};
  });
}

uint32_t riposte_skills(const riposte_predictor* predictor, riposte_skill* out, uint32_t room) {
  return list(own_of(predictor).skills, out, room, [](const wire::OwnSkill& s) {
    return riposte_skill{s.slot, s.skill, s.level, s.charges, s.ready_in};
  });
}

uint32_t riposte_items(const riposte_predictor* predictor, riposte_item* out, uint32_t room) {
  return list(own_of(predictor).items, out, room, [](const wire::OwnItem& i) {
    return riposte_item{i.item, i.count, i.loaded, flag(i.equipped)};
  });
}

uint32_t riposte_cancel_windows(const riposte_predictor* predictor, riposte_cancel_window* out, uint32_t room) {
  return list(predictor->picture.cancel_windows, out, room, [](const predict::CancelWindow& w) {
    return riposte_cancel_window{w.opens, w.closes, w.layer, w.button, w.target, flag(w.is_open)};
  });
}

uint32_t riposte_refused_buttons(const riposte_predictor* predictor) {
  return predictor->picture.is_predicted ? predictor->picture.refused_buttons : 0;
}

uint32_t riposte_take_event(riposte_predictor* predictor, riposte_event* out) {
  const std::optional<predict::PredictedEvent> taken = predictor->core.take_event();
  if (!taken) return 0;
  const riposte::Event& e = taken->event;
  constexpr double thousand = 1000;
  *out = {static_cast<double>(e.amount),
          {e.point[0] / thousand, e.point[1] / thousand, e.point[2] / thousand},
          {e.normal[0] / thousand, e.normal[1] / thousand, e.normal[2] / thousand},
          taken->id,
          number(taken->verdict),
          number(e.tick),
          number(e.kind),
          number(e.unit),
          number(e.other),
          e.subject,
          e.from,
          flag(e.crit),
          e.hit_effect,
          e.layer,
          e.projectile,
          number(e.thing),
          0};
  return 1;
}

uint32_t riposte_take_correction(riposte_predictor* predictor, riposte_correction* out) {
  const std::optional<predict::Correction> taken = predictor->core.take_correction();
  if (!taken) return 0;
  *out = {taken->distance, number(taken->tick), flag(taken->was_input_late), {}};
  taken->field.copy(std::data(out->field), std::size(out->field) - 1);
  return 1;
}
