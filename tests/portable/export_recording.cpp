#include <iostream>

#include "portable/exported_recording.hpp"
#include "replay/checkpoint.hpp"
#include "replay/playback/what_if_player.hpp"
#include "sim/defs/packed_definitions.hpp"
#include "sim/state/keyframe.hpp"

/// Writes a recording to standard output, with the hashes and events that it holds. It simulates nothing.
int main(int argc, char** argv) {
  using namespace riposte;
  const std::vector<std::string> words(argv + 1, argv + argc);
  const bool plants_fault = words.size() == 2 && words[1] == "--plant-fault";
  if (words.size() != 1 && !plants_fault) {
    std::cerr << "Usage: riposte_export_recording FILE [--plant-fault]\n";
    return 2;
  }
  auto reader = replay::Reader::open(words[0]);
  const auto content = reader ? replay::content_of(reader->header()) : reader.error();
  const auto world = content ? replay::empty_world(reader->header(), (*content)->definitions) : content.error();
  if (!world) {
    std::cerr << words[0] << ": " << world.error().message << '\n';
    return 1;
  }
  sim::Definitions definitions = (*content)->definitions;
  // The least change to gravity that there can be.
  if (plants_fault) ++definitions.gravity.raw;

  test::ExportedRecording exported{sim::pack_definitions_with_secrets(definitions), sim::save(*world)};
  while (const replay::TickRecord* record = reader->next()) {
    exported.ticks.push_back({record->commands, record->hash});
    put_value(exported.ticks.back().events, record->events);
  }
  if (reader->state() != replay::FileState::closed) {
    std::cerr << words[0] << ": the recording is not whole\n";
    return 1;
  }
  Bytes bytes;
  put_value(bytes, exported);
  return std::cout << std::string(bytes.begin(), bytes.end()) << std::flush ? 0 : 1;
}
