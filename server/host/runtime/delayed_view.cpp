#include "host/runtime/delayed_view.hpp"

#include <spdlog/spdlog.h>

#include "core/text.hpp"
#include "host/limits.hpp"
#include "match/rooms/delayed_room.hpp"

namespace riposte::host {
namespace {

Result<std::unique_ptr<match::DelayedRoom>> delayed_room_for(const ServerContext& context, const std::string& match,
                                                             int delay) {
  context.recordings.wait_until_written(net::Clock::now() + disk_patience);
  Result<replay::LiveReader> opened = replay::LiveReader::open(context.recordings.path_of(match));
  if (!opened) return opened.error();
  const auto reader = std::make_shared<replay::LiveReader>(*std::move(opened));
  const auto content = context.packs.content_of(reader->header());
  if (!content) return content.error();
  const auto next = [&context, match, reader] {
    // The recording of a match that has failed has no ending.
    const bool is_whole = !context.recordings.is_open(match) && context.results.result_of(match);
    const auto piece = reader->next(context.recordings.size_of(match));
    return piece || !is_whole ? piece : replay::LiveReader::Piece{.is_ending = true};
  };
  return match::DelayedRoom::open(next, reader->header(), *content, delay,
                                  context.token_issuer(context.registry.token_key(match)));
}

}  // namespace

Result<std::shared_ptr<Runner>, wire::Refusal> open_delayed_view(const ServerContext& context, const std::string& match,
                                                                 int delay) {
  if (context.registry.delayed_views_of(match).size() >= max_match_delays)
    return wire::Refusal{wire::ErrorCode::match_full,
                         fmt::format("the match is shown with {} other delays already", max_match_delays)};
  std::string fault;
  try {
    auto room = delayed_room_for(context, match, delay);
    if (room) return context.registry.add_delayed_view(match, delay, *std::move(room));
    fault = room.error().message;
  } catch (const std::exception& failure) {
    fault = failure.what();
  }
  spdlog::warn("match {} cannot be shown late: its recording {}", match, printable(fault));
  return wire::Refusal{wire::ErrorCode::unavailable, "the match cannot be shown late for now"};
}

}  // namespace riposte::host
