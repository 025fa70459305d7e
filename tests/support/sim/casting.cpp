#include "support/sim/casting.hpp"

#include <cmath>

#include <fmt/core.h>

namespace riposte::test {
namespace {

std::string with(const std::string& cells, const std::string& more) {
  return more.empty() ? cells : cells + ", " + more;
}

}  // namespace

Casting::Casting() {
  tables.add("arenas", "id=test");
  more = R"("arena": "test")";
  b.position = {0, 0, 10};
  add_skill("spell");
  tables.set("transitions", "trigger=press:spell", "trigger=press:cast");
}

void Casting::add_skill(const std::string& name, const std::string& cells) {
  tables.add("skills", with("id=" + name, cells)).add("acts", "state=" + name);
  tables.add("states", fmt::format("id={0}, duration=0.1, on_end=idle, slot={0}", name));
  tables.add("transitions", fmt::format("state=idle, trigger=press:{0}, target={0}", name));
  for (const char* unit : {"red", "blue"})
    tables.add("unit_skills", fmt::format("unit={0}, slot={1}, skill={1}", unit, name));
}

void Casting::inflict(const std::string& id, const std::string& cells, const std::string& skill) {
  tables.add("effects", with("id=" + id, cells)).set("skills", "id=" + skill, "targeting=nearest");
  tables.add("skill_effects", fmt::format("skill={}, occasion=release, effect={}", skill, id));
}

void Casting::bestow(const std::string& id, const std::string& cells, const std::string& skill) {
  tables.add("effects", with("id=" + id, cells));
  tables.add("skill_effects", fmt::format("skill={}, occasion=release, effect={}, recipient=self", skill, id));
}

void Casting::shoot(const std::string& id, const std::string& cells, const std::string& shot,
                    const std::string& skill) {
  tables.add("projectiles", with("id=" + id, cells));
  tables.add("shots", with(fmt::format("skill={}, projectile={}", skill, id), shot));
}

int CastingAtRates::at(double time) { return 1 + static_cast<int>(std::lround(time * rate())); }

}  // namespace riposte::test
