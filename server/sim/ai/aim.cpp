#include "sim/abilities/targeting.hpp"
#include "sim/ai/controller.hpp"
#include "sim/combat/senses.hpp"

namespace riposte::sim {

/// The skill that it is about to begin by a press, or else one that it is in the middle of.
SkillIndex AiController::skill_at_hand() const {
  if (const Transition* row = row_for(input_.pressed | input_.held); row != nullptr && row->target) {
    if (const SlottedSkill* slotted = skill_in(unit_, ctx_.definitions.states[*row->target].slot))
      return slotted->skill;
  }
  return attack_ == nullptr ? SkillIndex::none : attack_->use.skill;
}

/// It allows for gravity, but not for its target's movement.
void AiController::take_aim() {
  const Skill& skill = ctx_.definitions.skills[skill_at_hand()];
  Vec3 direction;
  if (skill.targeting == Targeting::ground) {
    direction = target_->position - eyes_of(ctx_, unit_);
  } else if (skill.targeting == Targeting::aim && !skill.shots.empty()) {
    const Shot& shot = skill.shots.front();
    direction = direction_to_hit(ctx_, ctx_.definitions.projectiles[shot.projectile],
                                 muzzle_of(ctx_, unit_, shot, input_.aim_yaw), chest_of(ctx_, *target_));
  }
  if (flat(direction) == Vec3{}) return;
  input_.aim_yaw = heading(direction);
  input_.aim_pitch = pitch_of(direction);
}

}  // namespace riposte::sim
