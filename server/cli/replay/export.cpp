#include "replay/export.hpp"

#include <algorithm>
#include <fstream>

#include "cli/commands.hpp"
#include "io/drafts.hpp"
#include "replay/reader.hpp"

namespace riposte::cli {

Exit replay_export(const RecordingFile& file, const std::string& out) {
  if (std::error_code absent; std::filesystem::exists(out, absent))
    return refuse({out + ": is there already, so it is not replaced"});
  if (const auto reader = replay::Reader::open(file.path()); !reader) return refuse(file.name(), reader.error());
  const Result<replay::Export> whole = replay::export_recording(file.path());
  if (!whole) return refuse(file.name(), whole.error());

  io::Drafts drafts;
  const auto draft = drafts.add(out, std::string(whole->head.begin(), whole->head.end()));
  if (!draft) return refuse(draft.error());
  std::ifstream original(file.path(), std::ios::binary);
  std::ofstream copy(*draft, std::ios::binary | std::ios::app);
  original.seekg(static_cast<std::streamoff>(whole->from));
  std::string chunk(std::size_t{1} << 16, '\0');
  for (std::uint64_t left = whole->to - whole->from; left > 0; left -= chunk.size()) {
    chunk.resize(std::min<std::uint64_t>(chunk.size(), left));
    if (!original.read(chunk.data(), std::ssize(chunk))) return refuse(file.name(), {"cannot be read to its end"});
    copy << chunk;
  }
  if (!(copy << std::string(whole->tail.begin(), whole->tail.end())).flush())
    return refuse({out + ": cannot be written"});
  if (const Result<> written = drafts.commit_without_copies(); !written) return refuse(written.error());
  return Exit::success;
}

}  // namespace riposte::cli
