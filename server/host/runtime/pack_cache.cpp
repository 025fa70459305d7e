#include "host/runtime/pack_cache.hpp"

namespace riposte::host {

PackCache::Shared PackCache::current() const {
  const std::scoped_lock lock(mutex_);
  return current_;
}

PackCache::Shared PackCache::current(int tick_rate) {
  const Shared usual = current();
  const Shared known = find(usual->pack.hash(), tick_rate);
  return known && known->pack.has_all_levels() && std::ranges::equal(known->pack.canonical(), usual->pack.canonical())
             ? known
             : keep(replay::make_content(usual->pack, tick_rate));
}

Result<PackCache::Shared> PackCache::content_of(const replay::Header& header) {
  Shared known = find(header.description.pack_hash, header.tick_rate);
  if (known && std::ranges::equal(known->pack.canonical(), header.pack) &&
      (known->pack.has_all_levels() || known->pack.levels().contains(header.level_name)))
    return known;
  auto made = replay::content_of(header);
  if (made) keep(*made);
  return made;
}

void PackCache::replace(Shared content) {
  keep(content);
  const std::scoped_lock lock(mutex_);
  current_ = std::move(content);
}

PackCache::Shared PackCache::find(std::uint64_t hash, int tick_rate) const {
  const std::scoped_lock lock(mutex_);
  const auto found = in_use_.find({hash, tick_rate});
  return found == in_use_.end() ? nullptr : found->second.lock();
}

PackCache::Shared PackCache::keep(Shared content) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(in_use_, [](const auto& entry) { return entry.second.expired(); });
  in_use_[{content->pack.hash(), content->definitions.tick_rate}] = content;
  return content;
}

std::shared_ptr<const PackFiles> PackCache::files() const {
  const std::scoped_lock lock(mutex_);
  return files_;
}

void PackCache::set_files(PackFiles files) {
  const std::scoped_lock lock(mutex_);
  files_ = std::make_shared<PackFiles>(std::move(files));
}

}  // namespace riposte::host
