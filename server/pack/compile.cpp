#include "pack/compile.hpp"

#include <algorithm>
#include <tuple>

#include "core/ensure.hpp"
#include "pack/cells.hpp"
#include "pack/readings.hpp"

namespace riposte::pack {
namespace {

/// The different names in a column, sorted. A name's place among them is its index.
class Names {
 public:
  template <class Read>
  Names(const Sheet& sheet, Read read) {
    for (const Row& row : sheet.rows) {
      if (const std::string_view name = read(row); !name.empty()) names_.emplace_back(name);
    }
    std::ranges::sort(names_);
    names_.erase(std::ranges::unique(names_).begin(), names_.end());
  }
  Names(const Sheet& sheet, const char* column) : Names(sheet, [=](const Row& row) { return row.text(column); }) {}

  const std::vector<std::string>& all() const { return names_; }
  bool has(std::string_view name) const { return std::ranges::binary_search(names_, name); }
  template <class Index>
  Index index(std::string_view name) const {
    return static_cast<Index>(std::ranges::lower_bound(names_, name) - names_.begin());
  }

 private:
  std::vector<std::string> names_;
};

Fixed fixed(const Row& row, std::string_view column) { return Fixed::from(row.decimal(column)); }

sim::Window window_of(const Row& row, const sim::State& state) {
  return sim::make_window(row.decimal("opens"), row.decimal("closes"), state.ticks);
}

class Compiler {
 public:
  Compiler(const Pack& pack, int tick_rate) : pack_(pack), tick_rate_(tick_rate) {}

  sim::Definitions run() && {
    const auto setting = [&](std::string_view key) { return parse_decimal(pack_.setting(key)).value_or(Decimal{}); };
    out_.tick_rate = tick_rate_;
    out_.input_buffer = sim::to_ticks(setting("input_buffer"), tick_rate_);
    out_.min_damage = setting("min_damage").whole_part();
    out_.gravity = Fixed::from(setting("gravity")) / tick_rate_;
    out_.buttons = buttons_.all();
    out_.cues.assign(cues_.all().begin(), cues_.all().end());
    for_each_run(pack_["track_keys"], [&](std::span<const Row> keys) { out_.tracks.push_back(track(keys)); });
    for (const Row& row : pack_["skills"].rows) out_.skills.push_back(skill(row));
    for (const Row& row : pack_["states"].rows) out_.states.push_back(state(row));
    for (const Row& row : pack_["units"].rows) out_.unit_types.push_back(unit_type(row));
    return std::move(out_);
  }

 private:
  Ticks ticks(const Row& row, std::string_view column) const { return sim::to_ticks(row.decimal(column), tick_rate_); }

  const Row& row_of(std::string_view table, std::string_view first, std::string_view second = {}) const {
    const auto rows = pack_[table].starting_with(first, second);
    ensure(rows.size() == 1, "a checked reference finds its row");
    return rows.front();
  }

  template <class Index>
  Index index_of(std::string_view table, std::string_view first, std::string_view second = {}) const {
    return static_cast<Index>(&row_of(table, first, second) - pack_[table].rows.data());
  }

  std::span<const Row> rows_for(std::string_view table, const sim::State& state) const {
    return pack_[table].starting_with(state.moveset, state.id);
  }

  static sim::Track track(std::span<const Row> rows) {
    std::vector<sim::TrackKey> keys;
    for (const Row* row : by_time(rows)) keys.push_back(track_key_of(*row));
    return sim::make_track(std::string(rows.front().text("track")), std::move(keys));
  }

  sim::Skill skill(const Row& row) const {
    return {.id = std::string(row.text("id")),
            .cooldown = ticks(row, "cooldown"),
            .phy_damage = row.decimal("phy_damage"),
            .magic_damage = row.decimal("magic_damage"),
            .atk_scale = row.decimal("atk_scale"),
            .hit_max = row.text("hit_max").empty() ? std::nullopt : std::optional(row.whole("hit_max"))};
  }

  sim::Attributes attributes(const Row& row) const {
    return {.hp = row.whole("hp"),
            .phy_atk = row.decimal("phy_atk"),
            .phy_def = row.decimal("phy_def"),
            .magic_atk = row.decimal("magic_atk"),
            .magic_def = row.decimal("magic_def"),
            .crit_rate = row.decimal("crit_rate"),
            .crit_multiplier = row.decimal("crit_multiplier"),
            .skill_speed = row.decimal("skill_speed"),
            .stride = fixed(row, "move_speed") / tick_rate_};
  }

  sim::UnitType unit_type(const Row& row) const {
    const std::string_view moveset = row.text("moveset");
    sim::UnitType type{
        .id = std::string(row.text("id")),
        .attributes = attributes(row_of("attributes", row.text("attributes"))),
        .initial = index_of<sim::StateIndex>("states", moveset, row_of("movesets", moveset).text("initial")),
        .radius = fixed(row, "radius"),
        .height = fixed(row, "height")};
    for (const Row& filled : pack_["unit_skills"].starting_with(type.id)) {
      if (!slots_.has(filled.text("slot"))) continue;
      const auto skill = index_of<sim::SkillIndex>("skills", filled.text("skill"));
      const auto timer = std::ranges::find(type.skills, skill, &sim::SlottedSkill::skill) - type.skills.begin();
      type.skills.push_back(
          {slots_.index<sim::SlotIndex>(filled.text("slot")), skill, static_cast<std::uint8_t>(timer)});
    }
    return type;
  }

  sim::State state(const Row& row) const {
    sim::State state{.moveset = std::string(row.text("moveset")),
                     .id = std::string(row.text("id")),
                     .ticks = ticks(row, "duration"),
                     .move = fixed(row, "move"),
                     .turn = Angle::from(row.decimal("turn")) / tick_rate_};
    state.end = sim::to_state_time(Decimal::whole(1), state.ticks);
    if (const std::string_view on_end = row.text("on_end"); on_end == "stay") {
      state.ending = sim::Ending::stay;
    } else if (on_end != "loop") {
      state.ending = sim::Ending::next;
      state.next = index_of<sim::StateIndex>("states", state.moveset, on_end);
    }
    if (!row.text("slot").empty()) state.slot = slots_.index<sim::SlotIndex>(row.text("slot"));
    add_transitions(row, state);
    add_stances(state);
    add_hitboxes(state);
    for (const Row& motion : rows_for("motions", state)) {
      state.motions.push_back({window_of(motion, state), point_of(motion)});
    }
    for (const Row* cue : by_time(rows_for("cues", state))) {
      state.cues.push_back({sim::to_state_time(cue->decimal("time"), state.ticks),
                            cues_.index<sim::CueIndex>(cue->text("name")), cue->flag("always")});
    }
    return state;
  }

  void add_transitions(const Row& state_row, sim::State& state) const {
    std::vector<std::pair<std::int32_t, sim::Transition>> ranked;
    for (const auto& [scope, rows] : transitions_reaching(pack_.sheets(), state_row)) {
      for (const Row& row : rows) {
        const auto [kind, button] = split_trigger(row.text("trigger"));
        sim::Transition transition{{kind, buttons_.index<std::uint8_t>(button)}, scope, {}, window_of(row, state)};
        if (row.text("target") != "stay") {
          transition.target = index_of<sim::StateIndex>("states", state.moveset, row.text("target"));
        }
        ranked.emplace_back(row.whole("priority"), transition);
      }
    }
    std::ranges::stable_sort(ranked, {}, [](const auto& entry) {
      return std::tuple{-entry.first, entry.second.trigger, entry.second.target};
    });
    for (const auto& [priority, transition] : ranked) {
      (sim::is_reaction(transition.trigger.kind) ? state.reactions : state.inputs).push_back(transition);
    }
  }

  void add_stances(sim::State& state) const {
    for (const Row& row : rows_for("windows", state)) {
      state.stances.push_back(
          {row.choice<sim::WindowKind>("kind"), window_of(row, state), Angle::from(row.decimal("arc")) / 2});
    }
  }

  void add_hitboxes(sim::State& state) const {
    for (const Row& row : rows_for("hitboxes", state)) {
      const sim::Hitbox hitbox{.window = window_of(row, state),
                               .track = tracks_.index<sim::TrackIndex>(row.text("track")),
                               .radius = fixed(row, "radius"),
                               .strike = row.whole("strike"),
                               .damage_scale = row.decimal("damage_scale"),
                               .hit_stop = ticks(row, "hit_stop"),
                               .launch = fixed(row, "launch")};
      state.hitboxes.push_back(hitbox);
      state.reach = std::max(state.reach, out_.tracks[hitbox.track].reach + hitbox.radius);
    }
    // Of two hitboxes that touch a victim at the same moment, the first here counts.
    std::ranges::stable_sort(state.hitboxes, {}, [](const sim::Hitbox& h) {
      return std::pair{h.strike, -h.damage_scale.raw};
    });
  }

  const Pack& pack_;
  int tick_rate_;
  Names buttons_{pack_["transitions"], [](const Row& row) { return split_trigger(row.text("trigger")).button; }};
  Names slots_{pack_["states"], "slot"};
  Names cues_{pack_["cues"], "name"};
  Names tracks_{pack_["track_keys"], "track"};
  sim::Definitions out_;
};

}  // namespace

sim::Definitions compile(const Pack& pack, int tick_rate) {
  ensure(tick_rate >= sim::min_tick_rate && tick_rate <= sim::max_tick_rate, "the tick rate has been checked");
  return Compiler(pack, tick_rate).run();
}

}  // namespace riposte::pack
