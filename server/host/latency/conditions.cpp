#include "host/latency/conditions.hpp"

#include <set>

#include <fmt/core.h>

#include "core/text.hpp"
#include "host/limits.hpp"

namespace riposte::host {
namespace {

/// The number in `text`, which must end with `unit`.
Result<Decimal> quantity_in(std::string_view text, std::string_view what, std::string_view unit, std::int64_t most) {
  const auto value =
      text.ends_with(unit) ? parse_decimal(trimmed(text.substr(0, text.size() - unit.size()))) : std::nullopt;
  if (value && *value >= Decimal{} && *value <= Decimal::whole(most)) return *value;
  return Error{fmt::format("{} must be from 0{} to {}{}, and not {}", what, unit, most, unit, in_quotes(text))};
}

Result<> read_delay(std::string_view text, std::string_view what, std::chrono::milliseconds& delay) {
  const auto value = quantity_in(text, what, "ms", max_simulated_delay.count());
  if (!value) return value.error();
  if (!value->is_whole()) return Error{fmt::format("{} must be whole milliseconds, and not {}", what, in_quotes(text))};
  delay = std::chrono::milliseconds(value->whole_part());
  return Done{};
}

Result<> read_condition(std::string_view name, std::string_view value, NetworkConditions& conditions) {
  if (name == "jitter") return read_delay(value, name, conditions.jitter);
  const auto loss = quantity_in(value, name, "%", max_simulated_loss);
  if (!loss) return loss.error();
  conditions.loss = *loss;
  return Done{};
}

}  // namespace

Result<NetworkConditions> parse_conditions(std::string_view text) {
  NetworkConditions conditions;
  std::size_t comma = text.find(',');
  if (auto read = read_delay(trimmed(text.substr(0, comma)), "the round trip", conditions.round_trip); !read)
    return read.error();
  std::set<std::string_view> left{"jitter", "loss"};
  while (comma != std::string_view::npos) {
    text.remove_prefix(comma + 1);
    comma = text.find(',');
    const std::string_view part = text.substr(0, comma);
    const std::size_t equals = part.find('=');
    const std::string_view name = trimmed(part.substr(0, equals));
    if (equals == std::string_view::npos || left.erase(name) == 0)
      return Error{in_quotes(part) + " is unknown or repeated; write it like 150ms,jitter=20ms,loss=2%"};
    if (auto read = read_condition(name, trimmed(part.substr(equals + 1)), conditions); !read) return read.error();
  }
  return conditions;
}

}  // namespace riposte::host
