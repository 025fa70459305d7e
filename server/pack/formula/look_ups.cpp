#include <fmt/core.h>

#include "core/enum_names.hpp"
#include "core/text.hpp"
#include "pack/formula/compiler.hpp"
#include "pack/limits.hpp"
#include "pack/load/readings.hpp"

// A name of the pack's own comes before a built-in one, so that a stored pack keeps its meaning when a release adds
// one.
namespace riposte::pack {
namespace {

template <std::size_t size>
void add_names(std::vector<std::string_view>& names, const std::array<BuiltIn, size>& list) {
  for (const BuiltIn& built_in : list) names.push_back(built_in.name);
}

void add_variables(std::vector<std::string_view>& names, const Sheets& sheets, std::string_view scope) {
  for (const Row& variable : sheets["variables"].rows) {
    if (variable.text("scope") == scope) names.push_back(variable.text("id"));
  }
}

bool is_word(const Node& node, std::string_view word) {
  return node.kind == NodeKind::name && ascii_lower(node.text) == word;
}

/// `part` is short for `hit.part`.
bool is_part(const Node& node) {
  return is_word(node, "part") ||
         (node.kind == NodeKind::member && ascii_lower(node.text) == "part" && is_word(node.parts.front(), "hit"));
}

/// What is compared with an id: `skill`, `part`, or a unit's `state` or `type`.
bool holds_an_id(const Node& node) {
  const std::string name = ascii_lower(node.text);
  return is_word(node, "skill") || is_part(node) ||
         (node.kind == NodeKind::member && (name == "state" || name == "type"));
}

std::string noun_for(std::string_view list) {
  if (list == "tags") return "a tag that any state, effect, item or unit gives";
  if (list == "skill_tags") return "a tag of any skill";
  if (list == "parts") return "a part in the table hurtboxes";
  return list == "states" ? "a state or a group of any moveset" : fmt::format("in the table {}", list);
}

}  // namespace

const Row* FormulaCompiler::own_row(std::string_view table, std::string_view id) const {
  return request_.is_internal ? nullptr : vocabulary_.row_of(table, id);
}

ValueType FormulaCompiler::emit_name(const Node& node) {
  if (const Row* constant = own_row("constants", node.text)) return emit_constant(node, *constant);
  if (const Row* variable = own_row("variables", node.text)) {
    if (variable->text("scope") != "match")
      return fail(node, fmt::format("which each {} has; say whose", variable->text("scope")), "source." + node.text);
    add_read(sim::Read::variable, {}, variable_in(node, *variable));
    return ValueType::number;
  }
  const std::string name = ascii_lower(node.text);
  if (name == "true" || name == "false") {
    add({.factor = name == "true" ? sim::exact_one : 0});
    return ValueType::truth;
  }
  if (const BuiltIn* built_in = find_built_in(plain_names, name)) return emit_built_in(*built_in, {}, node);
  if (name == "skill") return fail(node, "which can only be compared with an id, as in skill == slash");
  if (name == "part") return fail(node, "which can only be compared with an id, as in part == head");
  if (name == "hit") return fail(node, "which is not a number", "hit.damage");
  if (enum_named<sim::Party>(name)) return fail(node, "which is a unit, and not a number", name + ".hp");
  if (find_built_in(unit_members, name) != nullptr || own_row("stats", name) != nullptr ||
      own_row("resources", node.text) != nullptr)
    return fail(node, "which each unit has; say whose", "source." + node.text);
  std::vector<std::string_view> names = vocabulary_.ids_in("constants");
  add_variables(names, vocabulary_.sheets(), "match");
  if (meanings_ != 0) add_names(names, plain_names);
  return fail_unknown(node, meanings_ == 0 ? "a number or a constant" : "a constant or a variable", names);
}

/// It is read as if it stood in brackets where it is named.
ValueType FormulaCompiler::emit_constant(const Node& node, const Row& constant) {
  if (!constant.is_valid) fault_ = FormulaFault{};
  if (std::ranges::count(constants_, &constant) > 0) fail(node, "which is defined by way of itself");
  if (constants_.size() == max_formula_depth)
    fail(node, fmt::format("which is a constant more than {} deep among others", max_formula_depth));
  if (fault_) return ValueType::number;
  constants_.push_back(&constant);
  const ValueType type = emit_text(constant.text("value"));
  constants_.pop_back();
  if (fault_ && !fault_->message.empty() && constants_.empty())
    fault_->message =
        fmt::format("has the constant {}{}, which {}", shown(node), at_position(text_, node.at), fault_->message);
  return type;
}

ValueType FormulaCompiler::emit_member(const Node& node) {
  const Node& owner = node.parts.front();
  const std::string name = ascii_lower(node.text);
  if (is_part(node)) return fail(node, "which can only be compared with an id, as in hit.part == head");
  if (is_word(owner, "hit")) {
    const BuiltIn* built_in = find_built_in(hit_members, name);
    return built_in != nullptr ? emit_built_in(*built_in, {}, node)
                               : fail_unknown(node, "something that a hit has", {"damage", "taken", "crit", "part"});
  }
  if (is_word(owner, "skill")) {
    if (name != "level") return fail_unknown(node, "something that a skill has", {"level", "has_tag(TAG)"});
    return emit_built_in({name, sim::Read::skill_level, {}, with::skill}, {}, node);
  }
  if (owner.kind == NodeKind::call && is_word(owner.parts.front(), "team")) {
    if (takes(owner, 1, 1, "team(1).score")) emit_as(ValueType::number, owner.parts[1]);
    return emit_of_team(node);
  }
  if (const std::optional<sim::Party> party = party_in(owner)) return emit_of_unit(*party, node);
  if (owner.kind != NodeKind::name) return fail(owner, "which can have no dot after it");
  return fail_unknown(owner, "a unit, a hit or a skill", {"source", "target", "other", "each", "hit", "skill"});
}

std::optional<ValueType> FormulaCompiler::emit_own_member(sim::Party party, const Node& node) {
  const auto add_of = [&](sim::Read read, std::string_view table, std::string_view id) {
    const bool is_there = own_row(table, id) != nullptr;
    if (is_there) add_read(read, party, vocabulary_.index_of(table, id).value_or(0));
    return is_there;
  };
  if (const Row* variable = own_row("variables", node.text);
      variable != nullptr && variable->text("scope") != "match") {
    if (variable->text("scope") == "unit") {
      add_read(sim::Read::unit_variable, party, variable_in(node, *variable));
      return ValueType::number;
    }
    add_read(sim::Read::team, party);
    return emit_of_team(node);
  }
  const bool is_added =
      add_of(sim::Read::stat, "stats", ascii_lower(node.text)) || add_of(sim::Read::resource, "resources", node.text) ||
      (node.text.starts_with("max_") && add_of(sim::Read::max_resource, "resources", node.text.substr(4)));
  return is_added ? std::optional(ValueType::number) : std::nullopt;
}

ValueType FormulaCompiler::emit_of_unit(sim::Party party, const Node& node) {
  if (const std::optional<ValueType> type = emit_own_member(party, node)) return *type;
  const std::string name = ascii_lower(node.text);
  if (const BuiltIn* built_in = find_built_in(unit_members, name)) return emit_built_in(*built_in, party, node);
  if (name == "score" || name == "side") {
    add_read(sim::Read::team, party);
    return emit_of_team(node);
  }
  if (holds_an_id(node))
    return fail(node, fmt::format("which can only be compared with an id, as in target.{} == ID", name));
  std::vector<std::string_view> names = vocabulary_.ids_in("stats");
  std::vector<std::string> greatest;
  for (const std::string_view resource : vocabulary_.ids_in("resources")) {
    names.push_back(resource);
    greatest.push_back("max_" + std::string(resource));
  }
  names.insert(names.end(), greatest.begin(), greatest.end());
  for (const char* scope : {"unit", "team"}) add_variables(names, vocabulary_.sheets(), scope);
  add_names(names, unit_members);
  names.insert(names.end(), other_unit_members.begin(), other_unit_members.end());
  return fail_unknown(node, "something that a unit has", names);
}

/// The value so far is the team's number.
ValueType FormulaCompiler::emit_of_team(const Node& node) {
  need(with::match, node);
  const std::string name = ascii_lower(node.text);
  if (const Row* variable = own_row("variables", node.text); variable != nullptr && variable->text("scope") == "team") {
    add({.op = sim::Op::team_variable, .subject = variable_in(node, *variable)});
  } else if (name == "score" || name == "side") {
    // A predictor is not told the sides.
    if (name == "side") need(with::counts, node);
    add({name == "score" ? sim::Op::team_score : sim::Op::team_side});
  } else {
    std::vector<std::string_view> names{"score", "side"};
    add_variables(names, vocabulary_.sheets(), "team");
    fail_unknown(node, "something that a team has", names);
  }
  return ValueType::number;
}

ValueType FormulaCompiler::emit_built_in(const BuiltIn& built_in, sim::Party party, const Node& node, const Node* id) {
  if (!built_in.table.empty() && id == nullptr) return fail(node, "which needs an id in brackets after it");
  need(built_in.needs, node);
  std::uint32_t subject = id != nullptr ? index_in(built_in.table, *id) : number(built_in.stat);
  const Row* effect = built_in.read == sim::Read::stacks && id != nullptr ? own_row("effects", id->text) : nullptr;
  if (effect != nullptr && effect->is_valid && !lasts(*effect))
    fail(*id, "which is an instant effect, and so never has stacks");
  if (built_in.read >= sim::Read::distance && built_in.read <= sim::Read::threat) {
    // The source's is to the target, and any other's to the source.
    const bool is_source = party == sim::Party::source;
    need(is_source ? with::target : with::source, node);
    subject = number(is_source ? sim::Party::target : sim::Party::source);
  }
  add_read(built_in.read, party, subject);
  return built_in.type;
}

/// Such as `target.state == guard`. False if it is no such thing.
bool FormulaCompiler::emit_id_comparison(const Node& node) {
  if (node.text != "==" && node.text != "!=") return false;
  const bool is_reversed = !holds_an_id(node.parts[0]);
  const Node& holder = node.parts[is_reversed ? 1 : 0];
  const Node& id = node.parts[is_reversed ? 0 : 1];
  if (!holds_an_id(holder)) return false;
  const std::optional<sim::Party> party = holder.parts.empty() ? std::nullopt : party_in(holder.parts.front());
  if (!holder.parts.empty() && !party && !is_part(holder)) return false;
  if (is_part(holder)) {
    need(with::crit, holder);
    add_read(sim::Read::hit_part, {}, index_in("parts", id));
  } else if (!party) {
    need(with::skill, holder);
    const std::vector<std::uint32_t> skill{index_in("skills", id)};
    add_read(sim::Read::skill, {}, add_set(&skill, "skills", id));
  } else if (ascii_lower(holder.text) == "state") {
    add_read(sim::Read::state, *party, add_set(vocabulary_.states_named(id.text), "states", id));
  } else {
    add_read(sim::Read::type, *party, index_in("units", id));
  }
  if (node.text == "!=") add({sim::Op::not_});
  return true;
}

std::optional<sim::Party> FormulaCompiler::party_in(const Node& node) {
  const auto party = node.kind == NodeKind::name ? enum_named<sim::Party>(ascii_lower(node.text)) : std::nullopt;
  if (party) need(with::source << number(*party), node);
  return party;
}

std::uint32_t FormulaCompiler::index_in(std::string_view list, const Node& id) {
  if (!id.parts.empty()) fail(id, "where it needs an id; put one that has spaces or signs in quotes");
  const std::optional<std::uint32_t> index = vocabulary_.index_of(list, id.text);
  if (!index) fail_unknown(id, noun_for(list), vocabulary_.ids_in(list));
  return index.value_or(0);
}

std::uint32_t FormulaCompiler::variable_in(const Node& node, const Row& variable) {
  need(with::match, node);
  const std::string_view mode = request_.place.mode;
  if (!mode.empty() && variable.has("mode") && variable.text("mode") != mode)
    fail(node, fmt::format("which is a variable of the mode {}", in_quotes(variable.text("mode"))));
  return vocabulary_.index_of("variables", variable.text("id")).value_or(0);
}

std::uint32_t FormulaCompiler::add_set(const std::vector<std::uint32_t>* set, std::string_view list, const Node& id) {
  if (!id.parts.empty()) fail(id, "where it needs an id; put one that has spaces or signs in quotes");
  if (set == nullptr) fail_unknown(id, noun_for(list), vocabulary_.ids_in(list));
  std::vector<std::vector<std::uint32_t>>& sets = out_.formula.sets;
  if (set != nullptr && std::ranges::count(sets, *set) == 0) sets.push_back(*set);
  return set == nullptr ? 0 : static_cast<std::uint32_t>(std::ranges::find(sets, *set) - sets.begin());
}

}  // namespace riposte::pack
