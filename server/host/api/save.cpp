#include "host/api/match_calls.hpp"
#include "host/limits.hpp"
#include "host/storage/saves.hpp"
#include "replay/playback/replay_position.hpp"

namespace riposte::host {
namespace {

using match::Output;
using match::Room;
using report::Json;
using report::JsonValue;

/// The last tick of a match that was saved and ended, from its recording. So a save whose answer was lost can be asked
/// for again.
bool recall_move(const Call& call, replay::Checkpoint& checkpoint) {
  const Json result = Json::parse(call.context.results.result_of(call.id).value_or("{}"));
  auto reader = replay::Reader::open(call.context.recordings.path_of(call.id));
  if (result.value("cause", "") != "moved" || !reader) return false;
  auto position = replay::go_to(*reader, Tick{result["tick"].get<std::uint32_t>()});
  if (!position || !position->checkpoint.content) return false;
  checkpoint = std::move(position->checkpoint);
  checkpoint.hosting = reader->header().hosting.value_or(replay::Hosting{});
  return true;
}

}  // namespace

net::Response save_match(const Call& call) {
  auto document = read_body(call.request);
  if (!document) return document.error();
  const JsonValue root(*document);
  root.has_only({"end"});
  const bool ends = root["end"].boolean().value_or(false);
  const auto key = save_key(call.request);
  if (!key) return key.error();
  if (auto refusal = refusal_of(*document)) return *std::move(refusal);

  replay::Checkpoint checkpoint;
  net::Response response = call_match(call, [&](Room& room, Output& output) {
    if (room.match()->hosting().is_practice) return not_for_practice();
    checkpoint = room.match()->checkpoint(output);
    if (ends) room.end(match::Cause::moved, output);
    return net::Response{};
  });
  if (!checkpoint.content && (response.status != 409 || !recall_move(call, checkpoint))) return response;
  // Until its end is stored, a crash would bring it back here, and it would be on two servers.
  if (ends) call.context.result_writer.wait_for(call.id, net::Clock::now() + disk_patience);
  if (ends && is_elsewhere(call)) return refuse_elsewhere(call);
  const Bytes save = make_save(checkpoint, *key);
  return {call.context.result_writer.is_waiting(call.id) ? 202U : 200U,
          {save.begin(), save.end()},
          "application/octet-stream",
          {{"Content-Disposition", "attachment; filename=" + call.id + ".save"}}};
}

}  // namespace riposte::host
