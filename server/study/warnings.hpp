#pragma once

#include "pack/load/findings.hpp"
#include "pack/pack.hpp"

namespace riposte::study {

/// What a pack allows, but its designer is unlikely to have meant. docs/reference/content/packs.md lists the kinds.
pack::Problems warnings_of(const pack::Pack& pack);

/// Those of them that are about a file or a sheet with no rows.
pack::Problems lost_rows_of(const pack::Pack& pack);

/// Rows that nothing refers to, and slots that no state has.
void warn_of_unused(const pack::Pack& pack, pack::Findings& findings);

/// Attachments that can never be granted, and hurtboxes that never apply or leave nothing to hit.
void warn_of_bodies(const pack::Pack& pack, pack::Findings& findings);

}  // namespace riposte::study
