#pragma once

#include <map>
#include <mutex>

#include "host/options.hpp"
#include "replay/checkpoint.hpp"

namespace riposte::host {

/// The pack that new matches get, and every pack that a match still uses, each compiled once for each tick rate. Any
/// thread may use it.
class PackCache {
 public:
  using Shared = std::shared_ptr<const replay::Content>;

  /// `tick_rate` is the server's usual one.
  PackCache(pack::Pack pack, int tick_rate) : current_(replay::make_content(std::move(pack), tick_rate)) {
    keep(current_);
  }

  Shared current() const;
  Shared current(int tick_rate);
  /// A recording's own.
  Result<Shared> content_of(const replay::Header& header);

  void replace(Shared content);

  /// The files that clients may download, which are those of the current pack.
  std::shared_ptr<const PackFiles> files() const;
  void set_files(PackFiles files);

 private:
  Shared find(std::uint64_t hash, int tick_rate) const;
  Shared keep(Shared content);

  mutable std::mutex mutex_;
  std::map<std::pair<std::uint64_t, int>, std::weak_ptr<const replay::Content>> in_use_;
  Shared current_;
  std::shared_ptr<const PackFiles> files_ = std::make_shared<PackFiles>();
};

}  // namespace riposte::host
