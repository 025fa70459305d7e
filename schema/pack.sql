-- A pack's schema, as `riposte content tables --sql` prints it. A test holds it equal to the result of migrations/pack.
-- docs/reference/tables.md says what each column means.
--
-- Numbers are read as decimals with four places. A table may also have TEXT columns named client_...
-- Foreign keys are deferred, since movesets and states refer to each other. Where a cell is either a row's id or a
-- reserved word, a generated column carries its foreign key. Tracks, curves, routes, slots, tags and buttons have no
-- row of their own to refer to, so those are checked when the pack is read, as are the keys and values of settings.

PRAGMA application_id = 0x5249504B;

CREATE TABLE settings (
  key TEXT NOT NULL PRIMARY KEY,
  value TEXT NOT NULL
) STRICT;

CREATE TABLE attributes (
  id TEXT NOT NULL PRIMARY KEY CHECK (id NOT IN ('', '*', 'loop', 'stay')),
  hp INTEGER NOT NULL CHECK (hp BETWEEN 1 AND 1000000000),
  phy_atk REAL NOT NULL DEFAULT 0 CHECK (phy_atk BETWEEN 0 AND 1000000000),
  phy_def REAL NOT NULL DEFAULT 0 CHECK (phy_def BETWEEN -1000000000 AND 1000000000),
  magic_atk REAL NOT NULL DEFAULT 0 CHECK (magic_atk BETWEEN 0 AND 1000000000),
  magic_def REAL NOT NULL DEFAULT 0 CHECK (magic_def BETWEEN -1000000000 AND 1000000000),
  crit_rate REAL NOT NULL DEFAULT 0 CHECK (crit_rate BETWEEN 0 AND 100),
  crit_multiplier REAL NOT NULL DEFAULT 1.5 CHECK (crit_multiplier BETWEEN 0 AND 1000),
  skill_speed REAL NOT NULL DEFAULT 1 CHECK (skill_speed BETWEEN 0.0001 AND 1000),
  move_speed REAL NOT NULL DEFAULT 5 CHECK (move_speed BETWEEN 0 AND 1000),
  attack_speed REAL NOT NULL DEFAULT 1 CHECK (attack_speed BETWEEN 0.0001 AND 1000),
  cast_speed REAL NOT NULL DEFAULT 1 CHECK (cast_speed BETWEEN 0.0001 AND 1000),
  acceleration REAL CHECK (acceleration BETWEEN 0 AND 10000),
  air_acceleration REAL CHECK (air_acceleration BETWEEN 0 AND 10000),
  air_jumps INTEGER NOT NULL DEFAULT 0 CHECK (air_jumps BETWEEN 0 AND 100),
  poise INTEGER NOT NULL DEFAULT 0 CHECK (poise BETWEEN 0 AND 1000000000),
  poise_recovery REAL NOT NULL DEFAULT 3 CHECK (poise_recovery BETWEEN 0.0001 AND 3600),
  guard_points INTEGER NOT NULL DEFAULT 0 CHECK (guard_points BETWEEN 0 AND 1000000000),
  guard_recovery REAL NOT NULL DEFAULT 3 CHECK (guard_recovery BETWEEN 0.0001 AND 3600),
  mass REAL NOT NULL DEFAULT 1 CHECK (mass BETWEEN 0.0001 AND 1000000)
) STRICT;

CREATE TABLE growth (
  attributes TEXT NOT NULL REFERENCES attributes DEFERRABLE INITIALLY DEFERRED,
  attribute TEXT NOT NULL CHECK (attribute IN ('hp', 'phy_atk', 'phy_def', 'magic_atk', 'magic_def', 'crit_rate', 'crit_multiplier', 'skill_speed', 'move_speed', 'attack_speed', 'cast_speed', 'air_jumps', 'poise', 'guard_points', 'mass')),
  per_level REAL NOT NULL CHECK (per_level BETWEEN -1000000000 AND 1000000000),
  PRIMARY KEY (attributes, attribute)
) STRICT;

CREATE TABLE units (
  id TEXT NOT NULL PRIMARY KEY CHECK (id NOT IN ('', '*', 'loop', 'stay')),
  name TEXT,
  attributes TEXT NOT NULL REFERENCES attributes DEFERRABLE INITIALLY DEFERRED,
  moveset TEXT NOT NULL REFERENCES movesets DEFERRABLE INITIALLY DEFERRED,
  radius REAL NOT NULL DEFAULT 0.4 CHECK (radius BETWEEN 0.0001 AND 50),
  height REAL NOT NULL DEFAULT 1.8 CHECK (height BETWEEN 0.0001 AND 100),
  kind TEXT NOT NULL DEFAULT 'hero' CHECK (kind IN ('hero', 'minion', 'elite', 'boss')),
  ai TEXT NOT NULL DEFAULT 'simple',
  ai_ref TEXT AS (nullif(ai, 'simple')) REFERENCES ai DEFERRABLE INITIALLY DEFERRED,
  step_height REAL NOT NULL DEFAULT 0.35 CHECK (step_height BETWEEN 0 AND 100),
  mantle_height REAL NOT NULL DEFAULT 2 CHECK (mantle_height BETWEEN 0 AND 100),
  layer_1 TEXT REFERENCES movesets DEFERRABLE INITIALLY DEFERRED,
  layer_2 TEXT REFERENCES movesets DEFERRABLE INITIALLY DEFERRED,
  tags TEXT,
  passive TEXT REFERENCES effects DEFERRABLE INITIALLY DEFERRED,
  inventory INTEGER NOT NULL DEFAULT 8 CHECK (inventory BETWEEN 0 AND 32),
  CHECK (height >= 2 * radius)
) STRICT;

CREATE TABLE unit_skills (
  unit TEXT NOT NULL REFERENCES units DEFERRABLE INITIALLY DEFERRED,
  slot TEXT NOT NULL,
  skill TEXT NOT NULL REFERENCES skills DEFERRABLE INITIALLY DEFERRED,
  level INTEGER CHECK (level BETWEEN 1 AND 1000),
  PRIMARY KEY (unit, slot)
) STRICT;

CREATE TABLE resources (
  id TEXT NOT NULL PRIMARY KEY CHECK (id NOT IN ('', '*', 'loop', 'stay')),
  max REAL NOT NULL DEFAULT 100 CHECK (max BETWEEN 0 AND 1000000000),
  start REAL NOT NULL DEFAULT 100 CHECK (start BETWEEN 0 AND 100),
  regen REAL NOT NULL DEFAULT 0 CHECK (regen BETWEEN -1000000000 AND 1000000000),
  regen_delay REAL NOT NULL DEFAULT 0 CHECK (regen_delay BETWEEN 0 AND 3600)
) STRICT;

CREATE TABLE unit_resources (
  unit TEXT NOT NULL REFERENCES units DEFERRABLE INITIALLY DEFERRED,
  resource TEXT NOT NULL REFERENCES resources DEFERRABLE INITIALLY DEFERRED,
  max REAL CHECK (max BETWEEN 0 AND 1000000000),
  regen REAL CHECK (regen BETWEEN -1000000000 AND 1000000000),
  PRIMARY KEY (unit, resource)
) STRICT;

CREATE TABLE movesets (
  id TEXT NOT NULL PRIMARY KEY CHECK (id NOT IN ('', '*', 'loop', 'stay')),
  initial TEXT NOT NULL,
  lock_button TEXT,
  next_button TEXT,
  previous_button TEXT,
  lock_range REAL NOT NULL DEFAULT 15 CHECK (lock_range BETWEEN 0 AND 1000),
  FOREIGN KEY (id, initial) REFERENCES states DEFERRABLE INITIALLY DEFERRED
) STRICT;

CREATE TABLE states (
  moveset TEXT NOT NULL REFERENCES movesets DEFERRABLE INITIALLY DEFERRED,
  id TEXT NOT NULL CHECK (id NOT IN ('', '*', 'loop', 'stay')),
  duration REAL NOT NULL CHECK (duration BETWEEN 0.0001 AND 3600),
  on_end TEXT NOT NULL DEFAULT 'loop',
  on_end_ref TEXT AS (nullif(nullif(on_end, 'loop'), 'stay')),
  slot TEXT,
  groups TEXT,
  move REAL NOT NULL DEFAULT 0 CHECK (move BETWEEN 0 AND 100),
  turn REAL NOT NULL DEFAULT 0 CHECK (turn BETWEEN 0 AND 1000000),
  animation TEXT,
  speed TEXT NOT NULL DEFAULT 'auto' CHECK (speed IN ('auto', 'none', 'skill_speed', 'attack_speed', 'cast_speed', 'move_speed')),
  repeat_from REAL NOT NULL DEFAULT 0 CHECK (repeat_from BETWEEN 0 AND 1),
  repeat_to REAL NOT NULL DEFAULT 1 CHECK (repeat_to BETWEEN repeat_from AND 1),
  repeats INTEGER NOT NULL DEFAULT 0 CHECK (repeats BETWEEN 0 AND 10000),
  facing TEXT NOT NULL DEFAULT 'move' CHECK (facing IN ('move', 'aim', 'lock')),
  jump REAL NOT NULL DEFAULT 0 CHECK (jump BETWEEN 0 AND 1000),
  height REAL NOT NULL DEFAULT 1 CHECK (height BETWEEN 0.01 AND 1),
  combo TEXT NOT NULL DEFAULT 'keep' CHECK (combo IN ('keep', 'add', 'reset')),
  ai_allows TEXT NOT NULL DEFAULT 'attack circle dodge guard trade',
  tags TEXT,
  move_scale REAL NOT NULL DEFAULT 1 CHECK (move_scale BETWEEN 0 AND 100),
  charging INTEGER NOT NULL DEFAULT 0 CHECK (charging BETWEEN 0 AND 1),
  PRIMARY KEY (moveset, id),
  FOREIGN KEY (moveset, on_end_ref) REFERENCES states DEFERRABLE INITIALLY DEFERRED
) STRICT;

CREATE TABLE transitions (
  moveset TEXT NOT NULL REFERENCES movesets DEFERRABLE INITIALLY DEFERRED,
  state TEXT NOT NULL,
  state_ref TEXT AS (CASE WHEN state <> '*' AND substr(state, 1, 1) <> '@' THEN state END),
  trigger TEXT NOT NULL,
  opens REAL NOT NULL DEFAULT 0 CHECK (opens BETWEEN 0 AND 1),
  closes REAL NOT NULL DEFAULT 1 CHECK (closes BETWEEN opens AND 1),
  target TEXT NOT NULL,
  target_ref TEXT AS (nullif(target, 'stay')),
  priority INTEGER NOT NULL DEFAULT 0 CHECK (priority BETWEEN -1000000000 AND 1000000000),
  step INTEGER CHECK (step BETWEEN 0 AND 1000),
  standing TEXT NOT NULL DEFAULT 'any' CHECK (standing IN ('any', 'ground', 'air')),
  holding TEXT,
  min_move REAL NOT NULL DEFAULT 0 CHECK (min_move BETWEEN 0 AND 1),
  below_move REAL CHECK (below_move BETWEEN min_move AND 1),
  requires TEXT,
  forbids TEXT,
  FOREIGN KEY (moveset, state_ref) REFERENCES states DEFERRABLE INITIALLY DEFERRED,
  FOREIGN KEY (moveset, target_ref) REFERENCES states DEFERRABLE INITIALLY DEFERRED
) STRICT;

CREATE TABLE sequences (
  id TEXT NOT NULL PRIMARY KEY CHECK (id NOT IN ('', '*', 'loop', 'stay')),
  steps TEXT NOT NULL,
  within REAL NOT NULL DEFAULT 0.3 CHECK (within BETWEEN 0.0001 AND 60)
) STRICT;

CREATE TABLE windows (
  moveset TEXT NOT NULL,
  state TEXT NOT NULL,
  kind TEXT NOT NULL CHECK (kind IN ('guard', 'invulnerable', 'ghost', 'parry', 'track', 'steer', 'mantle')),
  opens REAL NOT NULL DEFAULT 0 CHECK (opens BETWEEN 0 AND 1),
  closes REAL NOT NULL DEFAULT 1 CHECK (closes BETWEEN opens AND 1),
  arc REAL NOT NULL DEFAULT 180 CHECK (arc BETWEEN 0 AND 360),
  turn REAL NOT NULL DEFAULT 720 CHECK (turn BETWEEN 0 AND 1000000),
  FOREIGN KEY (moveset, state) REFERENCES states DEFERRABLE INITIALLY DEFERRED
) STRICT;

CREATE TABLE hitboxes (
  moveset TEXT NOT NULL,
  state TEXT NOT NULL,
  opens REAL NOT NULL DEFAULT 0 CHECK (opens BETWEEN 0 AND 1),
  closes REAL NOT NULL DEFAULT 1 CHECK (closes BETWEEN opens AND 1),
  track TEXT NOT NULL,
  radius REAL NOT NULL DEFAULT 0.05 CHECK (radius BETWEEN 0 AND 100),
  strike INTEGER NOT NULL DEFAULT 1 CHECK (strike BETWEEN 0 AND 1000000000),
  damage_scale REAL NOT NULL DEFAULT 1 CHECK (damage_scale BETWEEN 0 AND 1000),
  hit_stop REAL NOT NULL DEFAULT 0 CHECK (hit_stop BETWEEN 0 AND 60),
  launch REAL NOT NULL DEFAULT 0 CHECK (launch BETWEEN 0 AND 1000),
  shape TEXT NOT NULL DEFAULT 'blade' CHECK (shape IN ('blade', 'sphere', 'box')),
  width REAL NOT NULL DEFAULT 0.5 CHECK (width BETWEEN 0 AND 100),
  height REAL NOT NULL DEFAULT 0.5 CHECK (height BETWEEN 0 AND 100),
  interval REAL NOT NULL DEFAULT 0 CHECK (interval BETWEEN 0 AND 60),
  effect TEXT,
  guard_stop REAL CHECK (guard_stop BETWEEN 0 AND 60),
  ease REAL NOT NULL DEFAULT 0 CHECK (ease BETWEEN 0 AND 60),
  whole_match INTEGER NOT NULL DEFAULT 0 CHECK (whole_match BETWEEN 0 AND 1),
  knockdown INTEGER NOT NULL DEFAULT 0 CHECK (knockdown BETWEEN 0 AND 1),
  turns_victim INTEGER NOT NULL DEFAULT 0 CHECK (turns_victim BETWEEN 0 AND 1),
  unblockable INTEGER NOT NULL DEFAULT 0 CHECK (unblockable BETWEEN 0 AND 1),
  chip REAL NOT NULL DEFAULT 0 CHECK (chip BETWEEN 0 AND 1),
  poise_damage INTEGER CHECK (poise_damage BETWEEN 0 AND 1000000000),
  guard_damage INTEGER CHECK (guard_damage BETWEEN 0 AND 1000000000),
  knockback REAL NOT NULL DEFAULT 0 CHECK (knockback BETWEEN 0 AND 1000),
  guard_knockback REAL NOT NULL DEFAULT 0 CHECK (guard_knockback BETWEEN 0 AND 1000),
  knockback_time REAL NOT NULL DEFAULT 0.2 CHECK (knockback_time BETWEEN 0.0001 AND 60),
  FOREIGN KEY (moveset, state) REFERENCES states DEFERRABLE INITIALLY DEFERRED
) STRICT;

CREATE TABLE track_keys (
  track TEXT NOT NULL CHECK (track NOT IN ('', '*', 'loop', 'stay')),
  time REAL NOT NULL CHECK (time BETWEEN 0 AND 1),
  base_x REAL NOT NULL CHECK (base_x BETWEEN -100 AND 100),
  base_y REAL NOT NULL CHECK (base_y BETWEEN -100 AND 100),
  base_z REAL NOT NULL CHECK (base_z BETWEEN -100 AND 100),
  tip_x REAL NOT NULL CHECK (tip_x BETWEEN -100 AND 100),
  tip_y REAL NOT NULL CHECK (tip_y BETWEEN -100 AND 100),
  tip_z REAL NOT NULL CHECK (tip_z BETWEEN -100 AND 100),
  PRIMARY KEY (track, time)
) STRICT;

CREATE TABLE hit_stops (
  moveset TEXT NOT NULL,
  state TEXT NOT NULL,
  time REAL NOT NULL CHECK (time BETWEEN 0 AND 1),
  duration REAL NOT NULL CHECK (duration BETWEEN 0.0001 AND 60),
  ease REAL NOT NULL DEFAULT 0 CHECK (ease BETWEEN 0 AND 60),
  whole_match INTEGER NOT NULL DEFAULT 0 CHECK (whole_match BETWEEN 0 AND 1),
  FOREIGN KEY (moveset, state) REFERENCES states DEFERRABLE INITIALLY DEFERRED
) STRICT;

CREATE TABLE motions (
  moveset TEXT NOT NULL,
  state TEXT NOT NULL,
  opens REAL NOT NULL DEFAULT 0 CHECK (opens BETWEEN 0 AND 1),
  closes REAL NOT NULL DEFAULT 1 CHECK (closes BETWEEN opens AND 1),
  x REAL NOT NULL DEFAULT 0 CHECK (x BETWEEN -4000 AND 4000),
  y REAL NOT NULL DEFAULT 0 CHECK (y BETWEEN -4000 AND 4000),
  z REAL NOT NULL DEFAULT 0 CHECK (z BETWEEN -4000 AND 4000),
  curve TEXT,
  no_gravity INTEGER NOT NULL DEFAULT 0 CHECK (no_gravity BETWEEN 0 AND 1),
  stop_distance REAL CHECK (stop_distance BETWEEN 0 AND 100),
  FOREIGN KEY (moveset, state) REFERENCES states DEFERRABLE INITIALLY DEFERRED
) STRICT;

CREATE TABLE curve_keys (
  curve TEXT NOT NULL CHECK (curve NOT IN ('', '*', 'loop', 'stay')),
  time REAL NOT NULL CHECK (time BETWEEN 0 AND 1),
  value REAL NOT NULL CHECK (value BETWEEN -10 AND 10),
  PRIMARY KEY (curve, time)
) STRICT;

CREATE TABLE cues (
  moveset TEXT NOT NULL,
  state TEXT NOT NULL,
  time REAL NOT NULL CHECK (time BETWEEN 0 AND 1),
  name TEXT NOT NULL,
  always INTEGER NOT NULL DEFAULT 0 CHECK (always BETWEEN 0 AND 1),
  first_pass INTEGER NOT NULL DEFAULT 0 CHECK (first_pass BETWEEN 0 AND 1),
  switch TEXT NOT NULL DEFAULT 'none' CHECK (switch IN ('none', 'on', 'off')),
  FOREIGN KEY (moveset, state) REFERENCES states DEFERRABLE INITIALLY DEFERRED
) STRICT;

CREATE TABLE acts (
  moveset TEXT NOT NULL,
  state TEXT NOT NULL,
  opens REAL NOT NULL DEFAULT 0 CHECK (opens BETWEEN 0 AND 1),
  closes REAL NOT NULL DEFAULT 1 CHECK (closes BETWEEN opens AND 1),
  act TEXT NOT NULL DEFAULT 'release' CHECK (act IN ('release', 'reload', 'next_weapon', 'previous_weapon', 'equip', 'unequip', 'drop', 'pick_up', 'use')),
  count INTEGER NOT NULL DEFAULT 1 CHECK (count BETWEEN 1 AND 100),
  item TEXT REFERENCES items DEFERRABLE INITIALLY DEFERRED,
  FOREIGN KEY (moveset, state) REFERENCES states DEFERRABLE INITIALLY DEFERRED
) STRICT;

CREATE TABLE skills (
  id TEXT NOT NULL PRIMARY KEY CHECK (id NOT IN ('', '*', 'loop', 'stay')),
  cooldown REAL NOT NULL DEFAULT 0 CHECK (cooldown BETWEEN 0 AND 86400),
  phy_damage REAL NOT NULL DEFAULT 0 CHECK (phy_damage BETWEEN -1000000000 AND 1000000000),
  magic_damage REAL NOT NULL DEFAULT 0 CHECK (magic_damage BETWEEN 0 AND 1000000000),
  atk_scale REAL NOT NULL DEFAULT 1 CHECK (atk_scale BETWEEN 0 AND 1000),
  hit_max INTEGER CHECK (hit_max BETWEEN 1 AND 1000000000),
  range REAL CHECK (range BETWEEN 0 AND 1000),
  charges INTEGER NOT NULL DEFAULT 1 CHECK (charges BETWEEN 1 AND 100),
  cooldown_group TEXT,
  group_cooldown REAL CHECK (group_cooldown BETWEEN 0 AND 86400),
  paid_at TEXT NOT NULL DEFAULT 'begin' CHECK (paid_at IN ('begin', 'release')),
  standing TEXT NOT NULL DEFAULT 'any' CHECK (standing IN ('any', 'ground', 'air')),
  requires TEXT,
  forbids TEXT,
  ignores_silence INTEGER NOT NULL DEFAULT 0 CHECK (ignores_silence BETWEEN 0 AND 1),
  weapon TEXT REFERENCES items DEFERRABLE INITIALLY DEFERRED,
  ammo INTEGER NOT NULL DEFAULT 0 CHECK (ammo BETWEEN 0 AND 1000000000),
  targeting TEXT NOT NULL DEFAULT 'forward' CHECK (targeting IN ('forward', 'self', 'aim', 'ground', 'selected', 'nearest')),
  targets TEXT NOT NULL DEFAULT 'enemies' CHECK (targets IN ('enemies', 'allies', 'all')),
  target_range REAL NOT NULL DEFAULT 30 CHECK (target_range BETWEEN 0 AND 1000),
  needs_target INTEGER NOT NULL DEFAULT 0 CHECK (needs_target BETWEEN 0 AND 1),
  charge_time REAL NOT NULL DEFAULT 0 CHECK (charge_time BETWEEN 0 AND 3600),
  charge_power REAL NOT NULL DEFAULT 2 CHECK (charge_power BETWEEN 0 AND 1000),
  lag_compensation TEXT NOT NULL DEFAULT 'hitscan' CHECK (lag_compensation IN ('hitscan', 'on', 'off'))
) STRICT;

CREATE TABLE skill_levels (
  skill TEXT NOT NULL REFERENCES skills DEFERRABLE INITIALLY DEFERRED,
  level INTEGER NOT NULL CHECK (level BETWEEN 1 AND 1000),
  cooldown REAL CHECK (cooldown BETWEEN 0 AND 86400),
  phy_damage REAL CHECK (phy_damage BETWEEN -1000000000 AND 1000000000),
  magic_damage REAL CHECK (magic_damage BETWEEN 0 AND 1000000000),
  atk_scale REAL CHECK (atk_scale BETWEEN 0 AND 1000),
  power REAL CHECK (power BETWEEN 0 AND 1000),
  cost_scale REAL CHECK (cost_scale BETWEEN 0 AND 1000),
  PRIMARY KEY (skill, level)
) STRICT;

CREATE TABLE skill_costs (
  skill TEXT NOT NULL REFERENCES skills DEFERRABLE INITIALLY DEFERRED,
  resource TEXT NOT NULL REFERENCES resources DEFERRABLE INITIALLY DEFERRED,
  amount REAL NOT NULL CHECK (amount BETWEEN 0 AND 1000000),
  per TEXT NOT NULL DEFAULT 'use' CHECK (per IN ('use', 'release'))
) STRICT;

CREATE TABLE skill_links (
  skill TEXT NOT NULL REFERENCES skills DEFERRABLE INITIALLY DEFERRED,
  linked TEXT NOT NULL REFERENCES skills DEFERRABLE INITIALLY DEFERRED,
  PRIMARY KEY (skill, linked)
) STRICT;

CREATE TABLE skill_effects (
  skill TEXT NOT NULL REFERENCES skills DEFERRABLE INITIALLY DEFERRED,
  occasion TEXT NOT NULL CHECK (occasion IN ('begin', 'release', 'hit', 'crit', 'kill')),
  effect TEXT NOT NULL REFERENCES effects DEFERRABLE INITIALLY DEFERRED,
  recipient TEXT NOT NULL DEFAULT 'target' CHECK (recipient IN ('target', 'self')),
  chance REAL NOT NULL DEFAULT 100 CHECK (chance BETWEEN 0 AND 100)
) STRICT;

CREATE TABLE shots (
  skill TEXT NOT NULL REFERENCES skills DEFERRABLE INITIALLY DEFERRED,
  projectile TEXT NOT NULL REFERENCES projectiles DEFERRABLE INITIALLY DEFERRED,
  origin TEXT NOT NULL DEFAULT 'unit' CHECK (origin IN ('unit', 'point')),
  x REAL NOT NULL DEFAULT 0 CHECK (x BETWEEN -100 AND 100),
  y REAL CHECK (y BETWEEN -100 AND 100),
  z REAL NOT NULL DEFAULT 0 CHECK (z BETWEEN -100 AND 100),
  count INTEGER NOT NULL DEFAULT 1 CHECK (count BETWEEN 1 AND 100),
  fan REAL NOT NULL DEFAULT 0 CHECK (fan BETWEEN 0 AND 360),
  spread REAL NOT NULL DEFAULT 0 CHECK (spread BETWEEN 0 AND 180),
  stagger REAL NOT NULL DEFAULT 0 CHECK (stagger BETWEEN 0 AND 60)
) STRICT;

CREATE TABLE projectiles (
  id TEXT NOT NULL PRIMARY KEY CHECK (id NOT IN ('', '*', 'loop', 'stay')),
  kind TEXT NOT NULL DEFAULT 'missile' CHECK (kind IN ('missile', 'hitscan', 'area', 'aura')),
  radius REAL NOT NULL DEFAULT 0.05 CHECK (radius BETWEEN 0 AND 100),
  delay REAL NOT NULL DEFAULT 0 CHECK (delay BETWEEN 0 AND 60),
  lifetime REAL CHECK (lifetime BETWEEN 0.0001 AND 3600),
  range REAL NOT NULL DEFAULT 100 CHECK (range BETWEEN 0 AND 1000),
  speed REAL NOT NULL DEFAULT 20 CHECK (speed BETWEEN 0 AND 1000),
  acceleration REAL NOT NULL DEFAULT 0 CHECK (acceleration BETWEEN -10000 AND 10000),
  max_speed REAL NOT NULL DEFAULT 1000 CHECK (max_speed BETWEEN 0 AND 1000),
  gravity REAL NOT NULL DEFAULT 0 CHECK (gravity BETWEEN 0 AND 10),
  turn REAL NOT NULL DEFAULT 0 CHECK (turn BETWEEN 0 AND 1000000),
  homing_delay REAL NOT NULL DEFAULT 0 CHECK (homing_delay BETWEEN 0 AND 60),
  seek_range REAL NOT NULL DEFAULT 15 CHECK (seek_range BETWEEN 0 AND 1000),
  return_after REAL NOT NULL DEFAULT 0 CHECK (return_after BETWEEN 0 AND 60),
  pierce INTEGER NOT NULL DEFAULT 0 CHECK (pierce BETWEEN 0 AND 1024),
  bounces INTEGER NOT NULL DEFAULT 0 CHECK (bounces BETWEEN 0 AND 100),
  bounciness REAL NOT NULL DEFAULT 1 CHECK (bounciness BETWEEN 0 AND 1),
  chains INTEGER NOT NULL DEFAULT 0 CHECK (chains BETWEEN 0 AND 100),
  stick REAL NOT NULL DEFAULT 0 CHECK (stick BETWEEN 0 AND 3600),
  splash TEXT REFERENCES projectiles DEFERRABLE INITIALLY DEFERRED,
  clash INTEGER NOT NULL DEFAULT 0 CHECK (clash BETWEEN 0 AND 1000),
  reflectable INTEGER NOT NULL DEFAULT 0 CHECK (reflectable BETWEEN 0 AND 1),
  pulls INTEGER NOT NULL DEFAULT 0 CHECK (pulls BETWEEN 0 AND 1),
  falloff_start REAL NOT NULL DEFAULT 0 CHECK (falloff_start BETWEEN 0 AND 1000),
  falloff_end REAL CHECK (falloff_end BETWEEN 0 AND 1000),
  falloff REAL NOT NULL DEFAULT 1 CHECK (falloff BETWEEN 0 AND 1),
  interval REAL NOT NULL DEFAULT 0 CHECK (interval BETWEEN 0 AND 60),
  affects TEXT NOT NULL DEFAULT 'enemies' CHECK (affects IN ('enemies', 'allies', 'all')),
  harmless INTEGER NOT NULL DEFAULT 0 CHECK (harmless BETWEEN 0 AND 1),
  applies TEXT REFERENCES effects DEFERRABLE INITIALLY DEFERRED,
  damage_scale REAL NOT NULL DEFAULT 1 CHECK (damage_scale BETWEEN 0 AND 1000),
  hit_stop REAL NOT NULL DEFAULT 0 CHECK (hit_stop BETWEEN 0 AND 60),
  launch REAL NOT NULL DEFAULT 0 CHECK (launch BETWEEN 0 AND 1000),
  effect TEXT,
  guard_stop REAL CHECK (guard_stop BETWEEN 0 AND 60),
  ease REAL NOT NULL DEFAULT 0 CHECK (ease BETWEEN 0 AND 60),
  whole_match INTEGER NOT NULL DEFAULT 0 CHECK (whole_match BETWEEN 0 AND 1),
  knockdown INTEGER NOT NULL DEFAULT 0 CHECK (knockdown BETWEEN 0 AND 1),
  turns_victim INTEGER NOT NULL DEFAULT 0 CHECK (turns_victim BETWEEN 0 AND 1),
  unblockable INTEGER NOT NULL DEFAULT 0 CHECK (unblockable BETWEEN 0 AND 1),
  chip REAL NOT NULL DEFAULT 0 CHECK (chip BETWEEN 0 AND 1),
  poise_damage INTEGER CHECK (poise_damage BETWEEN 0 AND 1000000000),
  guard_damage INTEGER CHECK (guard_damage BETWEEN 0 AND 1000000000),
  knockback REAL NOT NULL DEFAULT 0 CHECK (knockback BETWEEN 0 AND 1000),
  guard_knockback REAL NOT NULL DEFAULT 0 CHECK (guard_knockback BETWEEN 0 AND 1000),
  knockback_time REAL NOT NULL DEFAULT 0.2 CHECK (knockback_time BETWEEN 0.0001 AND 60)
) STRICT;

CREATE TABLE effects (
  id TEXT NOT NULL PRIMARY KEY CHECK (id NOT IN ('', '*', 'loop', 'stay')),
  action TEXT NOT NULL DEFAULT 'none' CHECK (action IN ('none', 'level', 'give', 'resource', 'shield', 'heal', 'blink', 'push', 'lift', 'summon', 'cast', 'damage')),
  amount REAL NOT NULL DEFAULT 0 CHECK (amount BETWEEN -1000000000 AND 1000000000),
  phy_scale REAL NOT NULL DEFAULT 0 CHECK (phy_scale BETWEEN -1000 AND 1000),
  magic_scale REAL NOT NULL DEFAULT 0 CHECK (magic_scale BETWEEN -1000 AND 1000),
  hp_scale REAL NOT NULL DEFAULT 0 CHECK (hp_scale BETWEEN -1000 AND 1000),
  damage_share REAL NOT NULL DEFAULT 0 CHECK (damage_share BETWEEN -1000 AND 1000),
  defence TEXT NOT NULL DEFAULT 'none' CHECK (defence IN ('none', 'physical', 'magic')),
  time REAL NOT NULL DEFAULT 0 CHECK (time BETWEEN 0 AND 86400),
  resource TEXT REFERENCES resources DEFERRABLE INITIALLY DEFERRED,
  unit TEXT REFERENCES units DEFERRABLE INITIALLY DEFERRED,
  max_summons INTEGER NOT NULL DEFAULT 8 CHECK (max_summons BETWEEN 1 AND 100),
  skill TEXT REFERENCES skills DEFERRABLE INITIALLY DEFERRED,
  item TEXT REFERENCES items DEFERRABLE INITIALLY DEFERRED,
  chance REAL NOT NULL DEFAULT 100 CHECK (chance BETWEEN 0 AND 100),
  requires TEXT,
  forbids TEXT,
  tags TEXT,
  immune TEXT,
  cleanses TEXT,
  slow REAL NOT NULL DEFAULT 0 CHECK (slow BETWEEN 0 AND 100),
  duration REAL NOT NULL DEFAULT 0 CHECK (duration BETWEEN 0 AND 86400),
  endless INTEGER NOT NULL DEFAULT 0 CHECK (endless BETWEEN 0 AND 1),
  period REAL CHECK (period BETWEEN 0.01 AND 3600),
  max_stacks INTEGER NOT NULL DEFAULT 1 CHECK (max_stacks BETWEEN 1 AND 100),
  stack_by TEXT NOT NULL DEFAULT 'target' CHECK (stack_by IN ('target', 'source')),
  refresh TEXT NOT NULL DEFAULT 'keep' CHECK (refresh IN ('keep', 'reset'))
) STRICT;

CREATE TABLE modifiers (
  effect TEXT NOT NULL REFERENCES effects DEFERRABLE INITIALLY DEFERRED,
  attribute TEXT NOT NULL CHECK (attribute IN ('hp', 'phy_atk', 'phy_def', 'magic_atk', 'magic_def', 'crit_rate', 'crit_multiplier', 'skill_speed', 'move_speed', 'attack_speed', 'cast_speed', 'air_jumps', 'poise', 'guard_points', 'mass')),
  operation TEXT NOT NULL DEFAULT 'add' CHECK (operation IN ('add', 'multiply', 'override')),
  value REAL NOT NULL CHECK (value BETWEEN -1000000000 AND 1000000000)
) STRICT;

CREATE TABLE effect_skills (
  effect TEXT NOT NULL REFERENCES effects DEFERRABLE INITIALLY DEFERRED,
  slot TEXT NOT NULL,
  skill TEXT REFERENCES skills DEFERRABLE INITIALLY DEFERRED,
  level INTEGER CHECK (level BETWEEN 1 AND 1000),
  PRIMARY KEY (effect, slot)
) STRICT;

CREATE TABLE effect_triggers (
  effect TEXT NOT NULL REFERENCES effects DEFERRABLE INITIALLY DEFERRED,
  occasion TEXT NOT NULL CHECK (occasion IN ('hit', 'crit', 'kill', 'guard', 'struck', 'death', 'apply', 'end')),
  applies TEXT NOT NULL REFERENCES effects DEFERRABLE INITIALLY DEFERRED,
  recipient TEXT NOT NULL CHECK (recipient IN ('other', 'bearer')),
  chance REAL NOT NULL DEFAULT 100 CHECK (chance BETWEEN 0 AND 100)
) STRICT;

CREATE TABLE items (
  id TEXT NOT NULL PRIMARY KEY CHECK (id NOT IN ('', '*', 'loop', 'stay')),
  name TEXT,
  kind TEXT NOT NULL CHECK (kind IN ('weapon', 'gear', 'consumable', 'ammo', 'instant')),
  stack INTEGER CHECK (stack BETWEEN 1 AND 1000000),
  equip_slot TEXT,
  moveset TEXT REFERENCES movesets DEFERRABLE INITIALLY DEFERRED,
  layer INTEGER NOT NULL DEFAULT 1 CHECK (layer BETWEEN 0 AND 2),
  tags TEXT,
  passive TEXT REFERENCES effects DEFERRABLE INITIALLY DEFERRED,
  effect TEXT REFERENCES effects DEFERRABLE INITIALLY DEFERRED,
  magazine INTEGER NOT NULL DEFAULT 0 CHECK (magazine BETWEEN 0 AND 1000000),
  ammo TEXT REFERENCES items DEFERRABLE INITIALLY DEFERRED
) STRICT;

CREATE TABLE item_skills (
  item TEXT NOT NULL REFERENCES items DEFERRABLE INITIALLY DEFERRED,
  slot TEXT NOT NULL,
  skill TEXT NOT NULL REFERENCES skills DEFERRABLE INITIALLY DEFERRED,
  level INTEGER CHECK (level BETWEEN 1 AND 1000),
  PRIMARY KEY (item, slot)
) STRICT;

CREATE TABLE unit_items (
  unit TEXT NOT NULL REFERENCES units DEFERRABLE INITIALLY DEFERRED,
  item TEXT NOT NULL REFERENCES items DEFERRABLE INITIALLY DEFERRED,
  count INTEGER NOT NULL DEFAULT 1 CHECK (count BETWEEN 1 AND 1000000),
  preferred INTEGER NOT NULL DEFAULT 0 CHECK (preferred BETWEEN 0 AND 1),
  PRIMARY KEY (unit, item)
) STRICT;

CREATE TABLE pickups (
  arena TEXT NOT NULL REFERENCES arenas DEFERRABLE INITIALLY DEFERRED,
  item TEXT NOT NULL REFERENCES items DEFERRABLE INITIALLY DEFERRED,
  count INTEGER NOT NULL DEFAULT 1 CHECK (count BETWEEN 1 AND 1000000),
  x REAL NOT NULL DEFAULT 0 CHECK (x BETWEEN -4000 AND 4000),
  y REAL NOT NULL DEFAULT 0 CHECK (y BETWEEN -4000 AND 4000),
  z REAL NOT NULL DEFAULT 0 CHECK (z BETWEEN -4000 AND 4000),
  radius REAL NOT NULL DEFAULT 0.5 CHECK (radius BETWEEN 0 AND 100),
  taken_by TEXT NOT NULL DEFAULT 'touch' CHECK (taken_by IN ('touch', 'button')),
  respawn REAL NOT NULL DEFAULT 0 CHECK (respawn BETWEEN 0 AND 86400)
) STRICT;

CREATE TABLE arenas (
  id TEXT NOT NULL PRIMARY KEY CHECK (id NOT IN ('', '*', 'loop', 'stay')),
  floor INTEGER NOT NULL DEFAULT 1 CHECK (floor BETWEEN 0 AND 1),
  kill_height REAL NOT NULL DEFAULT -50 CHECK (kill_height BETWEEN -2000 AND 2000),
  plane TEXT NOT NULL DEFAULT 'none' CHECK (plane IN ('none', 'xy', 'zy'))
) STRICT;

CREATE TABLE solids (
  arena TEXT NOT NULL REFERENCES arenas DEFERRABLE INITIALLY DEFERRED,
  shape TEXT NOT NULL DEFAULT 'box' CHECK (shape IN ('box', 'ramp', 'pillar')),
  x REAL NOT NULL DEFAULT 0 CHECK (x BETWEEN -4000 AND 4000),
  y REAL NOT NULL DEFAULT 0 CHECK (y BETWEEN -2000 AND 2000),
  z REAL NOT NULL DEFAULT 0 CHECK (z BETWEEN -4000 AND 4000),
  yaw REAL NOT NULL DEFAULT 0 CHECK (yaw BETWEEN -360 AND 360),
  width REAL NOT NULL DEFAULT 1 CHECK (width BETWEEN 0.001 AND 8000),
  height REAL NOT NULL DEFAULT 1 CHECK (height BETWEEN 0.001 AND 1000),
  depth REAL NOT NULL DEFAULT 1 CHECK (depth BETWEEN 0.001 AND 8000)
) STRICT;

CREATE TABLE spawn_points (
  arena TEXT NOT NULL REFERENCES arenas DEFERRABLE INITIALLY DEFERRED,
  team INTEGER CHECK (team BETWEEN 0 AND 65535),
  x REAL NOT NULL DEFAULT 0 CHECK (x BETWEEN -4000 AND 4000),
  y REAL NOT NULL DEFAULT 0 CHECK (y BETWEEN -2000 AND 2000),
  z REAL NOT NULL DEFAULT 0 CHECK (z BETWEEN -4000 AND 4000),
  yaw REAL NOT NULL DEFAULT 0 CHECK (yaw BETWEEN -360 AND 360),
  route TEXT
) STRICT;

CREATE TABLE patrol_stops (
  arena TEXT NOT NULL REFERENCES arenas DEFERRABLE INITIALLY DEFERRED,
  route TEXT NOT NULL,
  stop INTEGER NOT NULL CHECK (stop BETWEEN 0 AND 1000000000),
  x REAL NOT NULL DEFAULT 0 CHECK (x BETWEEN -4000 AND 4000),
  y REAL NOT NULL DEFAULT 0 CHECK (y BETWEEN -2000 AND 2000),
  z REAL NOT NULL DEFAULT 0 CHECK (z BETWEEN -4000 AND 4000),
  pause REAL NOT NULL DEFAULT 0 CHECK (pause BETWEEN 0 AND 86400),
  PRIMARY KEY (arena, route, stop)
) STRICT;

CREATE TABLE ai (
  id TEXT NOT NULL PRIMARY KEY CHECK (id NOT IN ('', '*', 'loop', 'stay')),
  sight REAL NOT NULL DEFAULT 15 CHECK (sight BETWEEN 0 AND 1000),
  field_of_view REAL NOT NULL DEFAULT 140 CHECK (field_of_view BETWEEN 0 AND 360),
  hearing REAL NOT NULL DEFAULT 2 CHECK (hearing BETWEEN 0 AND 1000),
  hunts INTEGER NOT NULL DEFAULT 0 CHECK (hunts BETWEEN 0 AND 1),
  reaction REAL NOT NULL DEFAULT 0.2 CHECK (reaction BETWEEN 0 AND 60),
  memory REAL NOT NULL DEFAULT 4 CHECK (memory BETWEEN 0 AND 3600),
  leash REAL CHECK (leash BETWEEN 0 AND 1000),
  retaliates INTEGER NOT NULL DEFAULT 1 CHECK (retaliates BETWEEN 0 AND 1),
  guard REAL NOT NULL DEFAULT 0 CHECK (guard BETWEEN 0 AND 100),
  dodge REAL NOT NULL DEFAULT 0 CHECK (dodge BETWEEN 0 AND 100),
  trade REAL NOT NULL DEFAULT 0 CHECK (trade BETWEEN 0 AND 100),
  attack_first REAL NOT NULL DEFAULT 100 CHECK (attack_first BETWEEN 0 AND 100),
  circle REAL NOT NULL DEFAULT 0 CHECK (circle BETWEEN 0 AND 100),
  combo REAL NOT NULL DEFAULT 0 CHECK (combo BETWEEN 0 AND 100),
  attack_pause REAL NOT NULL DEFAULT 0.9 CHECK (attack_pause BETWEEN 0 AND 60),
  spacing REAL CHECK (spacing BETWEEN 0 AND 1000),
  walk_pace REAL NOT NULL DEFAULT 0.4 CHECK (walk_pace BETWEEN 0 AND 1),
  attack_buttons TEXT,
  guard_button TEXT,
  dodge_button TEXT,
  notice_button TEXT,
  lose_button TEXT
) STRICT;

CREATE TABLE ai_rules (
  ai TEXT NOT NULL REFERENCES ai DEFERRABLE INITIALLY DEFERRED,
  priority INTEGER NOT NULL DEFAULT 0 CHECK (priority BETWEEN -1000000000 AND 1000000000),
  min_hp REAL NOT NULL DEFAULT 0 CHECK (min_hp BETWEEN 0 AND 100),
  max_hp REAL NOT NULL DEFAULT 100 CHECK (max_hp BETWEEN min_hp AND 100),
  min_distance REAL NOT NULL DEFAULT 0 CHECK (min_distance BETWEEN 0 AND 1000),
  max_distance REAL NOT NULL DEFAULT 1000 CHECK (max_distance BETWEEN min_distance AND 1000),
  target_state TEXT,
  ready TEXT,
  chance REAL NOT NULL DEFAULT 100 CHECK (chance BETWEEN 0 AND 100),
  cooldown REAL NOT NULL DEFAULT 0 CHECK (cooldown BETWEEN 0 AND 86400),
  once INTEGER NOT NULL DEFAULT 0 CHECK (once BETWEEN 0 AND 1),
  action TEXT NOT NULL CHECK (action IN ('press', 'hold', 'approach', 'retreat', 'circle', 'wait', 'fetch')),
  button TEXT,
  duration REAL NOT NULL DEFAULT 0 CHECK (duration BETWEEN 0 AND 60),
  become TEXT REFERENCES ai DEFERRABLE INITIALLY DEFERRED,
  requires TEXT,
  forbids TEXT,
  target_tags TEXT,
  resource TEXT REFERENCES resources DEFERRABLE INITIALLY DEFERRED,
  max_resource REAL NOT NULL DEFAULT 100 CHECK (max_resource BETWEEN 0 AND 100),
  item TEXT REFERENCES items DEFERRABLE INITIALLY DEFERRED
) STRICT;

CREATE TABLE modes (
  id TEXT NOT NULL PRIMARY KEY CHECK (id NOT IN ('', '*', 'loop', 'stay')),
  kind TEXT NOT NULL CHECK (kind IN ('last_team', 'deathmatch', 'waves')),
  countdown REAL NOT NULL DEFAULT 3 CHECK (countdown BETWEEN 0 AND 3600),
  time_limit REAL NOT NULL DEFAULT 0 CHECK (time_limit BETWEEN 0 AND 86400),
  score_limit INTEGER NOT NULL DEFAULT 0 CHECK (score_limit BETWEEN 0 AND 1000000000),
  respawn REAL NOT NULL DEFAULT 0 CHECK (respawn BETWEEN 0 AND 86400),
  friendly_fire INTEGER NOT NULL DEFAULT 0 CHECK (friendly_fire BETWEEN 0 AND 1),
  wave_team INTEGER NOT NULL DEFAULT 0 CHECK (wave_team BETWEEN 0 AND 65535),
  wave_pause REAL NOT NULL DEFAULT 3 CHECK (wave_pause BETWEEN 0 AND 3600)
) STRICT;

CREATE TABLE waves (
  mode TEXT NOT NULL REFERENCES modes DEFERRABLE INITIALLY DEFERRED,
  wave INTEGER NOT NULL CHECK (wave BETWEEN 1 AND 10000),
  unit TEXT NOT NULL REFERENCES units DEFERRABLE INITIALLY DEFERRED,
  count INTEGER NOT NULL DEFAULT 1 CHECK (count BETWEEN 1 AND 10000),
  ai TEXT,
  ai_ref TEXT AS (nullif(ai, 'simple')) REFERENCES ai DEFERRABLE INITIALLY DEFERRED
) STRICT;

-- While a deferred key is unmet, SQLite searches the referring tables on every insert into the table referred to.
-- Without these, importing would take time that grows with the square of the rows.
CREATE INDEX units_by_moveset ON units (moveset);
CREATE INDEX states_by_on_end ON states (moveset, on_end_ref);
CREATE INDEX units_by_ai ON units (ai_ref);
