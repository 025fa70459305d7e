#include "report/findings.hpp"

#include <map>

#include <fmt/core.h>

#include "report/event_lines.hpp"
#include "report/state.hpp"

namespace riposte::report {
namespace {

/// Each key in braces stands for its value.
const std::map<std::string, std::string_view>& sentences() {
  static const std::map<std::string, std::string_view> all{
      {"state", "{unit} went from {from} to {to}"},
      {"cue", "{unit} fired the cue {name}"},
      {"hit", "{attacker} hit {victim} for {damage}"},
      {"guard", "{victim} guarded against {attacker}, and took {damage}"},
      {"parry", "{victim} parried {attacker}"},
      {"guard_break", "the guard of {unit} broke"},
      {"death", "{unit} was killed by {killer}"},
      {"respawn", "{unit} respawned"},
      {"overflow", "the pool of {pool} had no room for {lost}"},
      {"start", "play began"},
      {"wave", "wave {wave} came"},
      {"spawn", "{unit} appeared"},
      {"vanish", "{unit} vanished"},
      {"result", "the match was won by team {winner}"},
      {"refusal", "{unit} was refused {state}, for {reason}"},
      {"release", "{unit} released {skill}"},
      {"interrupt", "{unit} was interrupted in {skill}"},
      {"effect", "{source} gave {unit} {effect}, at stack {stacks}"},
      {"effect_end", "{effect} ended on {unit}, as {cause}"},
      {"immune", "{unit} was immune to {effect}"},
      {"damage", "{effect} hurt {unit} for {amount}"},
      {"heal", "{effect} healed {unit} for {amount}"},
      {"absorb", "{effect} shielded {unit} from {amount}"},
      {"resource", "the {resource} of {unit} changed by {amount}"},
      {"level", "{unit} reached level {level}"},
      {"launch", "{unit} launched {projectile}"},
      {"impact", "the {projectile} of {unit} had the outcome {outcome}"},
      {"item", "{unit} did {act} on {item}, for {count}"},
      {"assist", "{unit} helped to kill {victim}"},
      {"score", "team {team} came to a score of {points}"},
      {"round", "round {round} began"},
      {"round_end", "round {round} ended"},
      {"team", "{unit} went over to team {team}"},
      {"loadout", "the loadout {loadout} of {unit} was {answer}"},
      {"enter", "{unit} entered {zone}"},
      {"exit", "{unit} left {zone}"},
      {"break", "{attacker} broke the {part} of {unit}"},
      {"attach", "{parent} began to carry {unit} by {attachment}"},
      {"detach", "{parent} no longer carried {unit} by {attachment} ({cause})"},
      {"bounce", "{unit} bounced off the {off}"},
      {"fall", "{unit} fell for {damage}"},
      {"pause", "the pause was set to {ticks} ticks"},
      {"division_by_zero", "{cell} divided by zero"}};
  return all;
}

std::string_view sentence_of(const Json& event) {
  const auto found = sentences().find(event["event"].get<std::string>());
  if (event["event"] == "result" && event["winner"].is_null()) return "the match was drawn";
  if (event["event"] == "cue" && event["unit"].is_null()) return "a rule fired the cue {name}";
  return found == sentences().end() ? "an event of an unknown kind came" : found->second;
}

struct Mismatch {
  std::string field;
  Json was;
  Json now;
};

/// The first key of two objects whose values differ, looked for within objects too. Its field is empty if none does.
Mismatch first_mismatch(const Json& was, const Json& now) {
  for (const Json* side : {&now, &was}) {
    for (const auto& item : side->items()) {
      const Json old = was.value(item.key(), Json());
      const Json fresh = now.value(item.key(), Json());
      if (item.key() == "tick") continue;
      Mismatch inner = old.is_object() && fresh.is_object() ? first_mismatch(old, fresh) : Mismatch{};
      if (!inner.field.empty()) return {item.key() + '.' + inner.field, inner.was, inner.now};
      if (old != fresh && !(old.is_object() && fresh.is_object())) return {item.key(), old, fresh};
    }
  }
  return {};
}

Json finding(Tick tick, const char* source, const Json& unit, const Mismatch& mismatch, const std::string& text) {
  return {{"tick", number(tick)},
          {"source", source},
          {"unit", unit},
          {"field", mismatch.field},
          {"was", mismatch.was},
          {"now", mismatch.now},
          {"text", fmt::format("tick {}: {}", number(tick), text)}};
}

/// For two events that stand in each other's place.
std::pair<Mismatch, std::string> compare_events(const Json& was, const Json& now) {
  const std::string words = in_words(now);
  if (const std::int64_t later = now["tick"].get<std::int64_t>() - was["tick"].get<std::int64_t>(); later != 0) {
    const std::string text = later < 0 ? fmt::format("{}, was at tick {}", words, was["tick"].dump())
                                       : fmt::format("{}, now at tick {}", in_words(was), now["tick"].dump());
    return {{"tick", was["tick"], now["tick"]}, text};
  }
  const Mismatch mismatch = first_mismatch(was, now);
  if (mismatch.field.empty()) return {{"event", was, now}, words + ", but in another moveset"};
  const std::string place = '{' + mismatch.field + '}';
  if (sentence_of(now).ends_with(place) && mismatch.now.is_number())
    return {mismatch, fmt::format("{}, was {}", words, shown(mismatch.was))};
  if (words != in_words(was)) return {mismatch, fmt::format("{}, where before {}", words, in_words(was))};
  return {mismatch,
          fmt::format("{}, with {} {}, was {}", words, mismatch.field, shown(mismatch.now), shown(mismatch.was))};
}

Json event_finding(const replay::EventDivergence& divergence, const wire::Description& was_ids,
                   const wire::Description& now_ids) {
  const Json was = divergence.was ? event_json(*divergence.was, was_ids, divergence.names) : Json();
  const Json now = divergence.now ? event_json(*divergence.now, now_ids, divergence.names) : Json();
  const Json& either = now.is_null() ? was : now;
  const Json unit = either.value("attacker", either.value("unit", Json()));
  if (was.is_null())
    return finding(divergence.tick, "event", unit, {"event", was, now},
                   in_words(now) + ", which did not happen before");
  if (now.is_null())
    return finding(divergence.tick, "event", unit, {"event", was, now}, in_words(was) + ", which no longer happens");
  const std::pair<Mismatch, std::string> compared = compare_events(was, now);
  return finding(divergence.tick, "event", unit, compared.first, compared.second);
}

std::string both_values(const std::string& owner, const Mismatch& mismatch) {
  return fmt::format("{} has {} {}, was {}", owner, mismatch.field, shown(mismatch.now), shown(mismatch.was));
}

/// By id.
std::map<std::uint32_t, std::array<Json, 2>> side_by_side(const Json& was, const Json& now) {
  std::map<std::uint32_t, std::array<Json, 2>> records;
  for (const Json& record : was) records[record["id"].get<std::uint32_t>()][0] = record;
  for (const Json& record : now) records[record["id"].get<std::uint32_t>()][1] = record;
  return records;
}

/// Null if they are the same.
Json record_finding(Tick tick, const Json& was, const Json& now) {
  const Json& either = now.is_null() ? was : now;
  const Json unit = either.value("name", either.value("owner", Json()));
  const std::string owner =
      either.contains("name") ? shown(unit) : fmt::format("{} {}", shown(either["type"]), either["id"].dump());
  if (was.is_null() || now.is_null())
    return finding(tick, "view", unit, {"present", !was.is_null(), !now.is_null()},
                   owner + (now.is_null() ? " is no longer there" : " is there, and was not"));
  const Mismatch mismatch = first_mismatch(was, now);
  return mismatch.field.empty() ? Json() : finding(tick, "view", unit, mismatch, both_values(owner, mismatch));
}

Json view_finding(const replay::ViewDivergence& divergence, const wire::Description& was_ids,
                  const wire::Description& now_ids) {
  const Tick tick = divergence.was.tick;
  const Json was = view_json(divergence.was, was_ids, divergence.names);
  const Json now = view_json(divergence.now, now_ids, divergence.names);
  for (const std::string_view list : {"units", "things"}) {
    for (const auto& entry : side_by_side(was[list], now[list])) {
      // A state of another length has another normalized time, though nothing has happened differently yet.
      if (list == "units" && !std::ranges::binary_search(divergence.units, UnitId{entry.first})) continue;
      if (Json found = record_finding(tick, entry.second[0], entry.second[1]); !found.is_null()) return found;
    }
  }
  const Mismatch mismatch = first_mismatch(was.value("result", Json::object()), now.value("result", Json::object()));
  return finding(
      tick, "view", {}, mismatch,
      mismatch.field.empty() ? "the visible state differs in a figure or a clock" : both_values("the match", mismatch));
}

Json variable_finding(const replay::VariableDivergence& divergence) {
  using enum wire::VariableScope;
  const wire::VariableScope scope = divergence.variable.scope;
  const Mismatch mismatch{"variables." + divergence.variable.id, to_json(divergence.was), to_json(divergence.now)};
  const std::string owner = scope == unit ? divergence.owner : scope == team ? "team " + divergence.owner : "the match";
  return finding(divergence.tick, "ending", scope == unit ? Json(owner) : Json(), mismatch,
                 "at the end, " + both_values(owner, mismatch));
}

}  // namespace

std::string shown(const Json& value) {
  if (value.is_null()) return "none";
  return value.is_string() ? value.get<std::string>() : to_line(value);
}

std::string in_words(const Json& event) {
  std::string words;
  std::string_view rest = sentence_of(event);
  for (std::size_t opens = rest.find('{'); opens != std::string_view::npos; opens = rest.find('{')) {
    const std::size_t closes = rest.find('}');
    words.append(rest.substr(0, opens))
        .append(shown(event.value(std::string(rest.substr(opens + 1, closes - opens - 1)), Json())));
    rest.remove_prefix(closes + 1);
  }
  return words.append(rest);
}

Json findings_of(const replay::Divergence& divergence) {
  Json findings = Json::array();
  if (divergence.event) findings.push_back(event_finding(*divergence.event, *divergence.was_ids, *divergence.now_ids));
  if (divergence.view) findings.push_back(view_finding(*divergence.view, *divergence.was_ids, *divergence.now_ids));
  if (divergence.field) {
    const replay::FieldDivergence& field = *divergence.field;
    const Mismatch mismatch{field.difference.field, field.difference.second, field.difference.first};
    findings.push_back(finding(field.tick, "keyframe", text_or_null(field.unit), mismatch,
                               both_values(field.unit.empty() ? "the match" : field.unit, mismatch)));
  }
  if (divergence.variable) findings.push_back(variable_finding(*divergence.variable));
  return findings;
}

}  // namespace riposte::report
