ALTER TABLE attributes ADD COLUMN attack_speed REAL NOT NULL DEFAULT 1 CHECK (attack_speed BETWEEN 0.0001 AND 1000);
ALTER TABLE attributes ADD COLUMN cast_speed REAL NOT NULL DEFAULT 1 CHECK (cast_speed BETWEEN 0.0001 AND 1000);
ALTER TABLE attributes ADD COLUMN acceleration REAL CHECK (acceleration BETWEEN 0 AND 10000);
ALTER TABLE attributes ADD COLUMN air_acceleration REAL CHECK (air_acceleration BETWEEN 0 AND 10000);
ALTER TABLE attributes ADD COLUMN air_jumps INTEGER NOT NULL DEFAULT 0 CHECK (air_jumps BETWEEN 0 AND 100);
ALTER TABLE attributes ADD COLUMN poise INTEGER NOT NULL DEFAULT 0 CHECK (poise BETWEEN 0 AND 1e9);
ALTER TABLE attributes ADD COLUMN poise_recovery REAL NOT NULL DEFAULT 3 CHECK (poise_recovery BETWEEN 0.0001 AND 3600);
ALTER TABLE attributes ADD COLUMN guard_points INTEGER NOT NULL DEFAULT 0 CHECK (guard_points BETWEEN 0 AND 1e9);
ALTER TABLE attributes ADD COLUMN guard_recovery REAL NOT NULL DEFAULT 3 CHECK (guard_recovery BETWEEN 0.0001 AND 3600);
ALTER TABLE attributes ADD COLUMN mass REAL NOT NULL DEFAULT 1 CHECK (mass BETWEEN 0.0001 AND 1e6);

ALTER TABLE units ADD COLUMN kind TEXT NOT NULL DEFAULT 'hero' CHECK (kind IN ('hero', 'minion', 'elite', 'boss'));
ALTER TABLE units ADD COLUMN ai TEXT NOT NULL DEFAULT 'simple';
ALTER TABLE units ADD COLUMN step_height REAL NOT NULL DEFAULT 0.35 CHECK (step_height BETWEEN 0 AND 100);
ALTER TABLE units ADD COLUMN mantle_height REAL NOT NULL DEFAULT 2 CHECK (mantle_height BETWEEN 0 AND 100);
ALTER TABLE units ADD COLUMN ai_ref TEXT AS (nullif(ai, 'simple')) REFERENCES ai DEFERRABLE INITIALLY DEFERRED;

ALTER TABLE skills ADD COLUMN range REAL CHECK (range BETWEEN 0 AND 1000);

ALTER TABLE movesets ADD COLUMN lock_button TEXT;
ALTER TABLE movesets ADD COLUMN next_button TEXT;
ALTER TABLE movesets ADD COLUMN previous_button TEXT;
ALTER TABLE movesets ADD COLUMN lock_range REAL NOT NULL DEFAULT 15 CHECK (lock_range BETWEEN 0 AND 1000);

ALTER TABLE states ADD COLUMN speed TEXT NOT NULL DEFAULT 'auto' CHECK (speed IN ('auto', 'none', 'skill_speed', 'attack_speed', 'cast_speed', 'move_speed'));
ALTER TABLE states ADD COLUMN repeat_from REAL NOT NULL DEFAULT 0 CHECK (repeat_from BETWEEN 0 AND 1);
ALTER TABLE states ADD COLUMN repeat_to REAL NOT NULL DEFAULT 1 CHECK (repeat_to BETWEEN repeat_from AND 1);
ALTER TABLE states ADD COLUMN repeats INTEGER NOT NULL DEFAULT 0 CHECK (repeats BETWEEN 0 AND 10000);
ALTER TABLE states ADD COLUMN facing TEXT NOT NULL DEFAULT 'move' CHECK (facing IN ('move', 'aim', 'lock'));
ALTER TABLE states ADD COLUMN jump REAL NOT NULL DEFAULT 0 CHECK (jump BETWEEN 0 AND 1000);
ALTER TABLE states ADD COLUMN height REAL NOT NULL DEFAULT 1 CHECK (height BETWEEN 0.01 AND 1);
ALTER TABLE states ADD COLUMN combo TEXT NOT NULL DEFAULT 'keep' CHECK (combo IN ('keep', 'add', 'reset'));
ALTER TABLE states ADD COLUMN ai_allows TEXT NOT NULL DEFAULT 'attack circle dodge guard trade';

ALTER TABLE transitions ADD COLUMN step INTEGER CHECK (step BETWEEN 0 AND 1000);
ALTER TABLE transitions ADD COLUMN standing TEXT NOT NULL DEFAULT 'any' CHECK (standing IN ('any', 'ground', 'air'));
ALTER TABLE transitions ADD COLUMN holding TEXT;
ALTER TABLE transitions ADD COLUMN min_move REAL NOT NULL DEFAULT 0 CHECK (min_move BETWEEN 0 AND 1);
ALTER TABLE transitions ADD COLUMN below_move REAL CHECK (below_move BETWEEN min_move AND 1);

-- A check cannot be altered, so the table is made again with its new kinds. Its client_ columns are not known
-- here; that loses none, since packs are read as they are, and only an empty database is ever migrated.
ALTER TABLE windows RENAME TO old_windows;
CREATE TABLE windows (
  moveset TEXT NOT NULL,
  state   TEXT NOT NULL,
  kind    TEXT NOT NULL CHECK (kind IN ('guard', 'invulnerable', 'ghost', 'parry', 'track', 'steer', 'mantle')),
  opens   REAL NOT NULL DEFAULT 0 CHECK (opens BETWEEN 0 AND 1),
  closes  REAL NOT NULL DEFAULT 1 CHECK (closes BETWEEN opens AND 1),
  arc     REAL NOT NULL DEFAULT 180 CHECK (arc BETWEEN 0 AND 360),
  turn    REAL NOT NULL DEFAULT 720 CHECK (turn BETWEEN 0 AND 1e6),
  FOREIGN KEY (moveset, state) REFERENCES states DEFERRABLE INITIALLY DEFERRED
) STRICT;
INSERT INTO windows (moveset, state, kind, opens, closes, arc)
  SELECT moveset, state, kind, opens, closes, arc FROM old_windows;
DROP TABLE old_windows;

ALTER TABLE hitboxes ADD COLUMN shape TEXT NOT NULL DEFAULT 'blade' CHECK (shape IN ('blade', 'sphere', 'box'));
ALTER TABLE hitboxes ADD COLUMN width REAL NOT NULL DEFAULT 0.5 CHECK (width BETWEEN 0 AND 100);
ALTER TABLE hitboxes ADD COLUMN height REAL NOT NULL DEFAULT 0.5 CHECK (height BETWEEN 0 AND 100);
ALTER TABLE hitboxes ADD COLUMN interval REAL NOT NULL DEFAULT 0 CHECK (interval BETWEEN 0 AND 60);
ALTER TABLE hitboxes ADD COLUMN effect TEXT;
ALTER TABLE hitboxes ADD COLUMN guard_stop REAL CHECK (guard_stop BETWEEN 0 AND 60);
ALTER TABLE hitboxes ADD COLUMN ease REAL NOT NULL DEFAULT 0 CHECK (ease BETWEEN 0 AND 60);
ALTER TABLE hitboxes ADD COLUMN whole_match INTEGER NOT NULL DEFAULT 0 CHECK (whole_match BETWEEN 0 AND 1);
ALTER TABLE hitboxes ADD COLUMN knockdown INTEGER NOT NULL DEFAULT 0 CHECK (knockdown BETWEEN 0 AND 1);
ALTER TABLE hitboxes ADD COLUMN turns_victim INTEGER NOT NULL DEFAULT 0 CHECK (turns_victim BETWEEN 0 AND 1);
ALTER TABLE hitboxes ADD COLUMN unblockable INTEGER NOT NULL DEFAULT 0 CHECK (unblockable BETWEEN 0 AND 1);
ALTER TABLE hitboxes ADD COLUMN chip REAL NOT NULL DEFAULT 0 CHECK (chip BETWEEN 0 AND 1);
ALTER TABLE hitboxes ADD COLUMN poise_damage INTEGER CHECK (poise_damage BETWEEN 0 AND 1e9);
ALTER TABLE hitboxes ADD COLUMN guard_damage INTEGER CHECK (guard_damage BETWEEN 0 AND 1e9);
ALTER TABLE hitboxes ADD COLUMN knockback REAL NOT NULL DEFAULT 0 CHECK (knockback BETWEEN 0 AND 1000);
ALTER TABLE hitboxes ADD COLUMN guard_knockback REAL NOT NULL DEFAULT 0 CHECK (guard_knockback BETWEEN 0 AND 1000);
ALTER TABLE hitboxes ADD COLUMN knockback_time REAL NOT NULL DEFAULT 0.2 CHECK (knockback_time BETWEEN 0.0001 AND 60);

ALTER TABLE motions ADD COLUMN curve TEXT;
ALTER TABLE motions ADD COLUMN no_gravity INTEGER NOT NULL DEFAULT 0 CHECK (no_gravity BETWEEN 0 AND 1);
ALTER TABLE motions ADD COLUMN stop_distance REAL CHECK (stop_distance BETWEEN 0 AND 100);

ALTER TABLE cues ADD COLUMN first_pass INTEGER NOT NULL DEFAULT 0 CHECK (first_pass BETWEEN 0 AND 1);
ALTER TABLE cues ADD COLUMN switch TEXT NOT NULL DEFAULT 'none' CHECK (switch IN ('none', 'on', 'off'));

CREATE TABLE sequences (
  id     TEXT NOT NULL PRIMARY KEY CHECK (id NOT IN ('', '*', 'loop', 'stay')),
  steps  TEXT NOT NULL,
  within REAL NOT NULL DEFAULT 0.3 CHECK (within BETWEEN 0.0001 AND 60)
) STRICT;

CREATE TABLE hit_stops (
  moveset     TEXT NOT NULL,
  state       TEXT NOT NULL,
  time        REAL NOT NULL CHECK (time BETWEEN 0 AND 1),
  duration    REAL NOT NULL CHECK (duration BETWEEN 0.0001 AND 60),
  ease        REAL NOT NULL DEFAULT 0 CHECK (ease BETWEEN 0 AND 60),
  whole_match INTEGER NOT NULL DEFAULT 0 CHECK (whole_match BETWEEN 0 AND 1),
  FOREIGN KEY (moveset, state) REFERENCES states DEFERRABLE INITIALLY DEFERRED
) STRICT;

CREATE TABLE curve_keys (
  curve TEXT NOT NULL CHECK (curve NOT IN ('', '*', 'loop', 'stay')),
  time  REAL NOT NULL CHECK (time BETWEEN 0 AND 1),
  value REAL NOT NULL CHECK (value BETWEEN -10 AND 10),
  PRIMARY KEY (curve, time)
) STRICT;

CREATE TABLE arenas (
  id          TEXT NOT NULL PRIMARY KEY CHECK (id NOT IN ('', '*', 'loop', 'stay')),
  floor       INTEGER NOT NULL DEFAULT 1 CHECK (floor BETWEEN 0 AND 1),
  kill_height REAL NOT NULL DEFAULT -50 CHECK (kill_height BETWEEN -2000 AND 2000),
  plane       TEXT NOT NULL DEFAULT 'none' CHECK (plane IN ('none', 'xy', 'zy'))
) STRICT;

CREATE TABLE solids (
  arena  TEXT NOT NULL REFERENCES arenas DEFERRABLE INITIALLY DEFERRED,
  shape  TEXT NOT NULL DEFAULT 'box' CHECK (shape IN ('box', 'ramp', 'pillar')),
  x      REAL NOT NULL DEFAULT 0 CHECK (x BETWEEN -4000 AND 4000),
  y      REAL NOT NULL DEFAULT 0 CHECK (y BETWEEN -2000 AND 2000),
  z      REAL NOT NULL DEFAULT 0 CHECK (z BETWEEN -4000 AND 4000),
  yaw    REAL NOT NULL DEFAULT 0 CHECK (yaw BETWEEN -360 AND 360),
  width  REAL NOT NULL DEFAULT 1 CHECK (width BETWEEN 0.001 AND 8000),
  height REAL NOT NULL DEFAULT 1 CHECK (height BETWEEN 0.001 AND 1000),
  depth  REAL NOT NULL DEFAULT 1 CHECK (depth BETWEEN 0.001 AND 8000)
) STRICT;

CREATE TABLE spawn_points (
  arena TEXT NOT NULL REFERENCES arenas DEFERRABLE INITIALLY DEFERRED,
  team  INTEGER CHECK (team BETWEEN 0 AND 65535),
  x     REAL NOT NULL DEFAULT 0 CHECK (x BETWEEN -4000 AND 4000),
  y     REAL NOT NULL DEFAULT 0 CHECK (y BETWEEN -2000 AND 2000),
  z     REAL NOT NULL DEFAULT 0 CHECK (z BETWEEN -4000 AND 4000),
  yaw   REAL NOT NULL DEFAULT 0 CHECK (yaw BETWEEN -360 AND 360),
  route TEXT
) STRICT;

CREATE TABLE patrol_stops (
  arena TEXT NOT NULL REFERENCES arenas DEFERRABLE INITIALLY DEFERRED,
  route TEXT NOT NULL,
  stop  INTEGER NOT NULL CHECK (stop BETWEEN 0 AND 1e9),
  x     REAL NOT NULL DEFAULT 0 CHECK (x BETWEEN -4000 AND 4000),
  y     REAL NOT NULL DEFAULT 0 CHECK (y BETWEEN -2000 AND 2000),
  z     REAL NOT NULL DEFAULT 0 CHECK (z BETWEEN -4000 AND 4000),
  pause REAL NOT NULL DEFAULT 0 CHECK (pause BETWEEN 0 AND 86400),
  PRIMARY KEY (arena, route, stop)
) STRICT;

CREATE TABLE ai (
  id             TEXT NOT NULL PRIMARY KEY CHECK (id NOT IN ('', '*', 'loop', 'stay')),
  sight          REAL NOT NULL DEFAULT 15 CHECK (sight BETWEEN 0 AND 1000),
  field_of_view  REAL NOT NULL DEFAULT 140 CHECK (field_of_view BETWEEN 0 AND 360),
  hearing        REAL NOT NULL DEFAULT 2 CHECK (hearing BETWEEN 0 AND 1000),
  hunts          INTEGER NOT NULL DEFAULT 0 CHECK (hunts BETWEEN 0 AND 1),
  reaction       REAL NOT NULL DEFAULT 0.2 CHECK (reaction BETWEEN 0 AND 60),
  memory         REAL NOT NULL DEFAULT 4 CHECK (memory BETWEEN 0 AND 3600),
  leash          REAL CHECK (leash BETWEEN 0 AND 1000),
  retaliates     INTEGER NOT NULL DEFAULT 1 CHECK (retaliates BETWEEN 0 AND 1),
  guard          REAL NOT NULL DEFAULT 0 CHECK (guard BETWEEN 0 AND 100),
  dodge          REAL NOT NULL DEFAULT 0 CHECK (dodge BETWEEN 0 AND 100),
  trade          REAL NOT NULL DEFAULT 0 CHECK (trade BETWEEN 0 AND 100),
  attack_first   REAL NOT NULL DEFAULT 100 CHECK (attack_first BETWEEN 0 AND 100),
  circle         REAL NOT NULL DEFAULT 0 CHECK (circle BETWEEN 0 AND 100),
  combo          REAL NOT NULL DEFAULT 0 CHECK (combo BETWEEN 0 AND 100),
  attack_pause   REAL NOT NULL DEFAULT 0.9 CHECK (attack_pause BETWEEN 0 AND 60),
  spacing        REAL CHECK (spacing BETWEEN 0 AND 1000),
  walk_pace      REAL NOT NULL DEFAULT 0.4 CHECK (walk_pace BETWEEN 0 AND 1),
  attack_buttons TEXT,
  guard_button   TEXT,
  dodge_button   TEXT,
  notice_button  TEXT,
  lose_button    TEXT
) STRICT;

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
  action       TEXT NOT NULL CHECK (action IN ('press', 'hold', 'approach', 'retreat', 'circle', 'wait')),
  button       TEXT,
  duration     REAL NOT NULL DEFAULT 0 CHECK (duration BETWEEN 0 AND 60),
  become       TEXT REFERENCES ai DEFERRABLE INITIALLY DEFERRED
) STRICT;

CREATE TABLE modes (
  id            TEXT NOT NULL PRIMARY KEY CHECK (id NOT IN ('', '*', 'loop', 'stay')),
  kind          TEXT NOT NULL CHECK (kind IN ('last_team', 'deathmatch', 'waves')),
  countdown     REAL NOT NULL DEFAULT 3 CHECK (countdown BETWEEN 0 AND 3600),
  time_limit    REAL NOT NULL DEFAULT 0 CHECK (time_limit BETWEEN 0 AND 86400),
  score_limit   INTEGER NOT NULL DEFAULT 0 CHECK (score_limit BETWEEN 0 AND 1e9),
  respawn       REAL NOT NULL DEFAULT 0 CHECK (respawn BETWEEN 0 AND 86400),
  friendly_fire INTEGER NOT NULL DEFAULT 0 CHECK (friendly_fire BETWEEN 0 AND 1),
  wave_team     INTEGER NOT NULL DEFAULT 0 CHECK (wave_team BETWEEN 0 AND 65535),
  wave_pause    REAL NOT NULL DEFAULT 3 CHECK (wave_pause BETWEEN 0 AND 3600)
) STRICT;

CREATE TABLE waves (
  mode   TEXT NOT NULL REFERENCES modes DEFERRABLE INITIALLY DEFERRED,
  wave   INTEGER NOT NULL CHECK (wave BETWEEN 1 AND 10000),
  unit   TEXT NOT NULL REFERENCES units DEFERRABLE INITIALLY DEFERRED,
  count  INTEGER NOT NULL DEFAULT 1 CHECK (count BETWEEN 1 AND 10000),
  ai     TEXT,
  ai_ref TEXT AS (nullif(ai, 'simple')) REFERENCES ai DEFERRABLE INITIALLY DEFERRED
) STRICT;

CREATE INDEX units_by_ai ON units (ai_ref);
