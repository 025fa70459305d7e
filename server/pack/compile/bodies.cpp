#include <map>

#include "pack/compile/linker.hpp"
#include "pack/load/readings.hpp"

namespace riposte::pack {
namespace {

/// Makes one unit's sets of hurtboxes. A still hurtbox gets a track of its own, with one key and no id.
class BodyCompiler {
 public:
  BodyCompiler(const Linker& linker, sim::UnitType& type, sim::Definitions& out)
      : linker_(linker), type_(type), out_(out) {}

  sim::HurtboxSet set_of(sim::StateIndex state, const std::vector<const Row*>& rows) {
    sim::HurtboxSet set{state};
    for (const Row* row : rows) add(*row, set);
    if (rows.empty()) add_whole_body(sim::PartIndex::none, set);
    // A shield that is touched at the same moment as what is behind it blocks.
    std::ranges::stable_sort(set.boxes, {}, [&](const sim::Hurtbox& box) {
      const sim::Part* part = type_.find_part(box.part);
      return part == nullptr || !part->blocks;
    });
    for (const sim::Hurtbox& box : set.boxes) set.reach = std::max(set.reach, length(box.centre) + box.extent);
    type_.overhang = std::max(type_.overhang, set.reach - type_.radius);
    return set;
  }

 private:
  void add(const Row& row, sim::HurtboxSet& set) {
    const sim::PartIndex part{linker_.vocabulary.parts().ordinal(row.text("part"))};
    if (!row.has("radius")) return add_whole_body(part, set);
    if (row.has("track")) {
      set.boxes.push_back(box_on(linker_.tracks.index<sim::TrackIndex>(row.text("track")), part, row.fixed("radius")));
      return;
    }
    const Vec3 base{row.fixed("base_x"), row.fixed("base_y"), row.fixed("base_z")};
    const auto or_base = [&](std::string_view column, Fixed usual) {
      return row.has(column) ? row.fixed(column) : usual;
    };
    add_still(
        part,
        {base, {or_base("tip_x", base.x), or_base("tip_y", base.y), or_base("tip_z", base.z)}, row.fixed("radius")},
        set);
  }

  /// A long body is capsules that lie one above another, near enough together that its sides are almost flat.
  void add_whole_body(sim::PartIndex part, sim::HurtboxSet& set) {
    const Capsule upright = to_capsule({{}, type_.radius, type_.height});
    if (type_.half_span == zero) return add_still(part, upright, set);
    constexpr std::int64_t most_gaps = 7;
    const Fixed rise = upright.tip.y - upright.base.y;
    const std::int64_t gaps = std::min(most_gaps, (rise.raw + type_.radius.raw - 1) / type_.radius.raw);
    for (std::int64_t i = 0; i <= gaps; ++i) {
      const Fixed y = upright.base.y + rise * i / std::max<std::int64_t>(1, gaps);
      add_still(part, {{zero, y, -type_.half_span}, {zero, y, type_.half_span}, type_.radius}, set);
    }
  }

  void add_still(sim::PartIndex part, const Capsule& capsule, sim::HurtboxSet& set) {
    const auto& [base, tip, radius] = capsule;
    const auto [known, is_new] = stills_.try_emplace({base.x, base.y, base.z, tip.x, tip.y, tip.z},
                                                     static_cast<sim::TrackIndex>(out_.tracks.size()));
    if (is_new) out_.tracks.push_back(sim::make_track("", {{{}, base, tip}}));
    set.boxes.push_back(box_on(known->second, part, radius));
    set.boxes.back().is_still = true;
  }

  /// The track's samples are as seen from above, and between two of them no point strays further than it travels.
  sim::Hurtbox box_on(sim::TrackIndex index, sim::PartIndex part, Fixed radius) const {
    const std::vector<sim::Track::TrackSample>& samples = out_.tracks[index].samples;
    const auto tip_of = [](const sim::Track::TrackSample& sample) {
      return sample.base + sample.direction * sample.length;
    };
    Vec3 sum;
    for (const sim::Track::TrackSample& sample : samples) sum += sample.base + tip_of(sample);
    sim::Hurtbox box{part, index, radius, false, sum / Fixed::whole(2 * std::ssize(samples))};
    Fixed travel;
    for (const sim::Track::TrackSample& sample : samples) {
      const Fixed strays = sample.travel - std::exchange(travel, sample.travel);
      box.extent = std::max(
          {box.extent, length(sample.base - box.centre) + strays, length(tip_of(sample) - box.centre) + strays});
    }
    box.extent += radius + millimetres(2);
    return box;
  }

  const Linker& linker_;
  sim::UnitType& type_;
  sim::Definitions& out_;
  std::map<std::array<Fixed, 6>, sim::TrackIndex> stills_;
};

void compile_body(const Linker& linker, sim::UnitType& type, sim::Definitions& out) {
  const std::span<const Row> rows = linker.pack["hurtboxes"].starting_with(type.id);
  if (rows.empty() && type.half_span == zero) return;
  out.has_large_bodies = true;
  type.parts = linker.records_of<sim::Part>("parts", type.id);
  for (const Row& row : rows) {
    const sim::PartIndex part{linker.vocabulary.parts().ordinal(row.text("part"))};
    if (type.find_part(part) == nullptr)
      type.parts.insert(std::ranges::lower_bound(type.parts, part, {}, &sim::Part::part), {part});
  }
  BodyCompiler compiler(linker, type, out);
  type.hurtboxes = compiler.set_of({}, usual_hurtboxes(rows));
  for_each_hurtbox_state(linker.pack.sheets(), rows, [&](const Row& state, const std::vector<const Row*>& in_state) {
    const auto index = static_cast<sim::StateIndex>(&state - linker.pack["states"].rows.data());
    type.state_hurtboxes.push_back(compiler.set_of(index, in_state));
  });
}

}  // namespace

void compile_bodies(const Linker& linker, sim::Definitions& out) {
  out.attachments.emplace_back();
  for (const Row& row : linker.pack["attachments"].rows)
    out.attachments.push_back(read_record<sim::AttachmentType>(row, {&linker}));
  const std::vector<std::string>& parts = linker.vocabulary.parts().all();
  out.parts.emplace_back();
  out.parts.insert(out.parts.end(), parts.begin(), parts.end());
  for (sim::UnitType& type : out.unit_types) compile_body(linker, type, out);
}

}  // namespace riposte::pack
