#include "host/runtime/reload.hpp"

#include <spdlog/spdlog.h>

#include "core/hash.hpp"
#include "core/text.hpp"
#include "pack/diff/changes.hpp"

namespace riposte::host {
namespace {

/// Of a reload's problems, its warnings, or its changes.
constexpr std::size_t logged_lines = 20;

template <class Item, class Describe>
void log_some(spdlog::level::level_enum level, const std::vector<Item>& items, Describe describe) {
  for (const Item& item : std::span(items).first(std::min(items.size(), logged_lines)))
    spdlog::log(level, "  {}", printable(describe(item)));
  if (items.size() > logged_lines) spdlog::log(level, "  and {} more", items.size() - logged_lines);
}

std::vector<std::string> lines_of(const pack::Problems& problems) {
  std::vector<std::string> lines;
  lines.reserve(problems.size());
  for (const pack::Problem& problem : problems) lines.push_back(pack::describe(problem));
  return lines;
}

Reloaded refuse(std::vector<std::string> problems) {
  spdlog::warn("the pack was not reloaded, and the last good one stays:");
  log_some(spdlog::level::warn, problems, std::identity{});
  return {std::move(problems)};
}

/// Otherwise the next guest would get the old tables for up to an hour.
void renew_practice(Runner& practice, std::uint64_t hash, OnReload on_reload) {
  practice
      .ask([hash, on_reload](match::Room& room, match::Output& output) {
        const bool is_stale = room.is_open() && room.match()->content().pack.hash() != hash;
        if (is_stale && (room.is_idle() || on_reload == OnReload::start_afresh)) room.restart(output);
        return is_stale;
      })
      .wait();
}

}  // namespace

std::vector<std::string> log_warnings(const ServerContext& context) {
  if (!context.options.find_warnings) return {};
  std::vector<std::string> warnings = lines_of(context.options.find_warnings(context.packs.current()->pack));
  if (!warnings.empty()) spdlog::warn("the pack has warnings:");
  log_some(spdlog::level::warn, warnings, std::identity{});
  return warnings;
}

Reloaded reload_pack(const ServerContext& context, OnReload on_reload) {
  const PackCache::Shared old = context.packs.current();
  auto pack = context.options.read_pack ? context.options.read_pack() : old->pack;
  if (!pack) return refuse(lines_of(pack.error()));
  const PackCache::Shared content = replay::make_content(*std::move(pack), context.options.tick_rate);
  if (const auto fit = new_practice(context.options, content); !fit) return refuse({fit.error().message});
  const std::uint64_t hash = content->pack.hash();
  context.packs.set_files(context.options.find_files(content->pack));
  context.packs.replace(content);
  if (const auto practice = context.registry.find("practice")) renew_practice(*practice, hash, on_reload);
  spdlog::info("reloaded the pack: it is {} {}", hash == old->pack.hash() ? "still" : "now", to_hex(hash));
  log_some(spdlog::level::info, pack::all_changes_between(old->pack, content->pack),
           [](const pack::Change& change) { return pack::describe(change); });
  return {.warnings = log_warnings(context)};
}

}  // namespace riposte::host
