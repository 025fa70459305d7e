#include "sim/combat/hit_records.hpp"

#include <utility>

#include "sim/state/countdown.hpp"

namespace riposte::sim {

void age_hit_records(const TickContext& ctx) {
  World& world = ctx.world;
  std::erase_if(world.hit_records, [&](const HitRecord& record) {
    const Unit* attacker = world.find(record.attacker);
    const Machine* machine = attacker == nullptr ? nullptr : machine_in(*attacker, record.layer);
    return machine == nullptr || machine->entries != record.entry;
  });
  for (HitRecord& record : world.hit_records) {
    if (record.is_ready) {
      record.again_at = zero;
    } else if (record.again_in > 0) {
      const Unit& attacker = *world.find(record.attacker);
      if (!ctx.is_frozen(attacker) && !attacker.time.skips) record.is_ready = runs_out(record.again_in);
    }
  }
}

void store_hit_records(const TickContext& ctx) {
  std::vector<HitRecord>& hit_records = ctx.world.hit_records;
  std::vector<HitRecord>& fresh = ctx.scratch.new_hit_records;
  const auto key = [](const HitRecord& record) { return record.key(); };
  std::erase_if(fresh, [&](const HitRecord& record) {
    const auto found = std::ranges::lower_bound(hit_records, record.key(), {}, key);
    const bool is_known = found != hit_records.end() && found->key() == record.key();
    if (is_known) *found = record;
    return is_known;
  });
  // Attackers have struck in order.
  for (auto first = fresh.begin(); first != fresh.end();) {
    const auto last = std::ranges::upper_bound(first, fresh.end(), first->attacker, {}, &HitRecord::attacker);
    std::sort(std::exchange(first, last), last, [](const HitRecord& a, const HitRecord& b) {
      return std::tie(a.layer, a.strike, a.victim) < std::tie(b.layer, b.strike, b.victim);
    });
  }
  // Merged from the back, they need no other room.
  auto known = std::ssize(hit_records);
  hit_records.resize(hit_records.size() + fresh.size());
  auto filled = hit_records.end();
  for (const HitRecord& record : std::views::reverse(fresh)) {
    const auto later =
        std::ranges::upper_bound(hit_records.begin(), hit_records.begin() + known, record.key(), {}, key);
    filled = std::move_backward(later, hit_records.begin() + known, filled);
    *--filled = record;
    known = later - hit_records.begin();
  }
}

}  // namespace riposte::sim
