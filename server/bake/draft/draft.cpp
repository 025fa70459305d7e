#include "bake/draft/draft.hpp"

#include <set>

#include <fmt/format.h>

#include "bake/clips/rows.hpp"
#include "bake/clips/weapon.hpp"
#include "bake/draft/anatomy.hpp"
#include "bake/draft/names.hpp"
#include "bake/draft/roles.hpp"
#include "core/text.hpp"
#include "pack/load/source_cells.hpp"

namespace riposte::bake {
namespace {

constexpr auto plain_states = std::to_array<std::string_view>({"idle", "run", "flinch", "death"});
/// As many as there are buttons under a player's thumb.
constexpr std::size_t usual_attacks = 4;
/// Metres a second. A blade that is never this fast makes no attack of a clip that is not named as one.
constexpr double least_strike_speed = 3;

std::string hundredths(double value) { return cell_text(std::round(value * 100) / 100); }

/// `Slice diagonal`, from `slice_diagonal`.
std::string title_of(const std::string& id) {
  std::string title = replaced(id, "_", " ");
  if (title.front() >= 'a' && title.front() <= 'z') title.front() = static_cast<char>(title.front() - 'a' + 'A');
  return title;
}

class Drafter {
 public:
  Drafter(const Model& model, const DraftRequest& request) : model_(model), request_(request), id_(request.unit) {}

  Result<Draft> run() && {
    if (model_.clips().empty()) return Error{"has no clips; export it with its animations"};
    for (const auto step : {&Drafter::find_blade, &Drafter::choose_plain_clips, &Drafter::choose_attacks,
                            &Drafter::measure, &Drafter::add_states}) {
      if (const Result<> done = (this->*step)(); !done) return done.error();
    }
    add_unit();
    for (const pack::SourceTable& table : draft_.tables) {
      if (const Result<> fit = check_cells(table); !fit) return fit.error();
    }
    return std::move(draft_);
  }

 private:
  const std::string& name_of(std::size_t node) const { return model_.nodes()[node].name; }

  void add(const std::string& table, const pack::CellsByColumn& cells) {
    auto found = std::ranges::find(draft_.tables, table, &pack::SourceTable::name);
    if (found == draft_.tables.end()) found = draft_.tables.insert(found, {.name = table, .header = {1}});
    pack::add_row(*found, cells);
  }

  Result<> find_blade() {
    std::optional<std::size_t> chosen;
    if (!request_.weapon.empty()) {
      const Result<std::size_t> node = model_.find_node(request_.weapon);
      if (!node) return node.error();
      chosen = *node;
    }
    const Arms arms = find_arms(model_, chosen);
    if (!arms.blade) return Error{"has no node that is named like a hand; give the one that strikes with --weapon"};
    for (const std::size_t node : arms.hidden) hidden_.push_back(name_of(node));
    const Result<Blade> fitted = blade_of(model_, *arms.blade);
    has_fitted_blade_ = static_cast<bool>(fitted);
    if (!fitted) {
      draft_.warnings.push_back(
          fmt::format("has no mesh that can be read on {}, so the blade is a guess: 1 m along that node's y. Correct "
                      "its tip in the table clips",
                      in_quotes(name_of(*arms.blade))));
    }
    swing_ = {.scale = request_.scale,
              .node = name_of(*arms.blade),
              .blade = fitted ? *fitted : Blade{{}, {0, 1 / request_.scale, 0}}};
    draft_.blade = swing_.node;
    draft_.blade_length = length(swing_.blade.tip - swing_.blade.base) * request_.scale;
    return Done{};
  }

  Result<> choose_plain_clips() {
    for (const StateClip& given : request_.clips) {
      if (std::ranges::count(plain_states, given.state) == 0)
        return Error{
            fmt::format("cannot be given a state {}: --play takes idle, run, flinch or death, and --attack "
                        "takes an attack's clip",
                        in_quotes(given.state))};
      const Result<std::size_t> clip = model_.find_clip(given.clip);
      if (!clip) return clip.error();
      plain_clips_[given.state] = *clip;
    }
    for (const std::string_view state : plain_states) {
      if (const std::optional<std::size_t> clip = clip_for(model_, state)) plain_clips_.emplace(state, *clip);
    }
    return Done{};
  }

  /// For a model whose clips have names that tell nothing.
  std::vector<std::size_t> fastest_clips() const {
    std::multimap<double, std::size_t, std::greater<>> by_speed;
    for (std::size_t clip = 0; clip < model_.clips().size(); ++clip) {
      if (std::ranges::any_of(plain_clips_, [&](const auto& entry) { return entry.second == clip; })) continue;
      const Result<Strike> strike = find_strike(model_, clip, swing_);
      if (strike && strike->top_speed >= least_strike_speed) by_speed.emplace(strike->top_speed, clip);
    }
    std::vector<std::size_t> clips;
    clips.reserve(by_speed.size());
    for (const auto& entry : by_speed) clips.push_back(entry.second);
    return clips;
  }

  Result<> choose_attacks() {
    for (const std::string& name : request_.attacks) {
      const Result<std::size_t> clip = model_.find_clip(name);
      if (!clip) return clip.error();
      if (std::ranges::count(attacks_, *clip) == 0) attacks_.push_back(*clip);
    }
    if (!attacks_.empty()) return Done{};
    attacks_ = attack_clips(model_, swing_.node);
    if (attacks_.empty()) attacks_ = fastest_clips();
    if (attacks_.empty()) return Error{"has no clip that looks like an attack; choose one with --attack"};
    attacks_.resize(std::min(attacks_.size(), usual_attacks));
    return Done{};
  }

  std::size_t idle_clip() const {
    const auto found = plain_clips_.find("idle");
    return found == plain_clips_.end() ? 0 : found->second;
  }

  Result<> measure() {
    const std::optional<BodySize> size = measure_body(model_, idle_clip());
    if (!size) draft_.warnings.emplace_back("has no mesh that can be read, so the unit has the usual size");
    draft_.radius = size ? size->radius * request_.scale : 0.4;
    draft_.height = size ? size->height * request_.scale : 1.8;
    if (draft_.height < 0.1 || draft_.height > 30) {
      return Error{fmt::format("is {} m tall; give --scale, such as {}", cell_text(draft_.height),
                               draft_.height > 30 ? "0.01 for a model in centimetres"
                                                  : "100 for a model in metres whose file says centimetres")};
    }
    std::vector<std::size_t> travelling = attacks_;
    const auto run = plain_clips_.find("run");
    if (run != plain_clips_.end()) travelling.push_back(run->second);
    const std::optional<std::size_t> root = find_root(model_, travelling);
    if (root) swing_.root = name_of(*root);
    if (root && run != plain_clips_.end()) {
      const double pace = travel_of(model_, *root, run->second) * request_.scale / model_.clips()[run->second].seconds;
      if (pace > 0.5 && std::isfinite(pace)) move_speed_ = pace;
    }
    return Done{};
  }

  /// `duration` is for a state that has no clip of its own, or only a pose.
  void add_plain_state(const std::string& state, const char* duration, const pack::CellsByColumn& more) {
    const auto own = plain_clips_.find(state);
    const Clip& clip = model_.clips()[own == plain_clips_.end() ? idle_clip() : own->second];
    if (own == plain_clips_.end()) {
      draft_.warnings.push_back(
          fmt::format("has no clip that is named for the state {}, so that plays {}", state, in_quotes(clip.name)));
    }
    const bool has_length = own != plain_clips_.end() && clip.seconds > 0;
    pack::CellsByColumn cells{{"moveset", id_}, {"id", state}, {"duration", has_length ? "" : duration}};
    cells.insert(cells.end(), more.begin(), more.end());
    add("states", cells);
    // Steering moves a unit that runs, so the clip's own travel must not.
    const bool travels = own != plain_clips_.end() && state != "idle" && state != "run";
    add("clips",
        {{"moveset", id_}, {"state", state}, {"model", id_}, {"clip", clip.name}, {"travel", travels ? "" : "0"}});
    draft_.states.push_back({state, clip.name});
  }

  /// Without the words that all attacks have, if it is then still told from the others.
  std::string state_for(const std::string& clip) const {
    std::vector<std::string> telling = words_in(take_name(clip));
    std::erase_if(telling, [](const std::string& word) { return says(word, "1h 2h melee attack"); });
    const auto is_free = [&](const std::string& id) {
      return !id.empty() && (id.front() < '0' || id.front() > '9') && id != "loop" && id != "stay" &&
             std::ranges::count(draft_.states, id, &Draft::State::id) == 0;
    };
    std::string id = fmt::format("{}", fmt::join(telling, "_"));
    if (!is_free(id)) id = id_from(take_name(clip));
    for (std::size_t number = 1; !is_free(id); ++number) id = fmt::format("attack_{}", number);
    return id;
  }

  Result<> add_attack(std::size_t place) {
    const Clip& clip = model_.clips()[attacks_[place]];
    const Result<Strike> strike = find_strike(model_, attacks_[place], swing_);
    if (!strike) return strike.error();
    if (!(strike->top_speed > 0.01))
      return Error{fmt::format("never moves {} in the clip {}; choose another --weapon or --attack",
                               in_quotes(swing_.node), in_quotes(clip.name))};
    const std::string state = state_for(clip.name);
    const std::string skill = id_ + '_' + state;
    const std::string button = place == 0 ? "attack" : fmt::format("attack{}", place + 1);
    add("states", {{"moveset", id_}, {"id", state}, {"on_end", "idle"}, {"slot", state}});
    add("clips", {{"moveset", id_},
                  {"state", state},
                  {"model", id_},
                  {"clip", clip.name},
                  {"track", skill},
                  {"blade", swing_.node}});
    if (!has_fitted_blade_) {
      pack::SourceTable& clips = *std::ranges::find(draft_.tables, "clips", &pack::SourceTable::name);
      pack::set_cell(clips, clips.rows.back(), "tip_y", "1");
    }
    add("transitions", {{"moveset", id_}, {"state", "@ready"}, {"trigger", "press:" + button}, {"target", state}});
    add("hitboxes", {{"moveset", id_},
                     {"state", state},
                     {"opens", hundredths(strike->opens)},
                     {"closes", hundredths(strike->closes)},
                     {"track", skill},
                     {"radius", "0.08"},
                     {"hit_stop", "0.05"},
                     {"knockback", "0.3"}});
    add("windows", {{"moveset", id_}, {"state", state}, {"kind", "track"}, {"closes", hundredths(strike->opens)}});
    add("skills", {{"id", skill}, {"name", title_of(state)}, {"phy_damage", cell_text(std::round(10 * clip.seconds))}});
    add("unit_skills", {{"unit", id_}, {"slot", state}, {"skill", skill}});
    draft_.states.push_back({state, clip.name, button, strike->opens, strike->closes});
    return Done{};
  }

  Result<> add_states() {
    add("movesets", {{"id", id_}, {"initial", "idle"}});
    add_plain_state("idle", "1", {{"on_end", ""}, {"groups", "ready"}, {"move", "1"}, {"turn", "720"}});
    add_plain_state("run", "1", {{"groups", "ready"}, {"move", "1"}, {"turn", "720"}});
    add_plain_state("flinch", "0.4", {{"on_end", "idle"}});
    add_plain_state("death", "1", {{"on_end", "stay"}});
    for (const auto& [state, trigger, target] : {std::array{"idle", "move", "run"},
                                                 {"run", "stop", "idle"},
                                                 {"*", "hit_front", "flinch"},
                                                 {"*", "hit_back", "flinch"},
                                                 {"*", "death_front", "death"},
                                                 {"*", "death_back", "death"}})
      add("transitions", {{"moveset", id_}, {"state", state}, {"trigger", trigger}, {"target", target}});
    for (std::size_t place = 0; place < attacks_.size(); ++place) {
      if (Result<> added = add_attack(place); !added) return added;
    }
    return Done{};
  }

  void add_unit() {
    std::ranges::sort(hidden_);
    const Result<std::vector<BoneCapsule>> capsules = choose_capsules(model_, {}, {}, request_.scale);
    if (!capsules) {
      const std::string& cause = capsules.error().message;
      draft_.warnings.push_back(cause.substr(0, cause.find_first_of(",;")) +
                                ", so the unit is hit as one upright capsule");
    }
    add("models", {{"id", id_},
                   {"file", request_.file},
                   {"scale", request_.scale == 1 ? "" : cell_text(request_.scale)},
                   {"root", swing_.root},
                   {"hide", fmt::format("{}", fmt::join(hidden_, "; "))},
                   {"texture", request_.texture},
                   {"hurtboxes", capsules ? "*" : ""}});
    add("attributes", {{"id", id_}, {"hp", "100"}, {"phy_atk", "10"}, {"move_speed", hundredths(move_speed_)}});
    add("units", {{"id", id_},
                  {"name", title_of(id_)},
                  {"attributes", id_},
                  {"moveset", id_},
                  {"model", id_},
                  {"ai", id_},
                  {"radius", hundredths(draft_.radius)},
                  {"height", hundredths(draft_.height)},
                  {"step_height", hundredths(draft_.height * 0.27)}});
    add("ai",
        {{"id", id_}, {"sight", "60"}, {"hunts", "1"}, {"reaction", "0.3"}, {"attack_first", "70"}, {"circle", "40"}});
  }

  const Model& model_;
  const DraftRequest& request_;
  const std::string& id_;
  BakeRequest swing_;
  bool has_fitted_blade_ = false;
  std::vector<std::string> hidden_;
  std::map<std::string, std::size_t, std::less<>> plain_clips_;  ///< By state.
  std::vector<std::size_t> attacks_;
  double move_speed_ = 4;
  Draft draft_;
};

}  // namespace

std::string id_from(const std::string& name) { return fmt::format("{}", fmt::join(words_in(name), "_")); }

Result<Draft> draft_unit(const Model& model, const DraftRequest& request) { return Drafter(model, request).run(); }

}  // namespace riposte::bake
