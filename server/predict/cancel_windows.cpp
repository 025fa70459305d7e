#include "predict/cancel_windows.hpp"

#include "sim/fsm/carry.hpp"

namespace riposte::predict {

void list_cancel_windows(const sim::Unit& unit, const sim::Definitions& definitions,
                         std::vector<CancelWindow>& windows) {
  windows.clear();
  for (const sim::Machine& machine : sim::machines_of(unit)) {
    const sim::State& state = definitions.states[machine.state];
    const sim::StateTime speed = sim::hastened(sim::speed_in(unit.attributes(), state), machine);
    const sim::Span next = sim::Span::between(machine.time, std::min(state.end, machine.time + speed), state.end);
    const auto normalized = [&](sim::StateTime time) {
      return static_cast<double>(time) / static_cast<double>(std::max<sim::StateTime>(1, state.end));
    };
    for (const sim::Transition& row : state.inputs) {
      if (!row.target || !sim::names_button(row.trigger.kind) || !sim::is_willed(row.trigger.kind)) continue;
      windows.push_back({machine.layer, static_cast<std::uint8_t>(row.trigger.subject), number(*row.target),
                         normalized(row.window.opens()), normalized(row.window.closes), row.window.open_on(next)});
    }
  }
}

}  // namespace riposte::predict
