#pragma once

#include <string>
#include <vector>

namespace riposte::import {

/// Notices when a pack's files have been saved. It looks rather than listens, because a folder that is mounted into a
/// container, or from another machine, may give no notice of changes.
class SaveWatch {
 public:
  /// Files or folders. They count as read from now on.
  explicit SaveWatch(std::vector<std::string> paths);

  /// True once for each change, when it has stood still since the poll before: a save takes several steps.
  bool poll();

 private:
  std::string look() const;

  std::vector<std::string> paths_;
  std::string last_seen_;
  std::string last_told_;
};

}  // namespace riposte::import
