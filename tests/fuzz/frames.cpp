#include "net/frames.hpp"

#include "core/ensure.hpp"
#include "fuzz/targets.hpp"
#include "support/host/raw_socket.hpp"

namespace riposte::test::fuzz {
namespace {

/// Each frame's opcode and payload, and then any fault.
Inputs frames_of(const Inputs& reads) {
  constexpr std::size_t limit = 300;
  net::FrameReader reader(limit);
  Inputs read;
  for (const std::string& bytes : reads) {
    reader.add(bytes_of(bytes));
    while (const auto frame = reader.next()) {
      ensure(frame->payload.size() <= limit, "no message is over the limit");
      read.push_back(static_cast<char>(frame->opcode) + text_of(frame->payload));
    }
  }
  read.push_back(reader.fault());
  return read;
}

bool read_frames(std::string_view input) {
  const Inputs reads = pieces_of(input);
  std::string whole;
  for (const std::string& bytes : reads) whole += bytes;
  const Inputs read = frames_of(reads);
  ensure(read == frames_of({whole}), "it makes no difference how the bytes come");
  return read.size() > 1 && read.back().empty();
}

Inputs frame_seeds() {
  return {client_frame(2, std::string(200, 'x')) + client_frame(8, ""),
          joined({client_frame(2, "a", false), client_frame(9, "?") + client_frame(0, "b")})};
}

}  // namespace

const Target frames{"frames", read_frames, frame_seeds};

}  // namespace riposte::test::fuzz
