CREATE TABLE growth (
  attributes TEXT NOT NULL REFERENCES attributes DEFERRABLE INITIALLY DEFERRED,
  attribute  TEXT NOT NULL CHECK (attribute IN ('hp', 'phy_atk', 'phy_def', 'magic_atk', 'magic_def', 'crit_rate', 'crit_multiplier', 'skill_speed', 'move_speed', 'attack_speed', 'cast_speed', 'air_jumps', 'poise', 'guard_points', 'mass')),
  per_level  REAL NOT NULL CHECK (per_level BETWEEN -1e9 AND 1e9),
  PRIMARY KEY (attributes, attribute)
) STRICT;

CREATE TABLE resources (
  id          TEXT NOT NULL PRIMARY KEY CHECK (id NOT IN ('', '*', 'loop', 'stay')),
  max         REAL NOT NULL DEFAULT 100 CHECK (max BETWEEN 0 AND 1e9),
  start       REAL NOT NULL DEFAULT 100 CHECK (start BETWEEN 0 AND 100),
  regen       REAL NOT NULL DEFAULT 0 CHECK (regen BETWEEN -1e9 AND 1e9),
  regen_delay REAL NOT NULL DEFAULT 0 CHECK (regen_delay BETWEEN 0 AND 3600)
) STRICT;

CREATE TABLE unit_resources (
  unit     TEXT NOT NULL REFERENCES units DEFERRABLE INITIALLY DEFERRED,
  resource TEXT NOT NULL REFERENCES resources DEFERRABLE INITIALLY DEFERRED,
  max      REAL CHECK (max BETWEEN 0 AND 1e9),
  regen    REAL CHECK (regen BETWEEN -1e9 AND 1e9),
  PRIMARY KEY (unit, resource)
) STRICT;

CREATE TABLE acts (
  moveset TEXT NOT NULL,
  state   TEXT NOT NULL,
  opens   REAL NOT NULL DEFAULT 0 CHECK (opens BETWEEN 0 AND 1),
  closes  REAL NOT NULL DEFAULT 1 CHECK (closes BETWEEN opens AND 1),
  act     TEXT NOT NULL DEFAULT 'release' CHECK (act IN ('release', 'reload', 'next_weapon', 'previous_weapon', 'equip', 'unequip', 'drop', 'pick_up', 'use')),
  count   INTEGER NOT NULL DEFAULT 1 CHECK (count BETWEEN 1 AND 100),
  item    TEXT REFERENCES items DEFERRABLE INITIALLY DEFERRED,
  FOREIGN KEY (moveset, state) REFERENCES states DEFERRABLE INITIALLY DEFERRED
) STRICT;

CREATE TABLE skill_levels (
  skill        TEXT NOT NULL REFERENCES skills DEFERRABLE INITIALLY DEFERRED,
  level        INTEGER NOT NULL CHECK (level BETWEEN 1 AND 1000),
  cooldown     REAL CHECK (cooldown BETWEEN 0 AND 86400),
  phy_damage   REAL CHECK (phy_damage BETWEEN -1e9 AND 1e9),
  magic_damage REAL CHECK (magic_damage BETWEEN 0 AND 1e9),
  atk_scale    REAL CHECK (atk_scale BETWEEN 0 AND 1000),
  power        REAL CHECK (power BETWEEN 0 AND 1000),
  cost_scale   REAL CHECK (cost_scale BETWEEN 0 AND 1000),
  PRIMARY KEY (skill, level)
) STRICT;

CREATE TABLE skill_costs (
  skill    TEXT NOT NULL REFERENCES skills DEFERRABLE INITIALLY DEFERRED,
  resource TEXT NOT NULL REFERENCES resources DEFERRABLE INITIALLY DEFERRED,
  amount   REAL NOT NULL CHECK (amount BETWEEN 0 AND 1e6),
  per      TEXT NOT NULL DEFAULT 'use' CHECK (per IN ('use', 'release'))
) STRICT;

CREATE TABLE skill_links (
  skill  TEXT NOT NULL REFERENCES skills DEFERRABLE INITIALLY DEFERRED,
  linked TEXT NOT NULL REFERENCES skills DEFERRABLE INITIALLY DEFERRED,
  PRIMARY KEY (skill, linked)
) STRICT;

CREATE TABLE skill_effects (
  skill     TEXT NOT NULL REFERENCES skills DEFERRABLE INITIALLY DEFERRED,
  occasion  TEXT NOT NULL CHECK (occasion IN ('begin', 'release', 'hit', 'crit', 'kill')),
  effect    TEXT NOT NULL REFERENCES effects DEFERRABLE INITIALLY DEFERRED,
  recipient TEXT NOT NULL DEFAULT 'target' CHECK (recipient IN ('target', 'self')),
  chance    REAL NOT NULL DEFAULT 100 CHECK (chance BETWEEN 0 AND 100)
) STRICT;

CREATE TABLE shots (
  skill      TEXT NOT NULL REFERENCES skills DEFERRABLE INITIALLY DEFERRED,
  projectile TEXT NOT NULL REFERENCES projectiles DEFERRABLE INITIALLY DEFERRED,
  origin     TEXT NOT NULL DEFAULT 'unit' CHECK (origin IN ('unit', 'point')),
  x          REAL NOT NULL DEFAULT 0 CHECK (x BETWEEN -100 AND 100),
  y          REAL CHECK (y BETWEEN -100 AND 100),
  z          REAL NOT NULL DEFAULT 0 CHECK (z BETWEEN -100 AND 100),
  count      INTEGER NOT NULL DEFAULT 1 CHECK (count BETWEEN 1 AND 100),
  fan        REAL NOT NULL DEFAULT 0 CHECK (fan BETWEEN 0 AND 360),
  spread     REAL NOT NULL DEFAULT 0 CHECK (spread BETWEEN 0 AND 180),
  stagger    REAL NOT NULL DEFAULT 0 CHECK (stagger BETWEEN 0 AND 60)
) STRICT;

CREATE TABLE projectiles (
  id              TEXT NOT NULL PRIMARY KEY CHECK (id NOT IN ('', '*', 'loop', 'stay')),
  kind            TEXT NOT NULL DEFAULT 'missile' CHECK (kind IN ('missile', 'hitscan', 'area', 'aura')),
  radius          REAL NOT NULL DEFAULT 0.05 CHECK (radius BETWEEN 0 AND 100),
  delay           REAL NOT NULL DEFAULT 0 CHECK (delay BETWEEN 0 AND 60),
  lifetime        REAL CHECK (lifetime BETWEEN 0.0001 AND 3600),
  range           REAL NOT NULL DEFAULT 100 CHECK (range BETWEEN 0 AND 1000),
  speed           REAL NOT NULL DEFAULT 20 CHECK (speed BETWEEN 0 AND 1000),
  acceleration    REAL NOT NULL DEFAULT 0 CHECK (acceleration BETWEEN -10000 AND 10000),
  max_speed       REAL NOT NULL DEFAULT 1000 CHECK (max_speed BETWEEN 0 AND 1000),
  gravity         REAL NOT NULL DEFAULT 0 CHECK (gravity BETWEEN 0 AND 10),
  turn            REAL NOT NULL DEFAULT 0 CHECK (turn BETWEEN 0 AND 1e6),
  homing_delay    REAL NOT NULL DEFAULT 0 CHECK (homing_delay BETWEEN 0 AND 60),
  seek_range      REAL NOT NULL DEFAULT 15 CHECK (seek_range BETWEEN 0 AND 1000),
  return_after    REAL NOT NULL DEFAULT 0 CHECK (return_after BETWEEN 0 AND 60),
  pierce          INTEGER NOT NULL DEFAULT 0 CHECK (pierce BETWEEN 0 AND 1024),
  bounces         INTEGER NOT NULL DEFAULT 0 CHECK (bounces BETWEEN 0 AND 100),
  bounciness      REAL NOT NULL DEFAULT 1 CHECK (bounciness BETWEEN 0 AND 1),
  chains          INTEGER NOT NULL DEFAULT 0 CHECK (chains BETWEEN 0 AND 100),
  stick           REAL NOT NULL DEFAULT 0 CHECK (stick BETWEEN 0 AND 3600),
  splash          TEXT REFERENCES projectiles DEFERRABLE INITIALLY DEFERRED,
  clash           INTEGER NOT NULL DEFAULT 0 CHECK (clash BETWEEN 0 AND 1000),
  reflectable     INTEGER NOT NULL DEFAULT 0 CHECK (reflectable BETWEEN 0 AND 1),
  pulls           INTEGER NOT NULL DEFAULT 0 CHECK (pulls BETWEEN 0 AND 1),
  falloff_start   REAL NOT NULL DEFAULT 0 CHECK (falloff_start BETWEEN 0 AND 1000),
  falloff_end     REAL CHECK (falloff_end BETWEEN 0 AND 1000),
  falloff         REAL NOT NULL DEFAULT 1 CHECK (falloff BETWEEN 0 AND 1),
  interval        REAL NOT NULL DEFAULT 0 CHECK (interval BETWEEN 0 AND 60),
  affects         TEXT NOT NULL DEFAULT 'enemies' CHECK (affects IN ('enemies', 'allies', 'all')),
  harmless        INTEGER NOT NULL DEFAULT 0 CHECK (harmless BETWEEN 0 AND 1),
  applies         TEXT REFERENCES effects DEFERRABLE INITIALLY DEFERRED,
  damage_scale    REAL NOT NULL DEFAULT 1 CHECK (damage_scale BETWEEN 0 AND 1000),
  hit_stop        REAL NOT NULL DEFAULT 0 CHECK (hit_stop BETWEEN 0 AND 60),
  launch          REAL NOT NULL DEFAULT 0 CHECK (launch BETWEEN 0 AND 1000),
  effect          TEXT,
  guard_stop      REAL CHECK (guard_stop BETWEEN 0 AND 60),
  ease            REAL NOT NULL DEFAULT 0 CHECK (ease BETWEEN 0 AND 60),
  whole_match     INTEGER NOT NULL DEFAULT 0 CHECK (whole_match BETWEEN 0 AND 1),
  knockdown       INTEGER NOT NULL DEFAULT 0 CHECK (knockdown BETWEEN 0 AND 1),
  turns_victim    INTEGER NOT NULL DEFAULT 0 CHECK (turns_victim BETWEEN 0 AND 1),
  unblockable     INTEGER NOT NULL DEFAULT 0 CHECK (unblockable BETWEEN 0 AND 1),
  chip            REAL NOT NULL DEFAULT 0 CHECK (chip BETWEEN 0 AND 1),
  poise_damage    INTEGER CHECK (poise_damage BETWEEN 0 AND 1e9),
  guard_damage    INTEGER CHECK (guard_damage BETWEEN 0 AND 1e9),
  knockback       REAL NOT NULL DEFAULT 0 CHECK (knockback BETWEEN 0 AND 1000),
  guard_knockback REAL NOT NULL DEFAULT 0 CHECK (guard_knockback BETWEEN 0 AND 1000),
  knockback_time  REAL NOT NULL DEFAULT 0.2 CHECK (knockback_time BETWEEN 0.0001 AND 60)
) STRICT;

CREATE TABLE effects (
  id           TEXT NOT NULL PRIMARY KEY CHECK (id NOT IN ('', '*', 'loop', 'stay')),
  action       TEXT NOT NULL DEFAULT 'none' CHECK (action IN ('none', 'level', 'give', 'resource', 'shield', 'heal', 'blink', 'push', 'lift', 'summon', 'cast', 'damage')),
  amount       REAL NOT NULL DEFAULT 0 CHECK (amount BETWEEN -1e9 AND 1e9),
  phy_scale    REAL NOT NULL DEFAULT 0 CHECK (phy_scale BETWEEN -1000 AND 1000),
  magic_scale  REAL NOT NULL DEFAULT 0 CHECK (magic_scale BETWEEN -1000 AND 1000),
  hp_scale     REAL NOT NULL DEFAULT 0 CHECK (hp_scale BETWEEN -1000 AND 1000),
  damage_share REAL NOT NULL DEFAULT 0 CHECK (damage_share BETWEEN -1000 AND 1000),
  defence      TEXT NOT NULL DEFAULT 'none' CHECK (defence IN ('none', 'physical', 'magic')),
  time         REAL NOT NULL DEFAULT 0 CHECK (time BETWEEN 0 AND 86400),
  resource     TEXT REFERENCES resources DEFERRABLE INITIALLY DEFERRED,
  unit         TEXT REFERENCES units DEFERRABLE INITIALLY DEFERRED,
  max_summons  INTEGER NOT NULL DEFAULT 8 CHECK (max_summons BETWEEN 1 AND 100),
  skill        TEXT REFERENCES skills DEFERRABLE INITIALLY DEFERRED,
  item         TEXT REFERENCES items DEFERRABLE INITIALLY DEFERRED,
  chance       REAL NOT NULL DEFAULT 100 CHECK (chance BETWEEN 0 AND 100),
  requires     TEXT,
  forbids      TEXT,
  tags         TEXT,
  immune       TEXT,
  cleanses     TEXT,
  slow         REAL NOT NULL DEFAULT 0 CHECK (slow BETWEEN 0 AND 100),
  duration     REAL NOT NULL DEFAULT 0 CHECK (duration BETWEEN 0 AND 86400),
  endless      INTEGER NOT NULL DEFAULT 0 CHECK (endless BETWEEN 0 AND 1),
  period       REAL CHECK (period BETWEEN 0.01 AND 3600),
  max_stacks   INTEGER NOT NULL DEFAULT 1 CHECK (max_stacks BETWEEN 1 AND 100),
  stack_by     TEXT NOT NULL DEFAULT 'target' CHECK (stack_by IN ('target', 'source')),
  refresh      TEXT NOT NULL DEFAULT 'keep' CHECK (refresh IN ('keep', 'reset'))
) STRICT;

CREATE TABLE modifiers (
  effect    TEXT NOT NULL REFERENCES effects DEFERRABLE INITIALLY DEFERRED,
  attribute TEXT NOT NULL CHECK (attribute IN ('hp', 'phy_atk', 'phy_def', 'magic_atk', 'magic_def', 'crit_rate', 'crit_multiplier', 'skill_speed', 'move_speed', 'attack_speed', 'cast_speed', 'air_jumps', 'poise', 'guard_points', 'mass')),
  operation TEXT NOT NULL DEFAULT 'add' CHECK (operation IN ('add', 'multiply', 'override')),
  value     REAL NOT NULL CHECK (value BETWEEN -1e9 AND 1e9)
) STRICT;

CREATE TABLE effect_skills (
  effect TEXT NOT NULL REFERENCES effects DEFERRABLE INITIALLY DEFERRED,
  slot   TEXT NOT NULL,
  skill  TEXT REFERENCES skills DEFERRABLE INITIALLY DEFERRED,
  level  INTEGER CHECK (level BETWEEN 1 AND 1000),
  PRIMARY KEY (effect, slot)
) STRICT;

CREATE TABLE effect_triggers (
  effect    TEXT NOT NULL REFERENCES effects DEFERRABLE INITIALLY DEFERRED,
  occasion  TEXT NOT NULL CHECK (occasion IN ('hit', 'crit', 'kill', 'guard', 'struck', 'death', 'apply', 'end')),
  applies   TEXT NOT NULL REFERENCES effects DEFERRABLE INITIALLY DEFERRED,
  recipient TEXT NOT NULL CHECK (recipient IN ('other', 'bearer')),
  chance    REAL NOT NULL DEFAULT 100 CHECK (chance BETWEEN 0 AND 100)
) STRICT;

CREATE TABLE items (
  id         TEXT NOT NULL PRIMARY KEY CHECK (id NOT IN ('', '*', 'loop', 'stay')),
  name       TEXT,
  kind       TEXT NOT NULL CHECK (kind IN ('weapon', 'gear', 'consumable', 'ammo', 'instant')),
  stack      INTEGER CHECK (stack BETWEEN 1 AND 1e6),
  equip_slot TEXT,
  moveset    TEXT REFERENCES movesets DEFERRABLE INITIALLY DEFERRED,
  layer      INTEGER NOT NULL DEFAULT 1 CHECK (layer BETWEEN 0 AND 2),
  tags       TEXT,
  passive    TEXT REFERENCES effects DEFERRABLE INITIALLY DEFERRED,
  effect     TEXT REFERENCES effects DEFERRABLE INITIALLY DEFERRED,
  magazine   INTEGER NOT NULL DEFAULT 0 CHECK (magazine BETWEEN 0 AND 1e6),
  ammo       TEXT REFERENCES items DEFERRABLE INITIALLY DEFERRED
) STRICT;

CREATE TABLE item_skills (
  item  TEXT NOT NULL REFERENCES items DEFERRABLE INITIALLY DEFERRED,
  slot  TEXT NOT NULL,
  skill TEXT NOT NULL REFERENCES skills DEFERRABLE INITIALLY DEFERRED,
  level INTEGER CHECK (level BETWEEN 1 AND 1000),
  PRIMARY KEY (item, slot)
) STRICT;

CREATE TABLE unit_items (
  unit      TEXT NOT NULL REFERENCES units DEFERRABLE INITIALLY DEFERRED,
  item      TEXT NOT NULL REFERENCES items DEFERRABLE INITIALLY DEFERRED,
  count     INTEGER NOT NULL DEFAULT 1 CHECK (count BETWEEN 1 AND 1e6),
  preferred INTEGER NOT NULL DEFAULT 0 CHECK (preferred BETWEEN 0 AND 1),
  PRIMARY KEY (unit, item)
) STRICT;

CREATE TABLE pickups (
  arena    TEXT NOT NULL REFERENCES arenas DEFERRABLE INITIALLY DEFERRED,
  item     TEXT NOT NULL REFERENCES items DEFERRABLE INITIALLY DEFERRED,
  count    INTEGER NOT NULL DEFAULT 1 CHECK (count BETWEEN 1 AND 1e6),
  x        REAL NOT NULL DEFAULT 0 CHECK (x BETWEEN -4000 AND 4000),
  y        REAL NOT NULL DEFAULT 0 CHECK (y BETWEEN -4000 AND 4000),
  z        REAL NOT NULL DEFAULT 0 CHECK (z BETWEEN -4000 AND 4000),
  radius   REAL NOT NULL DEFAULT 0.5 CHECK (radius BETWEEN 0 AND 100),
  taken_by TEXT NOT NULL DEFAULT 'touch' CHECK (taken_by IN ('touch', 'button')),
  respawn  REAL NOT NULL DEFAULT 0 CHECK (respawn BETWEEN 0 AND 86400)
) STRICT;

ALTER TABLE units ADD COLUMN layer_1 TEXT REFERENCES movesets DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE units ADD COLUMN layer_2 TEXT REFERENCES movesets DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE units ADD COLUMN tags TEXT;
ALTER TABLE units ADD COLUMN passive TEXT REFERENCES effects DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE units ADD COLUMN inventory INTEGER NOT NULL DEFAULT 8 CHECK (inventory BETWEEN 0 AND 32);

ALTER TABLE skills ADD COLUMN charges INTEGER NOT NULL DEFAULT 1 CHECK (charges BETWEEN 1 AND 100);
ALTER TABLE skills ADD COLUMN cooldown_group TEXT;
ALTER TABLE skills ADD COLUMN group_cooldown REAL CHECK (group_cooldown BETWEEN 0 AND 86400);
ALTER TABLE skills ADD COLUMN paid_at TEXT NOT NULL DEFAULT 'begin' CHECK (paid_at IN ('begin', 'release'));
ALTER TABLE skills ADD COLUMN standing TEXT NOT NULL DEFAULT 'any' CHECK (standing IN ('any', 'ground', 'air'));
ALTER TABLE skills ADD COLUMN requires TEXT;
ALTER TABLE skills ADD COLUMN forbids TEXT;
ALTER TABLE skills ADD COLUMN ignores_silence INTEGER NOT NULL DEFAULT 0 CHECK (ignores_silence BETWEEN 0 AND 1);
ALTER TABLE skills ADD COLUMN weapon TEXT REFERENCES items DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE skills ADD COLUMN ammo INTEGER NOT NULL DEFAULT 0 CHECK (ammo BETWEEN 0 AND 1e9);
ALTER TABLE skills ADD COLUMN targeting TEXT NOT NULL DEFAULT 'forward' CHECK (targeting IN ('forward', 'self', 'aim', 'ground', 'selected', 'nearest'));
ALTER TABLE skills ADD COLUMN targets TEXT NOT NULL DEFAULT 'enemies' CHECK (targets IN ('enemies', 'allies', 'all'));
ALTER TABLE skills ADD COLUMN target_range REAL NOT NULL DEFAULT 30 CHECK (target_range BETWEEN 0 AND 1000);
ALTER TABLE skills ADD COLUMN needs_target INTEGER NOT NULL DEFAULT 0 CHECK (needs_target BETWEEN 0 AND 1);
ALTER TABLE skills ADD COLUMN charge_time REAL NOT NULL DEFAULT 0 CHECK (charge_time BETWEEN 0 AND 3600);
ALTER TABLE skills ADD COLUMN charge_power REAL NOT NULL DEFAULT 2 CHECK (charge_power BETWEEN 0 AND 1000);

ALTER TABLE unit_skills ADD COLUMN level INTEGER CHECK (level BETWEEN 1 AND 1000);

ALTER TABLE states ADD COLUMN tags TEXT;
ALTER TABLE states ADD COLUMN move_scale REAL NOT NULL DEFAULT 1 CHECK (move_scale BETWEEN 0 AND 100);
ALTER TABLE states ADD COLUMN charging INTEGER NOT NULL DEFAULT 0 CHECK (charging BETWEEN 0 AND 1);

ALTER TABLE transitions ADD COLUMN requires TEXT;
ALTER TABLE transitions ADD COLUMN forbids TEXT;

-- SQLite cannot alter a CHECK, so the table is made again.
ALTER TABLE ai_rules RENAME TO old_ai_rules;
CREATE TABLE ai_rules (
  ai           TEXT NOT NULL REFERENCES ai DEFERRABLE INITIALLY DEFERRED,
  priority     INTEGER NOT NULL DEFAULT 0 CHECK (priority BETWEEN -1e9 AND 1e9),
  min_hp       REAL NOT NULL DEFAULT 0 CHECK (min_hp BETWEEN 0 AND 100),
  max_hp       REAL NOT NULL DEFAULT 100 CHECK (max_hp BETWEEN min_hp AND 100),
  min_distance REAL NOT NULL DEFAULT 0 CHECK (min_distance BETWEEN 0 AND 1000),
  max_distance REAL NOT NULL DEFAULT 1000 CHECK (max_distance BETWEEN min_distance AND 1000),
  target_state TEXT,
  ready        TEXT,
  chance       REAL NOT NULL DEFAULT 100 CHECK (chance BETWEEN 0 AND 100),
  cooldown     REAL NOT NULL DEFAULT 0 CHECK (cooldown BETWEEN 0 AND 86400),
  once         INTEGER NOT NULL DEFAULT 0 CHECK (once BETWEEN 0 AND 1),
  action       TEXT NOT NULL CHECK (action IN ('press', 'hold', 'approach', 'retreat', 'circle', 'wait', 'fetch')),
  button       TEXT,
  duration     REAL NOT NULL DEFAULT 0 CHECK (duration BETWEEN 0 AND 60),
  become       TEXT REFERENCES ai DEFERRABLE INITIALLY DEFERRED,
  requires     TEXT,
  forbids      TEXT,
  target_tags  TEXT,
  resource     TEXT REFERENCES resources DEFERRABLE INITIALLY DEFERRED,
  max_resource REAL NOT NULL DEFAULT 100 CHECK (max_resource BETWEEN 0 AND 100),
  item         TEXT REFERENCES items DEFERRABLE INITIALLY DEFERRED
) STRICT;
INSERT INTO ai_rules (ai, priority, min_hp, max_hp, min_distance, max_distance, target_state, ready, chance,
    cooldown, once, action, button, duration, become)
  SELECT ai, priority, min_hp, max_hp, min_distance, max_distance, target_state, ready, chance,
    cooldown, once, action, button, duration, become FROM old_ai_rules;
DROP TABLE old_ai_rules;
