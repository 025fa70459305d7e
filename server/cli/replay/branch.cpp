#include "lab/scenario/branch.hpp"

#include "cli/commands.hpp"
#include "cli/files.hpp"

namespace riposte::cli {

Exit replay_branch(const RecordingFile& file, Tick tick, Tick until, const std::string& out) {
  if (until < tick) return refuse({"--until must not be before --tick"});
  // It may be a branch that someone has since edited.
  if (std::error_code error; !out.empty() && std::filesystem::is_regular_file(out, error))
    return refuse({out + ": is there already, so it is not replaced"});
  auto reader = replay::Reader::open(file.path());
  if (!reader) return refuse(file.name(), reader.error());
  const auto scenario = lab::write_branch(*reader, tick, until);
  if (!scenario) return refuse(file.name(), scenario.error());
  if (out.empty()) std::cout << *scenario;
  if (const Result<> written = write_output(out, *scenario); !written) return refuse(written.error());
  if (const std::optional<Error>& damage = reader->damage())
    return refuse(file.name(), {damage->message + ", so the branch's inputs end there"});
  return Exit::success;
}

}  // namespace riposte::cli
