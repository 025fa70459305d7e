#include "replay/reader.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "pack/load/levels.hpp"
#include "replay/limits.hpp"
#include "replay/names.hpp"

namespace riposte::replay {
namespace {

Error damage_after(std::optional<Tick> last_good, const std::string& fault) {
  return {last_good ? fmt::format("is damaged: {}; the last good tick is {}", fault, number(*last_good))
                    : fmt::format("is damaged: {}; it has no good tick", fault)};
}

}  // namespace

Result<Reader> Reader::open(const std::filesystem::path& path) {
  Result<Reader> reader = from(BlockReader::open(path));
  if (!reader || reader->header_.level_name.empty() || !reader->header_.level.empty()) return reader;
  std::error_code unknown;
  const std::filesystem::path data_folder = std::filesystem::canonical(path, unknown).parent_path().parent_path();
  if (auto level = pack::levels_in(data_folder)(reader->header_.level_name); level && *level)
    reader->header_.level = **std::move(level);
  return reader;
}
Result<Reader> Reader::open(std::span<std::uint8_t> bytes) { return from(BlockReader::open(bytes)); }

Result<Reader> Reader::from(Result<BlockReader> blocks) {
  if (!blocks) return blocks.error();
  const auto block = blocks->next();
  if (!block) return damage_after({}, block.error().message);
  auto header = block->kind == BlockKind::header ? decode_header(block->bytes) : std::nullopt;
  if (!header || !header->description.is_whole()) return damage_after({}, "its header is malformed");
  return Reader(*std::move(blocks), std::move(*header));
}

const TickRecord* Reader::next() {
  const auto holds = [&](const Result<>& step) {
    if (!step) damage_ = damage_after(last_tick_, step.error().message);
    return !damage_;
  };
  if (damage_) return nullptr;
  while (given_ == ticks_.size()) {
    if (blocks_.at_end() || !holds(read_block())) return nullptr;
  }
  const TickRecord& record = ticks_[given_++];
  return holds(take_in(record)) ? &record : nullptr;
}

Result<> Reader::read_block() {
  const std::uint64_t offset = blocks_.offset();
  const auto block = blocks_.next();
  if (!block) return block.error();
  if (block->kind == BlockKind::ending) return read_ending(*block);
  if (block->kind == BlockKind::notes) return read_notes(*block, offset);
  if (block->kind != BlockKind::gap) return read_ticks(*block, offset);
  gap_cause_ = decode_gap(block->bytes);
  if (!gap_cause_) return Error{fmt::format("the block at byte {} is malformed", offset)};
  return Done{};
}

Result<> Reader::read_notes(const Block& block, std::uint64_t offset) {
  auto notes = decode_notes(block.bytes);
  if (!notes) return Error{fmt::format("the block at byte {} is malformed", offset)};
  for (Note& note : *notes) {
    loose_bytes_ += sizeof note + note.text.size();
    if (loose_bytes_ <= most_loose_note_bytes) loose_notes_.push_back(std::move(note));
  }
  loose_notes_end_ = blocks_.offset();
  return Done{};
}

Result<> Reader::read_ticks(const Block& block, std::uint64_t offset) {
  auto ticks = block.kind == BlockKind::ticks ? decode_ticks(block.bytes) : std::nullopt;
  if (!ticks) return Error{fmt::format("the block at byte {} is malformed", offset)};
  const TickRecord& first = ticks->front();
  const Tick expected = last_tick_ ? *last_tick_ + 1 : Tick{};
  follows_gap_ = std::exchange(has_sought_, false) || gap_cause_.has_value();
  if (follows_gap_ ? first.tick < expected || !first.keyframe : first.tick != expected) {
    return Error{fmt::format("the block at byte {} starts out of turn, at tick {}", offset, number(first.tick))};
  }
  if (gap_cause_) gaps_.push_back({expected, first.tick - expected, *gap_cause_});
  gap_cause_.reset();
  if (first.keyframe) keyframes_.push_back({first.tick, offset});
  ticks_ = std::move(*ticks);
  std::vector<Note>& notes = ticks_.front().notes;
  notes.insert(notes.begin(), loose_notes_.begin(), loose_notes_.end());
  loose_notes_.clear();
  loose_bytes_ = 0;
  given_ = 0;
  return Done{};
}

Result<> Reader::read_ending(const Block& block) {
  auto ending = decode_ending(block.bytes);
  const auto has_state = [&](const FinalUnit& unit) { return unit.state < header_.description.states.size(); };
  if (!ending || ending->tick != last_tick_ || !std::ranges::all_of(ending->units, has_state) ||
      !header_.description.covers(ending->scoreboard)) {
    return Error{"its ending does not fit its ticks"};
  }
  ending_ = std::move(ending);
  if (blocks_.at_end()) return Done{};  // A recording is readable without its index.

  const std::uint64_t offset = blocks_.offset();
  const auto index = blocks_.next();
  if (!index) return index.error();
  if (index->kind != BlockKind::index || decode_index(index->bytes) != keyframes_ || !blocks_.take_trailer(offset)) {
    return Error{"its closing index is wrong, cut short, or not the end of the file"};
  }
  return Done{};
}

Result<> Reader::take_in(const TickRecord& record) {
  const wire::Description& description = header_.description;
  if (!std::ranges::all_of(record.events, [&](const Event& event) { return description.covers(event); })) {
    return Error{"an event names something that the pack does not have"};
  }
  if (record.view) {
    const Keyframe* keyframe = record.keyframe ? &*record.keyframe : nullptr;
    const bool is_ready =
        keyframe == nullptr || views_.restart(keyframe->fields.empty() ? header_.fields : keyframe->fields);
    if (!is_ready || !views_.take(record.tick, *record.view) || !description.covers(view()))
      return Error{"a view is malformed"};
  }
  if (record.keyframe) {
    if (follows_gap()) names_ = record.keyframe->names;
    if (record.keyframe->rules_version != 0) rules_version_ = record.keyframe->rules_version;
  }
  track_names(names_, record.commands, record.events, description);
  last_tick_ = record.tick;
  is_suspended_ = is_suspension(record);
  return Done{};
}

bool Reader::is_suspension(const TickRecord& record) const {
  if (std::ranges::count(record.notes, NoteKind::suspended, &Note::kind) > 0) return true;
  // Release 1.0.0 wrote no such note, and only a keyframe out of turn shows where it suspended a match.
  constexpr std::uint32_t rules_of_1_0_0 = 4;
  return rules_version_ <= rules_of_1_0_0 && header_.hosting && record.keyframe && record.notes.empty() &&
         !follows_gap() && (record.tick - Tick{}) % (std::int64_t{keyframe_seconds} * header_.tick_rate) != 0;
}

FileState Reader::state() const {
  if (damage_) return FileState::damaged;
  if (ending_) return FileState::closed;
  if (!last_tick_) return FileState::cut_off;
  if (blocks_.has_writer()) return FileState::running;
  return is_suspended_ ? FileState::suspended : FileState::cut_off;
}

std::string Reader::state_in_words() const {
  if (damage_) return damage_->message;
  if (ending_) return "";
  if (!last_tick_) return "is cut off before its first tick";
  if (state() == FileState::running) return "has no ending yet: its match is still on";
  if (state() == FileState::suspended) return "has no ending yet: its match is suspended";
  return fmt::format("is cut off after tick {}: it has no ending{}", number(*last_tick_),
                     header_.hosting ? ", and its match is neither running nor suspended. Its server was killed and "
                                       "has yet to resume it, or this is only a part of the file"
                                     : "");
}

}  // namespace riposte::replay
