#include "core/ensure.hpp"
#include "fuzz/targets.hpp"
#include "support/host/raw_socket.hpp"

namespace riposte::test::fuzz {
namespace {

bool read_frames(std::string_view input) {
  const Inputs reads = pieces_of(input);
  std::string whole;
  for (const std::string& bytes : reads) whole += bytes;
  constexpr std::size_t limit = 300;
  const FramesRead read = frames_read(reads, limit);
  ensure(read == frames_read({whole}, limit), "it makes no difference how the bytes come");
  return !read.frames.empty() && read.fault.empty();
}

Inputs frame_seeds() {
  return {client_frame(2, std::string(200, 'x')) + client_frame(8, ""),
          joined({client_frame(2, "a", false), client_frame(9, "?") + client_frame(0, "b")})};
}

}  // namespace

const Target frames{"frames", read_frames, frame_seeds};

}  // namespace riposte::test::fuzz
