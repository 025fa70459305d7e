#pragma once

#include <set>

#include "replay/live_reader.hpp"
#include "report/json.hpp"

namespace riposte::host {

/// A place in a match's events. It follows from the recording alone, so it means the same on every server.
struct EventCursor {
  Tick tick{};
  std::uint32_t place = 0;  ///< Among that tick's, from 1.

  /// From `TICK.PLACE`.
  static std::optional<EventCursor> parse(std::string_view text);
  friend auto operator<=>(const EventCursor&, const EventCursor&) = default;
};

/// The kinds of event that a stream can be asked for.
std::vector<std::string_view> streamed_kinds();

/// Turns a recording's blocks into server-sent events. docs/reference/api.md lists them.
class EventLog {
 public:
  /// `description` must outlive it. With no `kinds`, it gives all.
  EventLog(const wire::Description& description, EventCursor after, std::set<std::string, std::less<>> kinds)
      : description_(description), after_(after), kinds_(std::move(kinds)) {}

  /// Takes each block in turn.
  void add(const replay::LiveReader::Piece& piece, std::string& out);

 private:
  void add_tick(const replay::TickRecord& record, std::string& out);
  /// Counts the next event, and says whether it is past the cursor.
  bool is_next_new();
  void write(const report::Json& event, std::string& out) const;
  report::Json json_of(const Event& event) const;
  report::Json json_of(const replay::Note& note) const;
  report::Json player_in(std::uint16_t seat) const;

  const wire::Description& description_;
  EventCursor after_;
  std::set<std::string, std::less<>> kinds_;
  EventCursor at_;
  wire::Names names_;
  replay::Players players_;
};

}  // namespace riposte::host
