-- A column that may hold a formula changes its type, and SQLite can do that only by making its table again.

CREATE TEMP TABLE earlier AS SELECT * FROM attributes;
DROP TABLE attributes;
CREATE TABLE attributes (
  id TEXT NOT NULL PRIMARY KEY CHECK (id NOT IN ('', '*', 'loop', 'stay')),
  hp ANY NOT NULL CHECK (typeof(hp) = 'text' OR hp BETWEEN 1 AND 1000000000),
  phy_atk ANY NOT NULL DEFAULT 0 CHECK (typeof(phy_atk) = 'text' OR phy_atk BETWEEN 0 AND 1000000000),
  phy_def ANY NOT NULL DEFAULT 0 CHECK (typeof(phy_def) = 'text' OR phy_def BETWEEN -1000000000 AND 1000000000),
  magic_atk ANY NOT NULL DEFAULT 0 CHECK (typeof(magic_atk) = 'text' OR magic_atk BETWEEN 0 AND 1000000000),
  magic_def ANY NOT NULL DEFAULT 0 CHECK (typeof(magic_def) = 'text' OR magic_def BETWEEN -1000000000 AND 1000000000),
  crit_rate ANY NOT NULL DEFAULT 0 CHECK (typeof(crit_rate) = 'text' OR crit_rate BETWEEN 0 AND 100),
  crit_multiplier ANY NOT NULL DEFAULT 1.5 CHECK (typeof(crit_multiplier) = 'text' OR crit_multiplier BETWEEN 0 AND 1000),
  skill_speed ANY NOT NULL DEFAULT 1 CHECK (typeof(skill_speed) = 'text' OR skill_speed BETWEEN 0.0001 AND 1000),
  move_speed ANY NOT NULL DEFAULT 5 CHECK (typeof(move_speed) = 'text' OR move_speed BETWEEN 0 AND 1000),
  attack_speed ANY NOT NULL DEFAULT 1 CHECK (typeof(attack_speed) = 'text' OR attack_speed BETWEEN 0.0001 AND 1000),
  cast_speed ANY NOT NULL DEFAULT 1 CHECK (typeof(cast_speed) = 'text' OR cast_speed BETWEEN 0.0001 AND 1000),
  acceleration ANY CHECK (typeof(acceleration) = 'text' OR acceleration BETWEEN 0 AND 10000),
  air_acceleration ANY CHECK (typeof(air_acceleration) = 'text' OR air_acceleration BETWEEN 0 AND 10000),
  air_jumps ANY NOT NULL DEFAULT 0 CHECK (typeof(air_jumps) = 'text' OR air_jumps BETWEEN 0 AND 100),
  poise ANY NOT NULL DEFAULT 0 CHECK (typeof(poise) = 'text' OR poise BETWEEN 0 AND 1000000000),
  poise_recovery ANY NOT NULL DEFAULT 3 CHECK (typeof(poise_recovery) = 'text' OR poise_recovery BETWEEN 0.0001 AND 3600),
  guard_points ANY NOT NULL DEFAULT 0 CHECK (typeof(guard_points) = 'text' OR guard_points BETWEEN 0 AND 1000000000),
  guard_recovery ANY NOT NULL DEFAULT 3 CHECK (typeof(guard_recovery) = 'text' OR guard_recovery BETWEEN 0.0001 AND 3600),
  mass ANY NOT NULL DEFAULT 1 CHECK (typeof(mass) = 'text' OR mass BETWEEN 0.0001 AND 1000000),
  min_hp ANY NOT NULL DEFAULT 0 CHECK (typeof(min_hp) = 'text' OR min_hp BETWEEN 0 AND 1000000000),
  time_scale ANY NOT NULL DEFAULT 1 CHECK (typeof(time_scale) = 'text' OR time_scale BETWEEN 0.01 AND 1),
  stealth ANY NOT NULL DEFAULT 0 CHECK (typeof(stealth) = 'text' OR stealth BETWEEN -1000 AND 1000),
  detection ANY NOT NULL DEFAULT 2 CHECK (typeof(detection) = 'text' OR detection BETWEEN 0 AND 1000)
) STRICT;
INSERT INTO attributes (id, hp, phy_atk, phy_def, magic_atk, magic_def, crit_rate, crit_multiplier, skill_speed, move_speed, attack_speed, cast_speed, acceleration, air_acceleration, air_jumps, poise, poise_recovery, guard_points, guard_recovery, mass)
  SELECT id, hp, phy_atk, phy_def, magic_atk, magic_def, crit_rate, crit_multiplier, skill_speed, move_speed, attack_speed, cast_speed, acceleration, air_acceleration, air_jumps, poise, poise_recovery, guard_points, guard_recovery, mass FROM earlier;
DROP TABLE earlier;

CREATE TEMP TABLE earlier AS SELECT * FROM growth;
DROP TABLE growth;
CREATE TABLE growth (
  attributes TEXT NOT NULL REFERENCES attributes DEFERRABLE INITIALLY DEFERRED,
  attribute TEXT NOT NULL,
  per_level ANY NOT NULL CHECK (typeof(per_level) = 'text' OR per_level BETWEEN -1000000000 AND 1000000000),
  PRIMARY KEY (attributes, attribute)
) STRICT;
INSERT INTO growth (attributes, attribute, per_level)
  SELECT attributes, attribute, per_level FROM earlier;
DROP TABLE earlier;

CREATE TEMP TABLE earlier AS SELECT * FROM units;
DROP TABLE units;
CREATE TABLE units (
  id TEXT NOT NULL PRIMARY KEY CHECK (id NOT IN ('', '*', 'loop', 'stay')),
  name TEXT,
  attributes TEXT NOT NULL REFERENCES attributes DEFERRABLE INITIALLY DEFERRED,
  moveset TEXT NOT NULL REFERENCES movesets DEFERRABLE INITIALLY DEFERRED,
  radius ANY NOT NULL DEFAULT 0.4 CHECK (typeof(radius) = 'text' OR radius BETWEEN 0.0001 AND 50),
  height ANY NOT NULL DEFAULT 1.8 CHECK (typeof(height) = 'text' OR height BETWEEN 0.0001 AND 100),
  kind TEXT NOT NULL DEFAULT 'hero' CHECK (kind IN ('hero', 'minion', 'elite', 'boss', 'prop')),
  ai TEXT NOT NULL DEFAULT 'simple',
  ai_ref TEXT AS (nullif(ai, 'simple')) REFERENCES ai DEFERRABLE INITIALLY DEFERRED,
  step_height ANY NOT NULL DEFAULT 0.35 CHECK (typeof(step_height) = 'text' OR step_height BETWEEN 0 AND 100),
  mantle_height ANY NOT NULL DEFAULT 2 CHECK (typeof(mantle_height) = 'text' OR mantle_height BETWEEN 0 AND 100),
  layer_1 TEXT REFERENCES movesets DEFERRABLE INITIALLY DEFERRED,
  layer_2 TEXT REFERENCES movesets DEFERRABLE INITIALLY DEFERRED,
  tags TEXT,
  passive TEXT REFERENCES effects DEFERRABLE INITIALLY DEFERRED,
  inventory ANY NOT NULL DEFAULT 8 CHECK (typeof(inventory) = 'text' OR inventory BETWEEN 0 AND 32),
  length ANY CHECK (typeof(length) = 'text' OR length BETWEEN 0.0001 AND 100),
  turning_radius ANY CHECK (typeof(turning_radius) = 'text' OR turning_radius BETWEEN 0.1 AND 1000),
  reverse ANY NOT NULL DEFAULT 0.5 CHECK (typeof(reverse) = 'text' OR reverse BETWEEN 0 AND 1),
  fall_damage ANY NOT NULL DEFAULT 0 CHECK (typeof(fall_damage) = 'text' OR fall_damage BETWEEN 0 AND 1000000000),
  model TEXT REFERENCES models DEFERRABLE INITIALLY DEFERRED,
  CHECK (height >= 2 * radius)
) STRICT;
INSERT INTO units (id, name, attributes, moveset, radius, height, kind, ai, step_height, mantle_height, layer_1, layer_2, tags, passive, inventory)
  SELECT id, name, attributes, moveset, radius, height, kind, ai, step_height, mantle_height, layer_1, layer_2, tags, passive, inventory FROM earlier;
DROP TABLE earlier;
CREATE INDEX units_by_moveset ON units (moveset);
CREATE INDEX units_by_ai ON units (ai_ref);

CREATE TEMP TABLE earlier AS SELECT * FROM unit_skills;
DROP TABLE unit_skills;
CREATE TABLE unit_skills (
  unit TEXT NOT NULL REFERENCES units DEFERRABLE INITIALLY DEFERRED,
  slot TEXT NOT NULL,
  skill TEXT NOT NULL REFERENCES skills DEFERRABLE INITIALLY DEFERRED,
  level ANY CHECK (typeof(level) = 'text' OR level BETWEEN 1 AND 1000),
  PRIMARY KEY (unit, slot)
) STRICT;
INSERT INTO unit_skills (unit, slot, skill, level)
  SELECT unit, slot, skill, level FROM earlier;
DROP TABLE earlier;

CREATE TEMP TABLE earlier AS SELECT * FROM resources;
DROP TABLE resources;
CREATE TABLE resources (
  id TEXT NOT NULL PRIMARY KEY CHECK (id NOT IN ('', '*', 'loop', 'stay')),
  max ANY NOT NULL DEFAULT 100 CHECK (typeof(max) = 'text' OR max BETWEEN 0 AND 1000000000),
  start ANY NOT NULL DEFAULT 100 CHECK (typeof(start) = 'text' OR start BETWEEN 0 AND 100),
  regen ANY NOT NULL DEFAULT 0 CHECK (typeof(regen) = 'text' OR regen BETWEEN -1000000000 AND 1000000000),
  regen_delay ANY NOT NULL DEFAULT 0 CHECK (typeof(regen_delay) = 'text' OR regen_delay BETWEEN 0 AND 3600)
) STRICT;
INSERT INTO resources (id, max, start, regen, regen_delay)
  SELECT id, max, start, regen, regen_delay FROM earlier;
DROP TABLE earlier;

CREATE TEMP TABLE earlier AS SELECT * FROM unit_resources;
DROP TABLE unit_resources;
CREATE TABLE unit_resources (
  unit TEXT NOT NULL REFERENCES units DEFERRABLE INITIALLY DEFERRED,
  resource TEXT NOT NULL REFERENCES resources DEFERRABLE INITIALLY DEFERRED,
  max ANY CHECK (typeof(max) = 'text' OR max BETWEEN 0 AND 1000000000),
  regen ANY CHECK (typeof(regen) = 'text' OR regen BETWEEN -1000000000 AND 1000000000),
  PRIMARY KEY (unit, resource)
) STRICT;
INSERT INTO unit_resources (unit, resource, max, regen)
  SELECT unit, resource, max, regen FROM earlier;
DROP TABLE earlier;

CREATE TEMP TABLE earlier AS SELECT * FROM movesets;
DROP TABLE movesets;
CREATE TABLE movesets (
  id TEXT NOT NULL PRIMARY KEY CHECK (id NOT IN ('', '*', 'loop', 'stay')),
  initial TEXT NOT NULL,
  lock_button TEXT,
  next_button TEXT,
  previous_button TEXT,
  lock_range ANY NOT NULL DEFAULT 15 CHECK (typeof(lock_range) = 'text' OR lock_range BETWEEN 0 AND 1000),
  FOREIGN KEY (id, initial) REFERENCES states DEFERRABLE INITIALLY DEFERRED
) STRICT;
INSERT INTO movesets (id, initial, lock_button, next_button, previous_button, lock_range)
  SELECT id, initial, lock_button, next_button, previous_button, lock_range FROM earlier;
DROP TABLE earlier;

CREATE TEMP TABLE earlier AS SELECT * FROM states;
DROP TABLE states;
CREATE TABLE states (
  moveset TEXT NOT NULL REFERENCES movesets DEFERRABLE INITIALLY DEFERRED,
  id TEXT NOT NULL CHECK (id NOT IN ('', '*', 'loop', 'stay')),
  duration ANY NOT NULL CHECK (typeof(duration) = 'text' OR duration BETWEEN 0.0001 AND 3600),
  on_end TEXT NOT NULL DEFAULT 'loop',
  on_end_ref TEXT AS (nullif(nullif(on_end, 'loop'), 'stay')),
  slot TEXT,
  groups TEXT,
  move ANY NOT NULL DEFAULT 0 CHECK (typeof(move) = 'text' OR move BETWEEN 0 AND 100),
  turn ANY NOT NULL DEFAULT 0 CHECK (typeof(turn) = 'text' OR turn BETWEEN 0 AND 1000000),
  animation TEXT,
  speed TEXT NOT NULL DEFAULT 'auto' CHECK (speed IN ('auto', 'none', 'skill_speed', 'attack_speed', 'cast_speed', 'move_speed')),
  repeat_from ANY NOT NULL DEFAULT 0 CHECK (typeof(repeat_from) = 'text' OR repeat_from BETWEEN 0 AND 1),
  repeat_to ANY NOT NULL DEFAULT 1 CHECK ('text' IN (typeof(repeat_to), typeof(repeat_from)) OR repeat_to BETWEEN repeat_from AND 1),
  repeats ANY NOT NULL DEFAULT 0 CHECK (typeof(repeats) = 'text' OR repeats BETWEEN 0 AND 10000),
  facing TEXT NOT NULL DEFAULT 'move' CHECK (facing IN ('move', 'aim', 'lock')),
  jump ANY NOT NULL DEFAULT 0 CHECK (typeof(jump) = 'text' OR jump BETWEEN 0 AND 1000),
  height ANY NOT NULL DEFAULT 1 CHECK (typeof(height) = 'text' OR height BETWEEN 0.01 AND 1),
  combo TEXT NOT NULL DEFAULT 'keep' CHECK (combo IN ('keep', 'add', 'reset')),
  ai_allows TEXT NOT NULL DEFAULT 'attack circle dodge guard trade',
  tags TEXT,
  move_scale ANY NOT NULL DEFAULT 1 CHECK (typeof(move_scale) = 'text' OR move_scale BETWEEN 0 AND 100),
  charging INTEGER NOT NULL DEFAULT 0 CHECK (charging BETWEEN 0 AND 1),
  PRIMARY KEY (moveset, id),
  FOREIGN KEY (moveset, on_end_ref) REFERENCES states DEFERRABLE INITIALLY DEFERRED
) STRICT;
INSERT INTO states (moveset, id, duration, on_end, slot, groups, move, turn, animation, speed, repeat_from, repeat_to, repeats, facing, jump, height, combo, ai_allows, tags, move_scale, charging)
  SELECT moveset, id, duration, on_end, slot, groups, move, turn, animation, speed, repeat_from, repeat_to, repeats, facing, jump, height, combo, ai_allows, tags, move_scale, charging FROM earlier;
DROP TABLE earlier;
CREATE INDEX states_by_on_end ON states (moveset, on_end_ref);

CREATE TEMP TABLE earlier AS SELECT * FROM transitions;
DROP TABLE transitions;
CREATE TABLE transitions (
  moveset TEXT NOT NULL REFERENCES movesets DEFERRABLE INITIALLY DEFERRED,
  state TEXT NOT NULL,
  state_ref TEXT AS (CASE WHEN state <> '*' AND substr(state, 1, 1) <> '@' THEN state END),
  trigger TEXT NOT NULL,
  opens ANY NOT NULL DEFAULT 0 CHECK (typeof(opens) = 'text' OR opens BETWEEN 0 AND 1),
  closes ANY NOT NULL DEFAULT 1 CHECK ('text' IN (typeof(closes), typeof(opens)) OR closes BETWEEN opens AND 1),
  target TEXT NOT NULL,
  target_ref TEXT AS (nullif(target, 'stay')),
  priority ANY NOT NULL DEFAULT 0 CHECK (typeof(priority) = 'text' OR priority BETWEEN -1000000000 AND 1000000000),
  step ANY CHECK (typeof(step) = 'text' OR step BETWEEN 0 AND 1000),
  standing TEXT NOT NULL DEFAULT 'any' CHECK (standing IN ('any', 'ground', 'air')),
  holding TEXT,
  min_move ANY NOT NULL DEFAULT 0 CHECK (typeof(min_move) = 'text' OR min_move BETWEEN 0 AND 1),
  below_move ANY CHECK ('text' IN (typeof(below_move), typeof(min_move)) OR below_move BETWEEN min_move AND 1),
  requires TEXT,
  forbids TEXT,
  "when" TEXT,
  direction TEXT,
  relative_to TEXT NOT NULL DEFAULT 'facing' CHECK (relative_to IN ('facing', 'lock')),
  buffer ANY CHECK (typeof(buffer) = 'text' OR buffer BETWEEN 0 AND 60),
  FOREIGN KEY (moveset, state_ref) REFERENCES states DEFERRABLE INITIALLY DEFERRED,
  FOREIGN KEY (moveset, target_ref) REFERENCES states DEFERRABLE INITIALLY DEFERRED
) STRICT;
INSERT INTO transitions (moveset, state, trigger, opens, closes, target, priority, step, standing, holding, min_move, below_move, requires, forbids)
  SELECT moveset, state, trigger, opens, closes, target, priority, step, standing, holding, min_move, below_move, requires, forbids FROM earlier;
DROP TABLE earlier;

CREATE TEMP TABLE earlier AS SELECT * FROM sequences;
DROP TABLE sequences;
CREATE TABLE sequences (
  id TEXT NOT NULL PRIMARY KEY CHECK (id NOT IN ('', '*', 'loop', 'stay')),
  steps TEXT NOT NULL,
  within ANY NOT NULL DEFAULT 0.3 CHECK (typeof(within) = 'text' OR within BETWEEN 0.0001 AND 60)
) STRICT;
INSERT INTO sequences (id, steps, within)
  SELECT id, steps, within FROM earlier;
DROP TABLE earlier;

CREATE TEMP TABLE earlier AS SELECT * FROM windows;
DROP TABLE windows;
CREATE TABLE windows (
  moveset TEXT NOT NULL,
  state TEXT NOT NULL,
  kind TEXT NOT NULL CHECK (kind IN ('guard', 'invulnerable', 'ghost', 'parry', 'track', 'steer', 'mantle', 'cover')),
  opens ANY NOT NULL DEFAULT 0 CHECK (typeof(opens) = 'text' OR opens BETWEEN 0 AND 1),
  closes ANY NOT NULL DEFAULT 1 CHECK ('text' IN (typeof(closes), typeof(opens)) OR closes BETWEEN opens AND 1),
  arc ANY NOT NULL DEFAULT 180 CHECK (typeof(arc) = 'text' OR arc BETWEEN 0 AND 360),
  turn ANY NOT NULL DEFAULT 720 CHECK (typeof(turn) = 'text' OR turn BETWEEN 0 AND 1000000),
  FOREIGN KEY (moveset, state) REFERENCES states DEFERRABLE INITIALLY DEFERRED
) STRICT;
INSERT INTO windows (moveset, state, kind, opens, closes, arc, turn)
  SELECT moveset, state, kind, opens, closes, arc, turn FROM earlier;
DROP TABLE earlier;

CREATE TEMP TABLE earlier AS SELECT * FROM hitboxes;
DROP TABLE hitboxes;
CREATE TABLE hitboxes (
  moveset TEXT NOT NULL,
  state TEXT NOT NULL,
  opens ANY NOT NULL DEFAULT 0 CHECK (typeof(opens) = 'text' OR opens BETWEEN 0 AND 1),
  closes ANY NOT NULL DEFAULT 1 CHECK ('text' IN (typeof(closes), typeof(opens)) OR closes BETWEEN opens AND 1),
  track TEXT NOT NULL,
  radius ANY NOT NULL DEFAULT 0.05 CHECK (typeof(radius) = 'text' OR radius BETWEEN 0 AND 100),
  strike ANY NOT NULL DEFAULT 1 CHECK (typeof(strike) = 'text' OR strike BETWEEN 0 AND 1000000000),
  damage_scale ANY NOT NULL DEFAULT 1 CHECK (typeof(damage_scale) = 'text' OR damage_scale BETWEEN 0 AND 1000),
  hit_stop ANY NOT NULL DEFAULT 0 CHECK (typeof(hit_stop) = 'text' OR hit_stop BETWEEN 0 AND 60),
  launch ANY NOT NULL DEFAULT 0 CHECK (typeof(launch) = 'text' OR launch BETWEEN -1000 AND 1000),
  shape TEXT NOT NULL DEFAULT 'blade' CHECK (shape IN ('blade', 'sphere', 'box')),
  width ANY NOT NULL DEFAULT 0.5 CHECK (typeof(width) = 'text' OR width BETWEEN 0 AND 100),
  height ANY NOT NULL DEFAULT 0.5 CHECK (typeof(height) = 'text' OR height BETWEEN 0 AND 100),
  interval ANY NOT NULL DEFAULT 0 CHECK (typeof(interval) = 'text' OR interval BETWEEN 0 AND 60),
  effect TEXT,
  guard_stop ANY CHECK (typeof(guard_stop) = 'text' OR guard_stop BETWEEN 0 AND 60),
  ease ANY NOT NULL DEFAULT 0 CHECK (typeof(ease) = 'text' OR ease BETWEEN 0 AND 60),
  whole_match INTEGER NOT NULL DEFAULT 0 CHECK (whole_match BETWEEN 0 AND 1),
  knockdown INTEGER NOT NULL DEFAULT 0 CHECK (knockdown BETWEEN 0 AND 1),
  turns_victim INTEGER NOT NULL DEFAULT 0 CHECK (turns_victim BETWEEN 0 AND 1),
  unblockable INTEGER NOT NULL DEFAULT 0 CHECK (unblockable BETWEEN 0 AND 1),
  chip ANY NOT NULL DEFAULT 0 CHECK (typeof(chip) = 'text' OR chip BETWEEN 0 AND 1),
  poise_damage ANY CHECK (typeof(poise_damage) = 'text' OR poise_damage BETWEEN 0 AND 1000000000),
  guard_damage ANY CHECK (typeof(guard_damage) = 'text' OR guard_damage BETWEEN 0 AND 1000000000),
  knockback ANY NOT NULL DEFAULT 0 CHECK (typeof(knockback) = 'text' OR knockback BETWEEN 0 AND 1000),
  guard_knockback ANY NOT NULL DEFAULT 0 CHECK (typeof(guard_knockback) = 'text' OR guard_knockback BETWEEN 0 AND 1000),
  knockback_time ANY NOT NULL DEFAULT 0.2 CHECK (typeof(knockback_time) = 'text' OR knockback_time BETWEEN 0.0001 AND 60),
  rebounds ANY NOT NULL DEFAULT 0 CHECK (typeof(rebounds) = 'text' OR rebounds BETWEEN 0 AND 100),
  rebound ANY NOT NULL DEFAULT 0.5 CHECK (typeof(rebound) = 'text' OR rebound BETWEEN 0 AND 1),
  FOREIGN KEY (moveset, state) REFERENCES states DEFERRABLE INITIALLY DEFERRED
) STRICT;
INSERT INTO hitboxes (moveset, state, opens, closes, track, radius, strike, damage_scale, hit_stop, launch, shape, width, height, interval, effect, guard_stop, ease, whole_match, knockdown, turns_victim, unblockable, chip, poise_damage, guard_damage, knockback, guard_knockback, knockback_time)
  SELECT moveset, state, opens, closes, track, radius, strike, damage_scale, hit_stop, launch, shape, width, height, interval, effect, guard_stop, ease, whole_match, knockdown, turns_victim, unblockable, chip, poise_damage, guard_damage, knockback, guard_knockback, knockback_time FROM earlier;
DROP TABLE earlier;

CREATE TEMP TABLE earlier AS SELECT * FROM track_keys;
DROP TABLE track_keys;
CREATE TABLE track_keys (
  track TEXT NOT NULL CHECK (track NOT IN ('', '*', 'loop', 'stay')),
  time REAL NOT NULL CHECK (time BETWEEN 0 AND 1),
  base_x ANY NOT NULL CHECK (typeof(base_x) = 'text' OR base_x BETWEEN -100 AND 100),
  base_y ANY NOT NULL CHECK (typeof(base_y) = 'text' OR base_y BETWEEN -100 AND 100),
  base_z ANY NOT NULL CHECK (typeof(base_z) = 'text' OR base_z BETWEEN -100 AND 100),
  tip_x ANY NOT NULL CHECK (typeof(tip_x) = 'text' OR tip_x BETWEEN -100 AND 100),
  tip_y ANY NOT NULL CHECK (typeof(tip_y) = 'text' OR tip_y BETWEEN -100 AND 100),
  tip_z ANY NOT NULL CHECK (typeof(tip_z) = 'text' OR tip_z BETWEEN -100 AND 100),
  PRIMARY KEY (track, time)
) STRICT;
INSERT INTO track_keys (track, time, base_x, base_y, base_z, tip_x, tip_y, tip_z)
  SELECT track, time, base_x, base_y, base_z, tip_x, tip_y, tip_z FROM earlier;
DROP TABLE earlier;

CREATE TEMP TABLE earlier AS SELECT * FROM hit_stops;
DROP TABLE hit_stops;
CREATE TABLE hit_stops (
  moveset TEXT NOT NULL,
  state TEXT NOT NULL,
  time ANY NOT NULL CHECK (typeof(time) = 'text' OR time BETWEEN 0 AND 1),
  duration ANY NOT NULL CHECK (typeof(duration) = 'text' OR duration BETWEEN 0.0001 AND 60),
  ease ANY NOT NULL DEFAULT 0 CHECK (typeof(ease) = 'text' OR ease BETWEEN 0 AND 60),
  whole_match INTEGER NOT NULL DEFAULT 0 CHECK (whole_match BETWEEN 0 AND 1),
  FOREIGN KEY (moveset, state) REFERENCES states DEFERRABLE INITIALLY DEFERRED
) STRICT;
INSERT INTO hit_stops (moveset, state, time, duration, ease, whole_match)
  SELECT moveset, state, time, duration, ease, whole_match FROM earlier;
DROP TABLE earlier;

CREATE TEMP TABLE earlier AS SELECT * FROM motions;
DROP TABLE motions;
CREATE TABLE motions (
  moveset TEXT NOT NULL,
  state TEXT NOT NULL,
  opens ANY NOT NULL DEFAULT 0 CHECK (typeof(opens) = 'text' OR opens BETWEEN 0 AND 1),
  closes ANY NOT NULL DEFAULT 1 CHECK ('text' IN (typeof(closes), typeof(opens)) OR closes BETWEEN opens AND 1),
  x ANY NOT NULL DEFAULT 0 CHECK (typeof(x) = 'text' OR x BETWEEN -4000 AND 4000),
  y ANY NOT NULL DEFAULT 0 CHECK (typeof(y) = 'text' OR y BETWEEN -4000 AND 4000),
  z ANY NOT NULL DEFAULT 0 CHECK (typeof(z) = 'text' OR z BETWEEN -4000 AND 4000),
  curve TEXT,
  no_gravity INTEGER NOT NULL DEFAULT 0 CHECK (no_gravity BETWEEN 0 AND 1),
  stop_distance ANY CHECK (typeof(stop_distance) = 'text' OR stop_distance BETWEEN 0 AND 100),
  turn ANY NOT NULL DEFAULT 0 CHECK (typeof(turn) = 'text' OR turn BETWEEN -3600 AND 3600),
  FOREIGN KEY (moveset, state) REFERENCES states DEFERRABLE INITIALLY DEFERRED
) STRICT;
INSERT INTO motions (moveset, state, opens, closes, x, y, z, curve, no_gravity, stop_distance)
  SELECT moveset, state, opens, closes, x, y, z, curve, no_gravity, stop_distance FROM earlier;
DROP TABLE earlier;

CREATE TEMP TABLE earlier AS SELECT * FROM curve_keys;
DROP TABLE curve_keys;
CREATE TABLE curve_keys (
  curve TEXT NOT NULL CHECK (curve NOT IN ('', '*', 'loop', 'stay')),
  time REAL NOT NULL CHECK (time BETWEEN 0 AND 1),
  value ANY NOT NULL CHECK (typeof(value) = 'text' OR value BETWEEN -10 AND 10),
  PRIMARY KEY (curve, time)
) STRICT;
INSERT INTO curve_keys (curve, time, value)
  SELECT curve, time, value FROM earlier;
DROP TABLE earlier;

CREATE TEMP TABLE earlier AS SELECT * FROM cues;
DROP TABLE cues;
CREATE TABLE cues (
  moveset TEXT NOT NULL,
  state TEXT NOT NULL,
  time ANY NOT NULL CHECK (typeof(time) = 'text' OR time BETWEEN 0 AND 1),
  name TEXT NOT NULL,
  always INTEGER NOT NULL DEFAULT 0 CHECK (always BETWEEN 0 AND 1),
  first_pass INTEGER NOT NULL DEFAULT 0 CHECK (first_pass BETWEEN 0 AND 1),
  switch TEXT NOT NULL DEFAULT 'none' CHECK (switch IN ('none', 'on', 'off')),
  FOREIGN KEY (moveset, state) REFERENCES states DEFERRABLE INITIALLY DEFERRED
) STRICT;
INSERT INTO cues (moveset, state, time, name, always, first_pass, switch)
  SELECT moveset, state, time, name, always, first_pass, switch FROM earlier;
DROP TABLE earlier;

CREATE TEMP TABLE earlier AS SELECT * FROM acts;
DROP TABLE acts;
CREATE TABLE acts (
  moveset TEXT NOT NULL,
  state TEXT NOT NULL,
  opens ANY NOT NULL DEFAULT 0 CHECK (typeof(opens) = 'text' OR opens BETWEEN 0 AND 1),
  closes ANY NOT NULL DEFAULT 1 CHECK ('text' IN (typeof(closes), typeof(opens)) OR closes BETWEEN opens AND 1),
  act TEXT NOT NULL DEFAULT 'release' CHECK (act IN ('release', 'reload', 'next_weapon', 'previous_weapon', 'equip', 'unequip', 'drop', 'pick_up', 'use')),
  count ANY NOT NULL DEFAULT 1 CHECK (typeof(count) = 'text' OR count BETWEEN 1 AND 100),
  item TEXT REFERENCES items DEFERRABLE INITIALLY DEFERRED,
  FOREIGN KEY (moveset, state) REFERENCES states DEFERRABLE INITIALLY DEFERRED
) STRICT;
INSERT INTO acts (moveset, state, opens, closes, act, count, item)
  SELECT moveset, state, opens, closes, act, count, item FROM earlier;
DROP TABLE earlier;

CREATE TABLE state_effects (
  moveset TEXT NOT NULL,
  state TEXT NOT NULL,
  occasion TEXT NOT NULL CHECK (occasion IN ('enter', 'leave')),
  effect TEXT NOT NULL REFERENCES effects DEFERRABLE INITIALLY DEFERRED,
  chance ANY NOT NULL DEFAULT 100 CHECK (typeof(chance) = 'text' OR chance BETWEEN 0 AND 100),
  "when" TEXT,
  cooldown ANY NOT NULL DEFAULT 0 CHECK (typeof(cooldown) = 'text' OR cooldown BETWEEN 0 AND 86400),
  FOREIGN KEY (moveset, state) REFERENCES states DEFERRABLE INITIALLY DEFERRED
) STRICT;

CREATE TEMP TABLE earlier AS SELECT * FROM skills;
DROP TABLE skills;
CREATE TABLE skills (
  id TEXT NOT NULL PRIMARY KEY CHECK (id NOT IN ('', '*', 'loop', 'stay')),
  cooldown ANY NOT NULL DEFAULT 0 CHECK (typeof(cooldown) = 'text' OR cooldown BETWEEN 0 AND 86400),
  phy_damage ANY NOT NULL DEFAULT 0 CHECK (typeof(phy_damage) = 'text' OR phy_damage BETWEEN -1000000000 AND 1000000000),
  magic_damage ANY NOT NULL DEFAULT 0 CHECK (typeof(magic_damage) = 'text' OR magic_damage BETWEEN 0 AND 1000000000),
  atk_scale ANY NOT NULL DEFAULT 1 CHECK (typeof(atk_scale) = 'text' OR atk_scale BETWEEN 0 AND 1000),
  hit_max ANY CHECK (typeof(hit_max) = 'text' OR hit_max BETWEEN 1 AND 1000000000),
  range ANY CHECK (typeof(range) = 'text' OR range BETWEEN 0 AND 1000),
  charges ANY NOT NULL DEFAULT 1 CHECK (typeof(charges) = 'text' OR charges BETWEEN 1 AND 100),
  cooldown_group TEXT,
  group_cooldown ANY CHECK (typeof(group_cooldown) = 'text' OR group_cooldown BETWEEN 0 AND 86400),
  paid_at TEXT NOT NULL DEFAULT 'begin' CHECK (paid_at IN ('begin', 'release')),
  standing TEXT NOT NULL DEFAULT 'any' CHECK (standing IN ('any', 'ground', 'air')),
  requires TEXT,
  forbids TEXT,
  ignores_silence INTEGER NOT NULL DEFAULT 0 CHECK (ignores_silence BETWEEN 0 AND 1),
  weapon TEXT REFERENCES items DEFERRABLE INITIALLY DEFERRED,
  ammo ANY NOT NULL DEFAULT 0 CHECK (typeof(ammo) = 'text' OR ammo BETWEEN 0 AND 1000000000),
  targeting TEXT NOT NULL DEFAULT 'forward' CHECK (targeting IN ('forward', 'self', 'aim', 'ground', 'point', 'selected', 'nearest', 'chosen', 'held')),
  targets TEXT NOT NULL DEFAULT 'enemies' CHECK (targets IN ('enemies', 'allies', 'all', 'props')),
  target_range ANY NOT NULL DEFAULT 30 CHECK (typeof(target_range) = 'text' OR target_range BETWEEN 0 AND 1000),
  needs_target INTEGER NOT NULL DEFAULT 0 CHECK (needs_target BETWEEN 0 AND 1),
  charge_time ANY NOT NULL DEFAULT 0 CHECK (typeof(charge_time) = 'text' OR charge_time BETWEEN 0 AND 3600),
  charge_power ANY NOT NULL DEFAULT 2 CHECK (typeof(charge_power) = 'text' OR charge_power BETWEEN 0 AND 1000),
  lag_compensation TEXT NOT NULL DEFAULT 'hitscan' CHECK (lag_compensation IN ('hitscan', 'on', 'off')),
  tags TEXT,
  damage_type TEXT,
  damage_type_ref TEXT AS (nullif(nullif(damage_type, 'physical'), 'magic')) REFERENCES damage_types DEFERRABLE INITIALLY DEFERRED,
  "when" TEXT,
  name TEXT
) STRICT;
INSERT INTO skills (id, cooldown, phy_damage, magic_damage, atk_scale, hit_max, range, charges, cooldown_group, group_cooldown, paid_at, standing, requires, forbids, ignores_silence, weapon, ammo, targeting, targets, target_range, needs_target, charge_time, charge_power, lag_compensation)
  SELECT id, cooldown, phy_damage, magic_damage, atk_scale, hit_max, range, charges, cooldown_group, group_cooldown, paid_at, standing, requires, forbids, ignores_silence, weapon, ammo, targeting, targets, target_range, needs_target, charge_time, charge_power, lag_compensation FROM earlier;
DROP TABLE earlier;

CREATE TEMP TABLE earlier AS SELECT * FROM skill_levels;
DROP TABLE skill_levels;
CREATE TABLE skill_levels (
  skill TEXT NOT NULL REFERENCES skills DEFERRABLE INITIALLY DEFERRED,
  level INTEGER NOT NULL CHECK (level BETWEEN 1 AND 1000),
  cooldown ANY CHECK (typeof(cooldown) = 'text' OR cooldown BETWEEN 0 AND 86400),
  phy_damage ANY CHECK (typeof(phy_damage) = 'text' OR phy_damage BETWEEN -1000000000 AND 1000000000),
  magic_damage ANY CHECK (typeof(magic_damage) = 'text' OR magic_damage BETWEEN 0 AND 1000000000),
  atk_scale ANY CHECK (typeof(atk_scale) = 'text' OR atk_scale BETWEEN 0 AND 1000),
  power ANY CHECK (typeof(power) = 'text' OR power BETWEEN 0 AND 1000),
  cost_scale ANY CHECK (typeof(cost_scale) = 'text' OR cost_scale BETWEEN 0 AND 1000),
  PRIMARY KEY (skill, level)
) STRICT;
INSERT INTO skill_levels (skill, level, cooldown, phy_damage, magic_damage, atk_scale, power, cost_scale)
  SELECT skill, level, cooldown, phy_damage, magic_damage, atk_scale, power, cost_scale FROM earlier;
DROP TABLE earlier;

CREATE TEMP TABLE earlier AS SELECT * FROM skill_costs;
DROP TABLE skill_costs;
CREATE TABLE skill_costs (
  skill TEXT NOT NULL REFERENCES skills DEFERRABLE INITIALLY DEFERRED,
  resource TEXT NOT NULL REFERENCES resources DEFERRABLE INITIALLY DEFERRED,
  amount ANY NOT NULL CHECK (typeof(amount) = 'text' OR amount BETWEEN 0 AND 1000000),
  per TEXT NOT NULL DEFAULT 'use' CHECK (per IN ('use', 'release'))
) STRICT;
INSERT INTO skill_costs (skill, resource, amount, per)
  SELECT skill, resource, amount, per FROM earlier;
DROP TABLE earlier;

CREATE TEMP TABLE earlier AS SELECT * FROM skill_effects;
DROP TABLE skill_effects;
CREATE TABLE skill_effects (
  skill TEXT NOT NULL REFERENCES skills DEFERRABLE INITIALLY DEFERRED,
  occasion TEXT NOT NULL CHECK (occasion IN ('begin', 'release', 'hit', 'crit', 'kill')),
  effect TEXT NOT NULL REFERENCES effects DEFERRABLE INITIALLY DEFERRED,
  recipient TEXT NOT NULL DEFAULT 'target' CHECK (recipient IN ('target', 'self')),
  chance ANY NOT NULL DEFAULT 100 CHECK (typeof(chance) = 'text' OR chance BETWEEN 0 AND 100),
  "when" TEXT,
  cooldown ANY NOT NULL DEFAULT 0 CHECK (typeof(cooldown) = 'text' OR cooldown BETWEEN 0 AND 86400),
  once_per_cast INTEGER NOT NULL DEFAULT 0 CHECK (once_per_cast BETWEEN 0 AND 1)
) STRICT;
INSERT INTO skill_effects (skill, occasion, effect, recipient, chance)
  SELECT skill, occasion, effect, recipient, chance FROM earlier;
DROP TABLE earlier;

CREATE TEMP TABLE earlier AS SELECT * FROM shots;
DROP TABLE shots;
CREATE TABLE shots (
  skill TEXT NOT NULL REFERENCES skills DEFERRABLE INITIALLY DEFERRED,
  projectile TEXT NOT NULL REFERENCES projectiles DEFERRABLE INITIALLY DEFERRED,
  origin TEXT NOT NULL DEFAULT 'unit' CHECK (origin IN ('unit', 'point')),
  x ANY NOT NULL DEFAULT 0 CHECK (typeof(x) = 'text' OR x BETWEEN -100 AND 100),
  y ANY CHECK (typeof(y) = 'text' OR y BETWEEN -100 AND 100),
  z ANY NOT NULL DEFAULT 0 CHECK (typeof(z) = 'text' OR z BETWEEN -100 AND 100),
  count ANY NOT NULL DEFAULT 1 CHECK (typeof(count) = 'text' OR count BETWEEN 1 AND 100),
  fan ANY NOT NULL DEFAULT 0 CHECK (typeof(fan) = 'text' OR fan BETWEEN 0 AND 360),
  spread ANY NOT NULL DEFAULT 0 CHECK (typeof(spread) = 'text' OR spread BETWEEN 0 AND 180),
  stagger ANY NOT NULL DEFAULT 0 CHECK (typeof(stagger) = 'text' OR stagger BETWEEN 0 AND 60),
  yaw ANY NOT NULL DEFAULT 0 CHECK (typeof(yaw) = 'text' OR yaw BETWEEN -180 AND 180),
  pitch ANY NOT NULL DEFAULT 0 CHECK (typeof(pitch) = 'text' OR pitch BETWEEN -90 AND 90)
) STRICT;
INSERT INTO shots (skill, projectile, origin, x, y, z, count, fan, spread, stagger)
  SELECT skill, projectile, origin, x, y, z, count, fan, spread, stagger FROM earlier;
DROP TABLE earlier;

CREATE TEMP TABLE earlier AS SELECT * FROM projectiles;
DROP TABLE projectiles;
CREATE TABLE projectiles (
  id TEXT NOT NULL PRIMARY KEY CHECK (id NOT IN ('', '*', 'loop', 'stay')),
  kind TEXT NOT NULL DEFAULT 'missile' CHECK (kind IN ('missile', 'hitscan', 'area', 'aura')),
  radius ANY NOT NULL DEFAULT 0.05 CHECK (typeof(radius) = 'text' OR radius BETWEEN 0 AND 100),
  delay ANY NOT NULL DEFAULT 0 CHECK (typeof(delay) = 'text' OR delay BETWEEN 0 AND 60),
  lifetime ANY CHECK (typeof(lifetime) = 'text' OR lifetime BETWEEN 0.0001 AND 3600),
  range ANY NOT NULL DEFAULT 100 CHECK (typeof(range) = 'text' OR range BETWEEN 0 AND 1000),
  speed ANY NOT NULL DEFAULT 20 CHECK (typeof(speed) = 'text' OR speed BETWEEN 0 AND 1000),
  acceleration ANY NOT NULL DEFAULT 0 CHECK (typeof(acceleration) = 'text' OR acceleration BETWEEN -10000 AND 10000),
  max_speed ANY NOT NULL DEFAULT 1000 CHECK (typeof(max_speed) = 'text' OR max_speed BETWEEN 0 AND 1000),
  gravity ANY NOT NULL DEFAULT 0 CHECK (typeof(gravity) = 'text' OR gravity BETWEEN 0 AND 10),
  turn ANY NOT NULL DEFAULT 0 CHECK (typeof(turn) = 'text' OR turn BETWEEN 0 AND 1000000),
  homing_delay ANY NOT NULL DEFAULT 0 CHECK (typeof(homing_delay) = 'text' OR homing_delay BETWEEN 0 AND 60),
  seek_range ANY NOT NULL DEFAULT 15 CHECK (typeof(seek_range) = 'text' OR seek_range BETWEEN 0 AND 1000),
  return_after ANY NOT NULL DEFAULT 0 CHECK (typeof(return_after) = 'text' OR return_after BETWEEN 0 AND 60),
  pierce ANY NOT NULL DEFAULT 0 CHECK (typeof(pierce) = 'text' OR pierce BETWEEN 0 AND 1024),
  bounces ANY NOT NULL DEFAULT 0 CHECK (typeof(bounces) = 'text' OR bounces BETWEEN 0 AND 100),
  bounciness ANY NOT NULL DEFAULT 1 CHECK (typeof(bounciness) = 'text' OR bounciness BETWEEN 0 AND 1),
  chains ANY NOT NULL DEFAULT 0 CHECK (typeof(chains) = 'text' OR chains BETWEEN 0 AND 100),
  stick ANY NOT NULL DEFAULT 0 CHECK (typeof(stick) = 'text' OR stick BETWEEN 0 AND 3600),
  splash TEXT REFERENCES projectiles DEFERRABLE INITIALLY DEFERRED,
  clash ANY NOT NULL DEFAULT 0 CHECK (typeof(clash) = 'text' OR clash BETWEEN 0 AND 1000),
  reflectable INTEGER NOT NULL DEFAULT 0 CHECK (reflectable BETWEEN 0 AND 1),
  pulls INTEGER NOT NULL DEFAULT 0 CHECK (pulls BETWEEN 0 AND 1),
  falloff_start ANY NOT NULL DEFAULT 0 CHECK (typeof(falloff_start) = 'text' OR falloff_start BETWEEN 0 AND 1000),
  falloff_end ANY CHECK (typeof(falloff_end) = 'text' OR falloff_end BETWEEN 0 AND 1000),
  falloff ANY NOT NULL DEFAULT 1 CHECK (typeof(falloff) = 'text' OR falloff BETWEEN 0 AND 1),
  interval ANY NOT NULL DEFAULT 0 CHECK (typeof(interval) = 'text' OR interval BETWEEN 0 AND 60),
  affects TEXT NOT NULL DEFAULT 'enemies' CHECK (affects IN ('enemies', 'allies', 'all')),
  harmless INTEGER NOT NULL DEFAULT 0 CHECK (harmless BETWEEN 0 AND 1),
  applies TEXT REFERENCES effects DEFERRABLE INITIALLY DEFERRED,
  only_target INTEGER NOT NULL DEFAULT 0 CHECK (only_target BETWEEN 0 AND 1),
  shape TEXT NOT NULL DEFAULT 'sphere' CHECK (shape IN ('sphere', 'cone', 'box')),
  length ANY NOT NULL DEFAULT 5 CHECK (typeof(length) = 'text' OR length BETWEEN 0.0001 AND 100),
  arc ANY NOT NULL DEFAULT 90 CHECK (typeof(arc) = 'text' OR arc BETWEEN 0.0001 AND 360),
  width ANY NOT NULL DEFAULT 2 CHECK (typeof(width) = 'text' OR width BETWEEN 0.0001 AND 100),
  height ANY NOT NULL DEFAULT 4 CHECK (typeof(height) = 'text' OR height BETWEEN 0.0001 AND 100),
  damage_scale ANY NOT NULL DEFAULT 1 CHECK (typeof(damage_scale) = 'text' OR damage_scale BETWEEN 0 AND 1000),
  hit_stop ANY NOT NULL DEFAULT 0 CHECK (typeof(hit_stop) = 'text' OR hit_stop BETWEEN 0 AND 60),
  launch ANY NOT NULL DEFAULT 0 CHECK (typeof(launch) = 'text' OR launch BETWEEN -1000 AND 1000),
  effect TEXT,
  guard_stop ANY CHECK (typeof(guard_stop) = 'text' OR guard_stop BETWEEN 0 AND 60),
  ease ANY NOT NULL DEFAULT 0 CHECK (typeof(ease) = 'text' OR ease BETWEEN 0 AND 60),
  whole_match INTEGER NOT NULL DEFAULT 0 CHECK (whole_match BETWEEN 0 AND 1),
  knockdown INTEGER NOT NULL DEFAULT 0 CHECK (knockdown BETWEEN 0 AND 1),
  turns_victim INTEGER NOT NULL DEFAULT 0 CHECK (turns_victim BETWEEN 0 AND 1),
  unblockable INTEGER NOT NULL DEFAULT 0 CHECK (unblockable BETWEEN 0 AND 1),
  chip ANY NOT NULL DEFAULT 0 CHECK (typeof(chip) = 'text' OR chip BETWEEN 0 AND 1),
  poise_damage ANY CHECK (typeof(poise_damage) = 'text' OR poise_damage BETWEEN 0 AND 1000000000),
  guard_damage ANY CHECK (typeof(guard_damage) = 'text' OR guard_damage BETWEEN 0 AND 1000000000),
  knockback ANY NOT NULL DEFAULT 0 CHECK (typeof(knockback) = 'text' OR knockback BETWEEN 0 AND 1000),
  guard_knockback ANY NOT NULL DEFAULT 0 CHECK (typeof(guard_knockback) = 'text' OR guard_knockback BETWEEN 0 AND 1000),
  knockback_time ANY NOT NULL DEFAULT 0.2 CHECK (typeof(knockback_time) = 'text' OR knockback_time BETWEEN 0.0001 AND 60),
  rebounds ANY NOT NULL DEFAULT 0 CHECK (typeof(rebounds) = 'text' OR rebounds BETWEEN 0 AND 100),
  rebound ANY NOT NULL DEFAULT 0.5 CHECK (typeof(rebound) = 'text' OR rebound BETWEEN 0 AND 1),
  model TEXT REFERENCES models DEFERRABLE INITIALLY DEFERRED
) STRICT;
INSERT INTO projectiles (id, kind, radius, delay, lifetime, range, speed, acceleration, max_speed, gravity, turn, homing_delay, seek_range, return_after, pierce, bounces, bounciness, chains, stick, splash, clash, reflectable, pulls, falloff_start, falloff_end, falloff, interval, affects, harmless, applies, damage_scale, hit_stop, launch, effect, guard_stop, ease, whole_match, knockdown, turns_victim, unblockable, chip, poise_damage, guard_damage, knockback, guard_knockback, knockback_time)
  SELECT id, kind, radius, delay, lifetime, range, speed, acceleration, max_speed, gravity, turn, homing_delay, seek_range, return_after, pierce, bounces, bounciness, chains, stick, splash, clash, reflectable, pulls, falloff_start, falloff_end, falloff, interval, affects, harmless, applies, damage_scale, hit_stop, launch, effect, guard_stop, ease, whole_match, knockdown, turns_victim, unblockable, chip, poise_damage, guard_damage, knockback, guard_knockback, knockback_time FROM earlier;
DROP TABLE earlier;

CREATE TEMP TABLE earlier AS SELECT * FROM effects;
DROP TABLE effects;
CREATE TABLE effects (
  id TEXT NOT NULL PRIMARY KEY CHECK (id NOT IN ('', '*', 'loop', 'stay')),
  action TEXT NOT NULL DEFAULT 'none' CHECK (action IN ('none', 'level', 'give', 'resource', 'variable', 'cooldown', 'slow_match', 'shield', 'heal', 'detach', 'attach', 'blink', 'push', 'lift', 'summon', 'cast', 'damage')),
  amount ANY NOT NULL DEFAULT 0 CHECK (typeof(amount) = 'text' OR amount BETWEEN -1000000000 AND 1000000000),
  phy_scale ANY NOT NULL DEFAULT 0 CHECK (typeof(phy_scale) = 'text' OR phy_scale BETWEEN -1000 AND 1000),
  magic_scale ANY NOT NULL DEFAULT 0 CHECK (typeof(magic_scale) = 'text' OR magic_scale BETWEEN -1000 AND 1000),
  hp_scale ANY NOT NULL DEFAULT 0 CHECK (typeof(hp_scale) = 'text' OR hp_scale BETWEEN -1000 AND 1000),
  damage_share ANY NOT NULL DEFAULT 0 CHECK (typeof(damage_share) = 'text' OR damage_share BETWEEN -1000 AND 1000),
  defence TEXT NOT NULL DEFAULT 'none' CHECK (defence IN ('none', 'physical', 'magic')),
  time ANY NOT NULL DEFAULT 0 CHECK (typeof(time) = 'text' OR time BETWEEN 0 AND 86400),
  resource TEXT REFERENCES resources DEFERRABLE INITIALLY DEFERRED,
  unit TEXT REFERENCES units DEFERRABLE INITIALLY DEFERRED,
  max_summons ANY NOT NULL DEFAULT 8 CHECK (typeof(max_summons) = 'text' OR max_summons BETWEEN 1 AND 100),
  skill TEXT REFERENCES skills DEFERRABLE INITIALLY DEFERRED,
  item TEXT REFERENCES items DEFERRABLE INITIALLY DEFERRED,
  chance ANY NOT NULL DEFAULT 100 CHECK (typeof(chance) = 'text' OR chance BETWEEN 0 AND 100),
  requires TEXT,
  forbids TEXT,
  tags TEXT,
  immune TEXT,
  cleanses TEXT,
  slow ANY NOT NULL DEFAULT 0 CHECK (typeof(slow) = 'text' OR slow BETWEEN 0 AND 100),
  duration ANY NOT NULL DEFAULT 0 CHECK (typeof(duration) = 'text' OR duration BETWEEN 0 AND 86400),
  endless INTEGER NOT NULL DEFAULT 0 CHECK (endless BETWEEN 0 AND 1),
  period ANY CHECK (typeof(period) = 'text' OR period BETWEEN 0.01 AND 3600),
  max_stacks ANY NOT NULL DEFAULT 1 CHECK (typeof(max_stacks) = 'text' OR max_stacks BETWEEN 1 AND 100),
  stack_by TEXT NOT NULL DEFAULT 'target' CHECK (stack_by IN ('target', 'source')),
  refresh TEXT NOT NULL DEFAULT 'keep' CHECK (refresh IN ('keep', 'reset')),
  "when" TEXT,
  damage_type TEXT,
  damage_type_ref TEXT AS (nullif(nullif(damage_type, 'physical'), 'magic')) REFERENCES damage_types DEFERRABLE INITIALLY DEFERRED,
  variable TEXT REFERENCES variables DEFERRABLE INITIALLY DEFERRED,
  spares_target INTEGER NOT NULL DEFAULT 0 CHECK (spares_target BETWEEN 0 AND 1),
  attachment TEXT REFERENCES attachments DEFERRABLE INITIALLY DEFERRED
) STRICT;
INSERT INTO effects (id, action, amount, phy_scale, magic_scale, hp_scale, damage_share, defence, time, resource, unit, max_summons, skill, item, chance, requires, forbids, tags, immune, cleanses, slow, duration, endless, period, max_stacks, stack_by, refresh)
  SELECT id, action, amount, phy_scale, magic_scale, hp_scale, damage_share, defence, time, resource, unit, max_summons, skill, item, chance, requires, forbids, tags, immune, cleanses, slow, duration, endless, period, max_stacks, stack_by, refresh FROM earlier;
DROP TABLE earlier;

CREATE TEMP TABLE earlier AS SELECT * FROM modifiers;
DROP TABLE modifiers;
CREATE TABLE modifiers (
  effect TEXT NOT NULL REFERENCES effects DEFERRABLE INITIALLY DEFERRED,
  attribute TEXT NOT NULL,
  operation TEXT NOT NULL DEFAULT 'add' CHECK (operation IN ('add', 'multiply', 'override')),
  value ANY NOT NULL CHECK (typeof(value) = 'text' OR value BETWEEN -1000000000 AND 1000000000)
) STRICT;
INSERT INTO modifiers (effect, attribute, operation, value)
  SELECT effect, attribute, operation, value FROM earlier;
DROP TABLE earlier;

CREATE TEMP TABLE earlier AS SELECT * FROM effect_skills;
DROP TABLE effect_skills;
CREATE TABLE effect_skills (
  effect TEXT NOT NULL REFERENCES effects DEFERRABLE INITIALLY DEFERRED,
  slot TEXT NOT NULL,
  skill TEXT REFERENCES skills DEFERRABLE INITIALLY DEFERRED,
  level ANY CHECK (typeof(level) = 'text' OR level BETWEEN 1 AND 1000),
  PRIMARY KEY (effect, slot)
) STRICT;
INSERT INTO effect_skills (effect, slot, skill, level)
  SELECT effect, slot, skill, level FROM earlier;
DROP TABLE earlier;

CREATE TEMP TABLE earlier AS SELECT * FROM effect_triggers;
DROP TABLE effect_triggers;
CREATE TABLE effect_triggers (
  effect TEXT NOT NULL REFERENCES effects DEFERRABLE INITIALLY DEFERRED,
  occasion TEXT NOT NULL CHECK (occasion IN ('hit', 'crit', 'kill', 'guard', 'struck', 'death', 'apply', 'end', 'assist')),
  applies TEXT NOT NULL REFERENCES effects DEFERRABLE INITIALLY DEFERRED,
  recipient TEXT NOT NULL CHECK (recipient IN ('other', 'bearer')),
  chance ANY NOT NULL DEFAULT 100 CHECK (typeof(chance) = 'text' OR chance BETWEEN 0 AND 100),
  "when" TEXT,
  cooldown ANY NOT NULL DEFAULT 0 CHECK (typeof(cooldown) = 'text' OR cooldown BETWEEN 0 AND 86400),
  once_per_cast INTEGER NOT NULL DEFAULT 0 CHECK (once_per_cast BETWEEN 0 AND 1)
) STRICT;
INSERT INTO effect_triggers (effect, occasion, applies, recipient, chance)
  SELECT effect, occasion, applies, recipient, chance FROM earlier;
DROP TABLE earlier;

CREATE TEMP TABLE earlier AS SELECT * FROM items;
DROP TABLE items;
CREATE TABLE items (
  id TEXT NOT NULL PRIMARY KEY CHECK (id NOT IN ('', '*', 'loop', 'stay')),
  name TEXT,
  kind TEXT NOT NULL CHECK (kind IN ('weapon', 'gear', 'consumable', 'ammo', 'instant')),
  stack ANY CHECK (typeof(stack) = 'text' OR stack BETWEEN 1 AND 1000000),
  equip_slot TEXT,
  moveset TEXT REFERENCES movesets DEFERRABLE INITIALLY DEFERRED,
  layer ANY NOT NULL DEFAULT 1 CHECK (typeof(layer) = 'text' OR layer BETWEEN 0 AND 2),
  tags TEXT,
  passive TEXT REFERENCES effects DEFERRABLE INITIALLY DEFERRED,
  effect TEXT REFERENCES effects DEFERRABLE INITIALLY DEFERRED,
  magazine ANY NOT NULL DEFAULT 0 CHECK (typeof(magazine) = 'text' OR magazine BETWEEN 0 AND 1000000),
  ammo TEXT REFERENCES items DEFERRABLE INITIALLY DEFERRED,
  "when" TEXT,
  model TEXT REFERENCES models DEFERRABLE INITIALLY DEFERRED,
  bone TEXT
) STRICT;
INSERT INTO items (id, name, kind, stack, equip_slot, moveset, layer, tags, passive, effect, magazine, ammo)
  SELECT id, name, kind, stack, equip_slot, moveset, layer, tags, passive, effect, magazine, ammo FROM earlier;
DROP TABLE earlier;

CREATE TEMP TABLE earlier AS SELECT * FROM item_skills;
DROP TABLE item_skills;
CREATE TABLE item_skills (
  item TEXT NOT NULL REFERENCES items DEFERRABLE INITIALLY DEFERRED,
  slot TEXT NOT NULL,
  skill TEXT NOT NULL REFERENCES skills DEFERRABLE INITIALLY DEFERRED,
  level ANY CHECK (typeof(level) = 'text' OR level BETWEEN 1 AND 1000),
  PRIMARY KEY (item, slot)
) STRICT;
INSERT INTO item_skills (item, slot, skill, level)
  SELECT item, slot, skill, level FROM earlier;
DROP TABLE earlier;

CREATE TEMP TABLE earlier AS SELECT * FROM unit_items;
DROP TABLE unit_items;
CREATE TABLE unit_items (
  unit TEXT NOT NULL REFERENCES units DEFERRABLE INITIALLY DEFERRED,
  item TEXT NOT NULL REFERENCES items DEFERRABLE INITIALLY DEFERRED,
  count ANY NOT NULL DEFAULT 1 CHECK (typeof(count) = 'text' OR count BETWEEN 1 AND 1000000),
  preferred INTEGER NOT NULL DEFAULT 0 CHECK (preferred BETWEEN 0 AND 1),
  PRIMARY KEY (unit, item)
) STRICT;
INSERT INTO unit_items (unit, item, count, preferred)
  SELECT unit, item, count, preferred FROM earlier;
DROP TABLE earlier;

CREATE TEMP TABLE earlier AS SELECT * FROM pickups;
DROP TABLE pickups;
CREATE TABLE pickups (
  arena TEXT NOT NULL REFERENCES arenas DEFERRABLE INITIALLY DEFERRED,
  item TEXT NOT NULL REFERENCES items DEFERRABLE INITIALLY DEFERRED,
  count ANY NOT NULL DEFAULT 1 CHECK (typeof(count) = 'text' OR count BETWEEN 1 AND 1000000),
  x ANY NOT NULL DEFAULT 0 CHECK (typeof(x) = 'text' OR x BETWEEN -4000 AND 4000),
  y ANY NOT NULL DEFAULT 0 CHECK (typeof(y) = 'text' OR y BETWEEN -4000 AND 4000),
  z ANY NOT NULL DEFAULT 0 CHECK (typeof(z) = 'text' OR z BETWEEN -4000 AND 4000),
  radius ANY NOT NULL DEFAULT 0.5 CHECK (typeof(radius) = 'text' OR radius BETWEEN 0 AND 100),
  taken_by TEXT NOT NULL DEFAULT 'touch' CHECK (taken_by IN ('touch', 'button')),
  respawn ANY NOT NULL DEFAULT 0 CHECK (typeof(respawn) = 'text' OR respawn BETWEEN 0 AND 86400),
  node TEXT
) STRICT;
INSERT INTO pickups (arena, item, count, x, y, z, radius, taken_by, respawn)
  SELECT arena, item, count, x, y, z, radius, taken_by, respawn FROM earlier;
DROP TABLE earlier;

CREATE TABLE loadouts (
  id TEXT NOT NULL PRIMARY KEY CHECK (id NOT IN ('', '*', 'loop', 'stay')),
  name TEXT,
  unit TEXT NOT NULL REFERENCES units DEFERRABLE INITIALLY DEFERRED,
  mode TEXT REFERENCES modes DEFERRABLE INITIALLY DEFERRED,
  "when" TEXT
) STRICT;

CREATE TABLE loadout_items (
  loadout TEXT NOT NULL REFERENCES loadouts DEFERRABLE INITIALLY DEFERRED,
  item TEXT NOT NULL REFERENCES items DEFERRABLE INITIALLY DEFERRED,
  count ANY NOT NULL DEFAULT 1 CHECK (typeof(count) = 'text' OR count BETWEEN 1 AND 1000000),
  preferred INTEGER NOT NULL DEFAULT 0 CHECK (preferred BETWEEN 0 AND 1),
  PRIMARY KEY (loadout, item)
) STRICT;

CREATE TABLE loadout_skills (
  loadout TEXT NOT NULL REFERENCES loadouts DEFERRABLE INITIALLY DEFERRED,
  slot TEXT NOT NULL,
  skill TEXT NOT NULL REFERENCES skills DEFERRABLE INITIALLY DEFERRED,
  level ANY CHECK (typeof(level) = 'text' OR level BETWEEN 1 AND 1000),
  PRIMARY KEY (loadout, slot)
) STRICT;

CREATE TABLE constants (
  id TEXT NOT NULL PRIMARY KEY CHECK (id NOT IN ('', '*', 'loop', 'stay')),
  value ANY NOT NULL CHECK (typeof(value) = 'text' OR value BETWEEN -1000000000 AND 1000000000)
) STRICT;

CREATE TABLE level_curves (
  curve TEXT NOT NULL CHECK (curve NOT IN ('', '*', 'loop', 'stay')),
  level REAL NOT NULL CHECK (level BETWEEN -1000000 AND 1000000),
  value REAL NOT NULL CHECK (value BETWEEN -1000000000 AND 1000000000),
  PRIMARY KEY (curve, level)
) STRICT;

CREATE TABLE stats (
  id TEXT NOT NULL PRIMARY KEY CHECK (id NOT IN ('', '*', 'loop', 'stay')),
  base ANY NOT NULL DEFAULT 0 CHECK (typeof(base) = 'text' OR base BETWEEN -1000000000 AND 1000000000),
  min ANY NOT NULL DEFAULT -1000000000 CHECK (typeof(min) = 'text' OR min BETWEEN -1000000000 AND 1000000000),
  max ANY NOT NULL DEFAULT 1000000000 CHECK ('text' IN (typeof(max), typeof(min)) OR max BETWEEN min AND 1000000000)
) STRICT;

CREATE TABLE damage_types (
  id TEXT NOT NULL PRIMARY KEY CHECK (id NOT IN ('', '*', 'loop', 'stay')),
  formula TEXT NOT NULL
) STRICT;

CREATE TABLE variables (
  id TEXT NOT NULL PRIMARY KEY CHECK (id NOT IN ('', '*', 'loop', 'stay')),
  name TEXT,
  scope TEXT NOT NULL DEFAULT 'match' CHECK (scope IN ('match', 'team', 'unit')),
  mode TEXT REFERENCES modes DEFERRABLE INITIALLY DEFERRED,
  start ANY NOT NULL DEFAULT 0 CHECK (typeof(start) = 'text' OR start BETWEEN -1000000000 AND 1000000000),
  min ANY NOT NULL DEFAULT -1000000000 CHECK (typeof(min) = 'text' OR min BETWEEN -1000000000 AND 1000000000),
  max ANY NOT NULL DEFAULT 1000000000 CHECK ('text' IN (typeof(max), typeof(min)) OR max BETWEEN min AND 1000000000),
  resets TEXT NOT NULL DEFAULT 'never' CHECK (resets IN ('never', 'round', 'life')),
  seen_by TEXT NOT NULL DEFAULT 'all' CHECK (seen_by IN ('all', 'owner', 'none')),
  follows TEXT REFERENCES variables DEFERRABLE INITIALLY DEFERRED,
  rate ANY NOT NULL DEFAULT 1 CHECK (typeof(rate) = 'text' OR rate BETWEEN 0.0001 AND 1000000000)
) STRICT;

CREATE TEMP TABLE earlier AS SELECT * FROM arenas;
DROP TABLE arenas;
CREATE TABLE arenas (
  id TEXT NOT NULL PRIMARY KEY CHECK (id NOT IN ('', '*', 'loop', 'stay')),
  floor INTEGER NOT NULL DEFAULT 1 CHECK (floor BETWEEN 0 AND 1),
  kill_height ANY NOT NULL DEFAULT -50 CHECK (typeof(kill_height) = 'text' OR kill_height BETWEEN -2000 AND 2000),
  plane TEXT NOT NULL DEFAULT 'none' CHECK (plane IN ('none', 'xy', 'zy')),
  level TEXT,
  max_slope ANY NOT NULL DEFAULT 50 CHECK (typeof(max_slope) = 'text' OR max_slope BETWEEN 5 AND 80),
  model TEXT REFERENCES models DEFERRABLE INITIALLY DEFERRED
) STRICT;
INSERT INTO arenas (id, floor, kill_height, plane)
  SELECT id, floor, kill_height, plane FROM earlier;
DROP TABLE earlier;

CREATE TEMP TABLE earlier AS SELECT * FROM solids;
DROP TABLE solids;
CREATE TABLE solids (
  arena TEXT NOT NULL REFERENCES arenas DEFERRABLE INITIALLY DEFERRED,
  shape TEXT NOT NULL DEFAULT 'box' CHECK (shape IN ('box', 'ramp', 'pillar')),
  x ANY NOT NULL DEFAULT 0 CHECK (typeof(x) = 'text' OR x BETWEEN -4000 AND 4000),
  y ANY NOT NULL DEFAULT 0 CHECK (typeof(y) = 'text' OR y BETWEEN -2000 AND 2000),
  z ANY NOT NULL DEFAULT 0 CHECK (typeof(z) = 'text' OR z BETWEEN -4000 AND 4000),
  yaw ANY NOT NULL DEFAULT 0 CHECK (typeof(yaw) = 'text' OR yaw BETWEEN -360 AND 360),
  width ANY NOT NULL DEFAULT 1 CHECK (typeof(width) = 'text' OR width BETWEEN 0.001 AND 8000),
  height ANY NOT NULL DEFAULT 1 CHECK (typeof(height) = 'text' OR height BETWEEN 0.001 AND 1000),
  depth ANY NOT NULL DEFAULT 1 CHECK (typeof(depth) = 'text' OR depth BETWEEN 0.001 AND 8000),
  blocks TEXT,
  variable TEXT REFERENCES variables DEFERRABLE INITIALLY DEFERRED,
  move_x ANY NOT NULL DEFAULT 0 CHECK (typeof(move_x) = 'text' OR move_x BETWEEN -1000 AND 1000),
  move_y ANY NOT NULL DEFAULT 0 CHECK (typeof(move_y) = 'text' OR move_y BETWEEN -500 AND 500),
  move_z ANY NOT NULL DEFAULT 0 CHECK (typeof(move_z) = 'text' OR move_z BETWEEN -1000 AND 1000),
  node TEXT
) STRICT;
INSERT INTO solids (arena, shape, x, y, z, yaw, width, height, depth)
  SELECT arena, shape, x, y, z, yaw, width, height, depth FROM earlier;
DROP TABLE earlier;

CREATE TEMP TABLE earlier AS SELECT * FROM spawn_points;
DROP TABLE spawn_points;
CREATE TABLE spawn_points (
  arena TEXT NOT NULL REFERENCES arenas DEFERRABLE INITIALLY DEFERRED,
  team ANY CHECK (typeof(team) = 'text' OR team BETWEEN 0 AND 65535),
  x ANY NOT NULL DEFAULT 0 CHECK (typeof(x) = 'text' OR x BETWEEN -4000 AND 4000),
  y ANY NOT NULL DEFAULT 0 CHECK (typeof(y) = 'text' OR y BETWEEN -2000 AND 2000),
  z ANY NOT NULL DEFAULT 0 CHECK (typeof(z) = 'text' OR z BETWEEN -4000 AND 4000),
  yaw ANY NOT NULL DEFAULT 0 CHECK (typeof(yaw) = 'text' OR yaw BETWEEN -360 AND 360),
  route TEXT,
  node TEXT
) STRICT;
INSERT INTO spawn_points (arena, team, x, y, z, yaw, route)
  SELECT arena, team, x, y, z, yaw, route FROM earlier;
DROP TABLE earlier;

CREATE TEMP TABLE earlier AS SELECT * FROM patrol_stops;
DROP TABLE patrol_stops;
CREATE TABLE patrol_stops (
  arena TEXT NOT NULL REFERENCES arenas DEFERRABLE INITIALLY DEFERRED,
  route TEXT NOT NULL,
  stop INTEGER NOT NULL CHECK (stop BETWEEN 0 AND 1000000000),
  x ANY NOT NULL DEFAULT 0 CHECK (typeof(x) = 'text' OR x BETWEEN -4000 AND 4000),
  y ANY NOT NULL DEFAULT 0 CHECK (typeof(y) = 'text' OR y BETWEEN -2000 AND 2000),
  z ANY NOT NULL DEFAULT 0 CHECK (typeof(z) = 'text' OR z BETWEEN -4000 AND 4000),
  pause ANY NOT NULL DEFAULT 0 CHECK (typeof(pause) = 'text' OR pause BETWEEN 0 AND 86400),
  node TEXT,
  PRIMARY KEY (arena, route, stop)
) STRICT;
INSERT INTO patrol_stops (arena, route, stop, x, y, z, pause)
  SELECT arena, route, stop, x, y, z, pause FROM earlier;
DROP TABLE earlier;

CREATE TABLE zones (
  arena TEXT NOT NULL REFERENCES arenas DEFERRABLE INITIALLY DEFERRED,
  zone TEXT NOT NULL,
  shape TEXT NOT NULL DEFAULT 'cylinder' CHECK (shape IN ('cylinder', 'box')),
  x ANY NOT NULL DEFAULT 0 CHECK (typeof(x) = 'text' OR x BETWEEN -4000 AND 4000),
  y ANY NOT NULL DEFAULT 0 CHECK (typeof(y) = 'text' OR y BETWEEN -2000 AND 2000),
  z ANY NOT NULL DEFAULT 0 CHECK (typeof(z) = 'text' OR z BETWEEN -4000 AND 4000),
  yaw ANY NOT NULL DEFAULT 0 CHECK (typeof(yaw) = 'text' OR yaw BETWEEN -360 AND 360),
  width ANY NOT NULL DEFAULT 1 CHECK (typeof(width) = 'text' OR width BETWEEN 0.001 AND 8000),
  height ANY NOT NULL DEFAULT 3 CHECK (typeof(height) = 'text' OR height BETWEEN 0.001 AND 4000),
  depth ANY NOT NULL DEFAULT 1 CHECK (typeof(depth) = 'text' OR depth BETWEEN 0.001 AND 8000),
  scale TEXT REFERENCES variables DEFERRABLE INITIALLY DEFERRED,
  node TEXT
) STRICT;

CREATE TEMP TABLE earlier AS SELECT * FROM ai;
DROP TABLE ai;
CREATE TABLE ai (
  id TEXT NOT NULL PRIMARY KEY CHECK (id NOT IN ('', '*', 'loop', 'stay')),
  sight ANY NOT NULL DEFAULT 15 CHECK (typeof(sight) = 'text' OR sight BETWEEN 0 AND 1000),
  field_of_view ANY NOT NULL DEFAULT 140 CHECK (typeof(field_of_view) = 'text' OR field_of_view BETWEEN 0 AND 360),
  hearing ANY NOT NULL DEFAULT 2 CHECK (typeof(hearing) = 'text' OR hearing BETWEEN 0 AND 1000),
  hunts INTEGER NOT NULL DEFAULT 0 CHECK (hunts BETWEEN 0 AND 1),
  reaction ANY NOT NULL DEFAULT 0.2 CHECK (typeof(reaction) = 'text' OR reaction BETWEEN 0 AND 60),
  memory ANY NOT NULL DEFAULT 4 CHECK (typeof(memory) = 'text' OR memory BETWEEN 0 AND 3600),
  leash ANY CHECK (typeof(leash) = 'text' OR leash BETWEEN 0 AND 1000),
  retaliates INTEGER NOT NULL DEFAULT 1 CHECK (retaliates BETWEEN 0 AND 1),
  guard ANY NOT NULL DEFAULT 0 CHECK (typeof(guard) = 'text' OR guard BETWEEN 0 AND 100),
  dodge ANY NOT NULL DEFAULT 0 CHECK (typeof(dodge) = 'text' OR dodge BETWEEN 0 AND 100),
  trade ANY NOT NULL DEFAULT 0 CHECK (typeof(trade) = 'text' OR trade BETWEEN 0 AND 100),
  attack_first ANY NOT NULL DEFAULT 100 CHECK (typeof(attack_first) = 'text' OR attack_first BETWEEN 0 AND 100),
  circle ANY NOT NULL DEFAULT 0 CHECK (typeof(circle) = 'text' OR circle BETWEEN 0 AND 100),
  combo ANY NOT NULL DEFAULT 0 CHECK (typeof(combo) = 'text' OR combo BETWEEN 0 AND 100),
  attack_pause ANY NOT NULL DEFAULT 0.9 CHECK (typeof(attack_pause) = 'text' OR attack_pause BETWEEN 0 AND 60),
  spacing ANY CHECK (typeof(spacing) = 'text' OR spacing BETWEEN 0 AND 1000),
  walk_pace ANY NOT NULL DEFAULT 0.4 CHECK (typeof(walk_pace) = 'text' OR walk_pace BETWEEN 0 AND 1),
  attack_buttons TEXT,
  guard_button TEXT,
  dodge_button TEXT,
  notice_button TEXT,
  lose_button TEXT,
  lead ANY NOT NULL DEFAULT 100 CHECK (typeof(lead) = 'text' OR lead BETWEEN 0 AND 100),
  pursuit ANY NOT NULL DEFAULT 5 CHECK (typeof(pursuit) = 'text' OR pursuit BETWEEN 0 AND 60),
  threat_time ANY NOT NULL DEFAULT 10 CHECK (typeof(threat_time) = 'text' OR threat_time BETWEEN 0.0001 AND 3600),
  target_score TEXT,
  target_margin ANY NOT NULL DEFAULT 100 CHECK (typeof(target_margin) = 'text' OR target_margin BETWEEN 0 AND 10000)
) STRICT;
INSERT INTO ai (id, sight, field_of_view, hearing, hunts, reaction, memory, leash, retaliates, guard, dodge, trade, attack_first, circle, combo, attack_pause, spacing, walk_pace, attack_buttons, guard_button, dodge_button, notice_button, lose_button)
  SELECT id, sight, field_of_view, hearing, hunts, reaction, memory, leash, retaliates, guard, dodge, trade, attack_first, circle, combo, attack_pause, spacing, walk_pace, attack_buttons, guard_button, dodge_button, notice_button, lose_button FROM earlier;
DROP TABLE earlier;

CREATE TEMP TABLE earlier AS SELECT * FROM ai_rules;
DROP TABLE ai_rules;
CREATE TABLE ai_rules (
  ai TEXT NOT NULL REFERENCES ai DEFERRABLE INITIALLY DEFERRED,
  priority ANY NOT NULL DEFAULT 0 CHECK (typeof(priority) = 'text' OR priority BETWEEN -1000000000 AND 1000000000),
  min_hp ANY NOT NULL DEFAULT 0 CHECK (typeof(min_hp) = 'text' OR min_hp BETWEEN 0 AND 100),
  max_hp ANY NOT NULL DEFAULT 100 CHECK ('text' IN (typeof(max_hp), typeof(min_hp)) OR max_hp BETWEEN min_hp AND 100),
  min_distance ANY NOT NULL DEFAULT 0 CHECK (typeof(min_distance) = 'text' OR min_distance BETWEEN 0 AND 1000),
  max_distance ANY NOT NULL DEFAULT 1000 CHECK ('text' IN (typeof(max_distance), typeof(min_distance)) OR max_distance BETWEEN min_distance AND 1000),
  target_state TEXT,
  ready TEXT,
  chance ANY NOT NULL DEFAULT 100 CHECK (typeof(chance) = 'text' OR chance BETWEEN 0 AND 100),
  cooldown ANY NOT NULL DEFAULT 0 CHECK (typeof(cooldown) = 'text' OR cooldown BETWEEN 0 AND 86400),
  once INTEGER NOT NULL DEFAULT 0 CHECK (once BETWEEN 0 AND 1),
  action TEXT NOT NULL CHECK (action IN ('press', 'hold', 'approach', 'retreat', 'circle', 'wait', 'fetch')),
  button TEXT,
  duration ANY NOT NULL DEFAULT 0 CHECK (typeof(duration) = 'text' OR duration BETWEEN 0 AND 60),
  become TEXT REFERENCES ai DEFERRABLE INITIALLY DEFERRED,
  requires TEXT,
  forbids TEXT,
  target_tags TEXT,
  resource TEXT REFERENCES resources DEFERRABLE INITIALLY DEFERRED,
  max_resource ANY NOT NULL DEFAULT 100 CHECK (typeof(max_resource) = 'text' OR max_resource BETWEEN 0 AND 100),
  item TEXT REFERENCES items DEFERRABLE INITIALLY DEFERRED,
  "when" TEXT,
  score ANY NOT NULL DEFAULT 1 CHECK (typeof(score) = 'text' OR score BETWEEN -1000000000 AND 1000000000)
) STRICT;
INSERT INTO ai_rules (ai, priority, min_hp, max_hp, min_distance, max_distance, target_state, ready, chance, cooldown, once, action, button, duration, become, requires, forbids, target_tags, resource, max_resource, item)
  SELECT ai, priority, min_hp, max_hp, min_distance, max_distance, target_state, ready, chance, cooldown, once, action, button, duration, become, requires, forbids, target_tags, resource, max_resource, item FROM earlier;
DROP TABLE earlier;

CREATE TEMP TABLE earlier AS SELECT * FROM modes;
DROP TABLE modes;
CREATE TABLE modes (
  id TEXT NOT NULL PRIMARY KEY CHECK (id NOT IN ('', '*', 'loop', 'stay')),
  kind TEXT NOT NULL CHECK (kind IN ('last_team', 'deathmatch', 'waves', 'custom')),
  countdown ANY NOT NULL DEFAULT 3 CHECK (typeof(countdown) = 'text' OR countdown BETWEEN 0 AND 3600),
  time_limit ANY NOT NULL DEFAULT 0 CHECK (typeof(time_limit) = 'text' OR time_limit BETWEEN 0 AND 86400),
  score_limit ANY NOT NULL DEFAULT 0 CHECK (typeof(score_limit) = 'text' OR score_limit BETWEEN 0 AND 1000000000),
  respawn ANY NOT NULL DEFAULT 0 CHECK (typeof(respawn) = 'text' OR respawn BETWEEN 0 AND 86400),
  friendly_fire INTEGER NOT NULL DEFAULT 0 CHECK (friendly_fire BETWEEN 0 AND 1),
  wave_team ANY NOT NULL DEFAULT 0 CHECK (typeof(wave_team) = 'text' OR wave_team BETWEEN 0 AND 65535),
  wave_pause ANY NOT NULL DEFAULT 3 CHECK (typeof(wave_pause) = 'text' OR wave_pause BETWEEN 0 AND 3600),
  teams ANY NOT NULL DEFAULT 0 CHECK (typeof(teams) = 'text' OR teams BETWEEN 0 AND 64),
  loadouts TEXT NOT NULL DEFAULT 'never' CHECK (loadouts IN ('never', 'round', 'respawn')),
  practice_opponent TEXT REFERENCES units DEFERRABLE INITIALLY DEFERRED
) STRICT;
INSERT INTO modes (id, kind, countdown, time_limit, score_limit, respawn, friendly_fire, wave_team, wave_pause)
  SELECT id, kind, countdown, time_limit, score_limit, respawn, friendly_fire, wave_team, wave_pause FROM earlier;
DROP TABLE earlier;

CREATE TEMP TABLE earlier AS SELECT * FROM waves;
DROP TABLE waves;
CREATE TABLE waves (
  mode TEXT NOT NULL REFERENCES modes DEFERRABLE INITIALLY DEFERRED,
  wave ANY NOT NULL CHECK (typeof(wave) = 'text' OR wave BETWEEN 1 AND 10000),
  unit TEXT NOT NULL REFERENCES units DEFERRABLE INITIALLY DEFERRED,
  count ANY NOT NULL DEFAULT 1 CHECK (typeof(count) = 'text' OR count BETWEEN 1 AND 10000),
  ai TEXT,
  ai_ref TEXT AS (nullif(ai, 'simple')) REFERENCES ai DEFERRABLE INITIALLY DEFERRED
) STRICT;
INSERT INTO waves (mode, wave, unit, count, ai)
  SELECT mode, wave, unit, count, ai FROM earlier;
DROP TABLE earlier;

CREATE TABLE rules (
  mode TEXT NOT NULL REFERENCES modes DEFERRABLE INITIALLY DEFERRED,
  id TEXT NOT NULL CHECK (id NOT IN ('', '*', 'loop', 'stay')),
  occasion TEXT NOT NULL CHECK (occasion IN ('leave', 'damage', 'death', 'assist', 'spawn', 'loadout', 'exit', 'enter', 'take', 'drop', 'use', 'release', 'effect', 'effect_end', 'break', 'attach', 'detach', 'level', 'cue', 'change', 'score', 'start', 'timer', 'headcount', 'tick', 'time_up')),
  subject TEXT,
  "when" TEXT,
  priority ANY NOT NULL DEFAULT 0 CHECK (typeof(priority) = 'text' OR priority BETWEEN -1000000000 AND 1000000000),
  PRIMARY KEY (mode, id)
) STRICT;

CREATE TABLE rule_acts (
  mode TEXT NOT NULL REFERENCES modes DEFERRABLE INITIALLY DEFERRED,
  rule TEXT NOT NULL CHECK (rule NOT IN ('', '*', 'loop', 'stay')),
  step INTEGER NOT NULL CHECK (step BETWEEN 0 AND 1000000000),
  act TEXT NOT NULL CHECK (act IN ('set', 'add', 'score', 'effect', 'give', 'remove', 'drop', 'place', 'clear', 'spawn', 'wave', 'respawn', 'ai', 'team', 'side', 'timer', 'stop_timer', 'cue', 'round', 'end', 'pause')),
  recipient TEXT CHECK (recipient IN ('source', 'target', 'each')),
  "when" TEXT,
  value ANY NOT NULL DEFAULT 1 CHECK (typeof(value) = 'text' OR value BETWEEN -1000000000 AND 1000000000),
  team ANY CHECK (typeof(team) = 'text' OR team BETWEEN -1 AND 65535),
  time ANY NOT NULL DEFAULT 0 CHECK (typeof(time) = 'text' OR time BETWEEN 0 AND 86400),
  variable TEXT REFERENCES variables DEFERRABLE INITIALLY DEFERRED,
  effect TEXT REFERENCES effects DEFERRABLE INITIALLY DEFERRED,
  item TEXT REFERENCES items DEFERRABLE INITIALLY DEFERRED,
  unit TEXT REFERENCES units DEFERRABLE INITIALLY DEFERRED,
  level ANY NOT NULL DEFAULT 1 CHECK (typeof(level) = 'text' OR level BETWEEN 1 AND 1000),
  ai TEXT,
  ai_ref TEXT AS (nullif(ai, 'simple')) REFERENCES ai DEFERRABLE INITIALLY DEFERRED,
  route TEXT,
  zone TEXT,
  timer TEXT REFERENCES timers DEFERRABLE INITIALLY DEFERRED,
  cue TEXT,
  PRIMARY KEY (mode, rule, step)
) STRICT;

CREATE TABLE timers (
  id TEXT NOT NULL PRIMARY KEY CHECK (id NOT IN ('', '*', 'loop', 'stay')),
  name TEXT,
  mode TEXT REFERENCES modes DEFERRABLE INITIALLY DEFERRED,
  delay ANY CHECK (typeof(delay) = 'text' OR delay BETWEEN 0 AND 86400),
  period ANY CHECK (typeof(period) = 'text' OR period BETWEEN 0.01 AND 86400)
) STRICT;

CREATE TABLE level_files (
  name TEXT NOT NULL,
  part INTEGER NOT NULL,
  bytes BLOB NOT NULL,
  PRIMARY KEY (name, part)
) STRICT;

CREATE TABLE hurtboxes (
  unit TEXT NOT NULL REFERENCES units DEFERRABLE INITIALLY DEFERRED,
  part TEXT NOT NULL,
  state TEXT,
  moveset TEXT REFERENCES movesets DEFERRABLE INITIALLY DEFERRED,
  track TEXT,
  radius ANY CHECK (typeof(radius) = 'text' OR radius BETWEEN 0.0001 AND 50),
  base_x ANY NOT NULL DEFAULT 0 CHECK (typeof(base_x) = 'text' OR base_x BETWEEN -100 AND 100),
  base_y ANY NOT NULL DEFAULT 0 CHECK (typeof(base_y) = 'text' OR base_y BETWEEN -100 AND 100),
  base_z ANY NOT NULL DEFAULT 0 CHECK (typeof(base_z) = 'text' OR base_z BETWEEN -100 AND 100),
  tip_x ANY CHECK (typeof(tip_x) = 'text' OR tip_x BETWEEN -100 AND 100),
  tip_y ANY CHECK (typeof(tip_y) = 'text' OR tip_y BETWEEN -100 AND 100),
  tip_z ANY CHECK (typeof(tip_z) = 'text' OR tip_z BETWEEN -100 AND 100)
) STRICT;

CREATE TABLE parts (
  unit TEXT NOT NULL REFERENCES units DEFERRABLE INITIALLY DEFERRED,
  part TEXT NOT NULL,
  damage_scale ANY NOT NULL DEFAULT 1 CHECK (typeof(damage_scale) = 'text' OR damage_scale BETWEEN 0 AND 1000),
  hp ANY NOT NULL DEFAULT 0 CHECK (typeof(hp) = 'text' OR hp BETWEEN 0 AND 1000000000),
  when_broken TEXT NOT NULL DEFAULT 'gone' CHECK (when_broken IN ('gone', 'stays')),
  applies TEXT REFERENCES effects DEFERRABLE INITIALLY DEFERRED,
  blocks INTEGER NOT NULL DEFAULT 0 CHECK (blocks BETWEEN 0 AND 1),
  PRIMARY KEY (unit, part)
) STRICT;

CREATE TABLE attachments (
  id TEXT NOT NULL PRIMARY KEY CHECK (id NOT IN ('', '*', 'loop', 'stay')),
  kind TEXT NOT NULL DEFAULT 'hold' CHECK (kind IN ('hold', 'ride', 'drive')),
  align_time ANY NOT NULL DEFAULT 0.1 CHECK (typeof(align_time) = 'text' OR align_time BETWEEN 0 AND 60),
  slack ANY NOT NULL DEFAULT 1 CHECK (typeof(slack) = 'text' OR slack BETWEEN 0 AND 1000),
  knocks_off INTEGER NOT NULL DEFAULT 0 CHECK (knocks_off BETWEEN 0 AND 1),
  priority ANY NOT NULL DEFAULT 0 CHECK (typeof(priority) = 'text' OR priority BETWEEN -1000000000 AND 1000000000)
) STRICT;

CREATE TABLE sockets (
  moveset TEXT NOT NULL REFERENCES movesets DEFERRABLE INITIALLY DEFERRED,
  state TEXT NOT NULL,
  state_ref TEXT AS (CASE WHEN state <> '*' AND substr(state, 1, 1) <> '@' THEN state END),
  attachment TEXT NOT NULL REFERENCES attachments DEFERRABLE INITIALLY DEFERRED,
  track TEXT,
  x ANY NOT NULL DEFAULT 0 CHECK (typeof(x) = 'text' OR x BETWEEN -100 AND 100),
  y ANY NOT NULL DEFAULT 0 CHECK (typeof(y) = 'text' OR y BETWEEN -100 AND 100),
  z ANY NOT NULL DEFAULT 0 CHECK (typeof(z) = 'text' OR z BETWEEN -100 AND 100),
  yaw ANY NOT NULL DEFAULT 0 CHECK (typeof(yaw) = 'text' OR yaw BETWEEN -360 AND 360),
  PRIMARY KEY (moveset, state, attachment),
  FOREIGN KEY (moveset, state_ref) REFERENCES states DEFERRABLE INITIALLY DEFERRED
) STRICT;

CREATE TABLE models (
  id TEXT NOT NULL PRIMARY KEY CHECK (id NOT IN ('', '*', 'loop', 'stay')),
  file TEXT NOT NULL,
  scale REAL NOT NULL DEFAULT 1 CHECK (scale BETWEEN 0.0001 AND 1000),
  root TEXT,
  hide TEXT,
  texture TEXT,
  upper_body TEXT,
  feet TEXT,
  ragdoll INTEGER NOT NULL DEFAULT 1 CHECK (ragdoll BETWEEN 0 AND 1),
  hurtboxes TEXT,
  no_hurtboxes TEXT
) STRICT;

CREATE TABLE clips (
  moveset TEXT NOT NULL,
  state TEXT NOT NULL,
  model TEXT NOT NULL REFERENCES models DEFERRABLE INITIALLY DEFERRED,
  clip TEXT,
  track TEXT CHECK (track NOT IN ('', '*', 'loop', 'stay')),
  blade TEXT,
  base_x REAL CHECK (base_x BETWEEN -100 AND 100),
  base_y REAL CHECK (base_y BETWEEN -100 AND 100),
  base_z REAL CHECK (base_z BETWEEN -100 AND 100),
  tip_x REAL CHECK (tip_x BETWEEN -100 AND 100),
  tip_y REAL CHECK (tip_y BETWEEN -100 AND 100),
  tip_z REAL CHECK (tip_z BETWEEN -100 AND 100),
  travel INTEGER NOT NULL DEFAULT 1 CHECK (travel BETWEEN 0 AND 1),
  lift INTEGER NOT NULL DEFAULT 0 CHECK (lift BETWEEN 0 AND 1),
  turn INTEGER NOT NULL DEFAULT 0 CHECK (turn BETWEEN 0 AND 1),
  FOREIGN KEY (moveset, state) REFERENCES states DEFERRABLE INITIALLY DEFERRED
) STRICT;

CREATE TABLE sounds (
  id TEXT NOT NULL PRIMARY KEY CHECK (id NOT IN ('', '*', 'loop', 'stay')),
  occasion TEXT NOT NULL CHECK (occasion IN ('cue', 'hit', 'guard', 'parry', 'launch', 'impact', 'death')),
  name TEXT,
  file TEXT NOT NULL,
  volume REAL NOT NULL DEFAULT 1 CHECK (volume BETWEEN 0 AND 4)
) STRICT;
