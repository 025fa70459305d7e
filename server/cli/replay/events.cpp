#include "cli/commands.hpp"
#include "replay/reader.hpp"
#include "report/event_lines.hpp"

namespace riposte::cli {

Exit replay_events(const RecordingFile& file) {
  auto reader = replay::Reader::open(file.path());
  if (!reader) return refuse(file.name(), reader.error());
  const wire::Description& description = reader->header().description;
  wire::Names everyone;
  while (const replay::TickRecord* record = reader->next()) {
    if (reader->follows_gap()) {
      const replay::Gap& gap = reader->gaps().back();
      complain(file.name() + ": lacks " + std::to_string(gap.ticks) + " ticks from tick " +
               std::to_string(number(gap.from)) + ": " + printable(gap.cause));
    }
    report::remember_names(everyone, reader->names());
    for (const Event& event : record->events) print(report::event_line(event, description, everyone));
  }
  const std::optional<replay::Ending>& ending = reader->ending();
  if (ending) print(report::end_line(*ending, description, reader->names()));
  const replay::FileState state = reader->state();
  if (state != replay::FileState::closed) complain(file.name() + ": " + reader->state_in_words());
  return state == replay::FileState::damaged ? Exit::bad_input : Exit::success;
}

}  // namespace riposte::cli
