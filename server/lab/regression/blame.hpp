#pragma once

#include <filesystem>

#include "pack/diff/changes.hpp"
#include "replay/compare/divergence.hpp"
#include "replay/content.hpp"
#include "report/json.hpp"

namespace riposte::lab {

/// Of the `changes` from a recording's `own` pack to the `other`, those that the units in `divergence` were using. Each
/// has `use`: `then`, within the second before the first view or event that differs; or `earlier`. If none is either,
/// it gives those that any unit of the match could have used, as `possible`. It plays the recording again, up to there.
report::Json blame(const std::filesystem::path& recording, const replay::Divergence& divergence,
                   const replay::Content& own, const replay::Content& other, const std::vector<pack::Change>& changes);

/// `change`, `cell`, `table`, `row`, `column`, `was`, `now` and `text`.
report::Json change_json(const pack::Change& change);

}  // namespace riposte::lab
