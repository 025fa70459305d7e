#include "fuzz/targets.hpp"

#include <ostream>

#include "import/folder.hpp"
#include "support/paths.hpp"
#include "support/tables.hpp"

namespace riposte::test::fuzz {
namespace {

constexpr std::string_view mark = "\xFE|\xFD";

}  // namespace

std::ostream& operator<<(std::ostream& out, const Target& target) { return out << target.name; }

std::vector<Target> all_targets() {
  return {client_messages, server_messages, frames, packets,   recordings, saves,   csv, xlsx,
          packs,           formulas,        levels, scenarios, admin,      journals};
}

Inputs pieces_of(std::string_view input) {
  Inputs pieces;
  for (std::size_t end = 0; (end = input.find(mark)) != std::string_view::npos; input.remove_prefix(end + mark.size()))
    pieces.emplace_back(input.substr(0, end));
  pieces.emplace_back(input);
  return pieces;
}

std::string joined(const Inputs& pieces) {
  std::string input;
  for (const std::string& piece : pieces) input.append(&piece == pieces.data() ? "" : mark).append(piece);
  return input;
}

pack::Pack corners_pack() { return checked(import::read_folder(source_path("tests/golden/corners"))); }

std::uint8_t take_byte(std::string& piece) {
  if (piece.empty()) return 0;
  const auto first = static_cast<std::uint8_t>(piece.front());
  piece.erase(0, 1);
  return first;
}

}  // namespace riposte::test::fuzz
