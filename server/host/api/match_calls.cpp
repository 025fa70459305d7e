#include "host/api/match_calls.hpp"

#include "host/limits.hpp"

namespace riposte::host {

using match::Output;
using match::Room;

namespace {

/// Whether the room still has the match that a route calls `id`.
bool is_named(const Room& room, const std::string& id) {
  return room.match() != nullptr && (id == "practice" || id == room.match()->id());
}

}  // namespace

net::Response call_match(const Call& call, const MatchCall& action) {
  std::optional<net::Response> response;
  if (const std::shared_ptr<Runner> runner = call.context.registry.find(call.id)) {
    response = runner
                   ->ask([&](Room& room, Output& output) {
                     return is_named(room, call.id) && room.is_open()
                                ? std::optional<net::Response>(action(room, output))
                                : std::nullopt;
                   })
                   .get();
  }
  if (response) return *std::move(response);
  if (is_elsewhere(call)) return refuse_elsewhere(call);
  return call.context.results.is_booked(call.id) ? error_response(409, "not_running", "the match is not running")
                                                 : no_such_match(call);
}

net::Response call_match_and_record(const Call& call, const MatchCall& action) {
  std::string id;
  Tick tick{};
  net::Response response = call_match(call, [&](Room& room, Output& output) {
    id = room.match()->id();
    tick = room.match()->world().tick;
    return action(room, output);
  });
  if (response.status >= 300) return response;
  const std::shared_ptr<Runner> runner = call.context.registry.find(id);
  const auto is_pending = [&](const Room& room, Output&) {
    return is_named(room, id) && room.is_open() && room.match()->world().tick == tick &&
           room.match()->has_pending_commands();
  };
  while (runner && runner->ask(is_pending).get()) std::this_thread::sleep_for(std::chrono::milliseconds(2));
  const Durability durability = call.context.store_now(id);
  if (durability == Durability::waiting) response.status = 202;
  return durability == Durability::lost ? refuse_elsewhere(call) : response;
}

net::Response not_for_practice() { return error_response(409, "practice", "the practice match does not take this"); }

}  // namespace riposte::host
