#pragma once

#include <cstdint>

// Places in the lists of a compiled pack. Where there is a `none`, the first of the list is a blank with an empty id.

namespace riposte::sim {

enum class StateIndex : std::uint32_t {};
enum class TrackIndex : std::uint32_t {};
enum class CurveIndex : std::uint32_t {};
enum class SlotIndex : std::uint32_t {};
enum class CueIndex : std::uint32_t {};
enum class UnitTypeIndex : std::uint32_t {};
enum class SkillIndex : std::uint32_t { none = 0 };
enum class ResourceIndex : std::uint32_t { none = 0 };
enum class EffectIndex : std::uint32_t { none = 0 };
enum class ProjectileIndex : std::uint32_t { none = 0 };
enum class ItemIndex : std::uint32_t { none = 0 };
enum class AiIndex : std::uint32_t { none = 0 };
enum class FormulaIndex : std::uint32_t { none = 0 };
enum class StatIndex : std::uint32_t { none = 0 };
enum class DamageTypeIndex : std::uint32_t { none = 0 };
enum class VariableIndex : std::uint32_t { none = 0 };
enum class TimerIndex : std::uint32_t { none = 0 };
enum class ZoneIndex : std::uint32_t { none = 0 };
enum class LoadoutIndex : std::uint32_t { none = 0 };
enum class PartIndex : std::uint32_t { none = 0 };
enum class AttachmentIndex : std::uint32_t { none = 0 };
enum class ArenaIndex : std::uint32_t { open_floor = 0 };
enum class ModeIndex : std::uint32_t { none = 0 };

}  // namespace riposte::sim
