-- A pack's schema as it is today. A test holds it equal to the result of migrations/pack, and to the description
-- of the tables in server/pack/tables.cpp. docs/tables.md says what each column means.
--
-- Numbers are read as decimals with four places. A table may also have TEXT columns named client_...
-- Foreign keys are deferred, since movesets and states refer to each other. Where a cell is either a state or a
-- reserved word, a generated column carries its foreign key.

PRAGMA application_id = 0x5249504B;

-- Each key's type and range is checked when the pack is read.
CREATE TABLE settings (
  key   TEXT NOT NULL PRIMARY KEY,
  value TEXT NOT NULL
) STRICT;

CREATE TABLE attributes (
  id              TEXT NOT NULL PRIMARY KEY CHECK (id NOT IN ('', '*', 'loop', 'stay')),
  hp              INTEGER NOT NULL CHECK (hp BETWEEN 1 AND 1e9),
  phy_atk         REAL NOT NULL DEFAULT 0 CHECK (phy_atk BETWEEN 0 AND 1e9),
  phy_def         REAL NOT NULL DEFAULT 0 CHECK (phy_def BETWEEN -1e9 AND 1e9),
  magic_atk       REAL NOT NULL DEFAULT 0 CHECK (magic_atk BETWEEN 0 AND 1e9),
  magic_def       REAL NOT NULL DEFAULT 0 CHECK (magic_def BETWEEN -1e9 AND 1e9),
  crit_rate       REAL NOT NULL DEFAULT 0 CHECK (crit_rate BETWEEN 0 AND 100),
  crit_multiplier REAL NOT NULL DEFAULT 1.5 CHECK (crit_multiplier BETWEEN 0 AND 1000),
  skill_speed     REAL NOT NULL DEFAULT 1 CHECK (skill_speed BETWEEN 0.0001 AND 1000),
  move_speed      REAL NOT NULL DEFAULT 5 CHECK (move_speed BETWEEN 0 AND 1000)
) STRICT;

CREATE TABLE units (
  id         TEXT NOT NULL PRIMARY KEY CHECK (id NOT IN ('', '*', 'loop', 'stay')),
  name       TEXT,
  attributes TEXT NOT NULL REFERENCES attributes DEFERRABLE INITIALLY DEFERRED,
  moveset    TEXT NOT NULL REFERENCES movesets DEFERRABLE INITIALLY DEFERRED,
  radius     REAL NOT NULL DEFAULT 0.4 CHECK (radius BETWEEN 0.0001 AND 50),
  height     REAL NOT NULL DEFAULT 1.8 CHECK (height BETWEEN 0.0001 AND 100),
  CHECK (height >= 2 * radius)
) STRICT;

CREATE TABLE skills (
  id           TEXT NOT NULL PRIMARY KEY CHECK (id NOT IN ('', '*', 'loop', 'stay')),
  cooldown     REAL NOT NULL DEFAULT 0 CHECK (cooldown BETWEEN 0 AND 86400),
  phy_damage   REAL NOT NULL DEFAULT 0 CHECK (phy_damage BETWEEN -1e9 AND 1e9),
  magic_damage REAL NOT NULL DEFAULT 0 CHECK (magic_damage BETWEEN 0 AND 1e9),
  atk_scale    REAL NOT NULL DEFAULT 1 CHECK (atk_scale BETWEEN 0 AND 1000),
  hit_max      INTEGER CHECK (hit_max BETWEEN 1 AND 1e9)
) STRICT;

CREATE TABLE unit_skills (
  unit  TEXT NOT NULL REFERENCES units DEFERRABLE INITIALLY DEFERRED,
  slot  TEXT NOT NULL,
  skill TEXT NOT NULL REFERENCES skills DEFERRABLE INITIALLY DEFERRED,
  PRIMARY KEY (unit, slot)
) STRICT;

CREATE TABLE movesets (
  id      TEXT NOT NULL PRIMARY KEY CHECK (id NOT IN ('', '*', 'loop', 'stay')),
  initial TEXT NOT NULL,
  FOREIGN KEY (id, initial) REFERENCES states DEFERRABLE INITIALLY DEFERRED
) STRICT;

CREATE TABLE states (
  moveset    TEXT NOT NULL REFERENCES movesets DEFERRABLE INITIALLY DEFERRED,
  id         TEXT NOT NULL CHECK (id NOT IN ('', '*', 'loop', 'stay')),
  duration   REAL NOT NULL CHECK (duration BETWEEN 0.0001 AND 3600),
  on_end     TEXT NOT NULL DEFAULT 'loop',
  slot       TEXT,
  groups     TEXT,
  move       REAL NOT NULL DEFAULT 0 CHECK (move BETWEEN 0 AND 100),
  turn       REAL NOT NULL DEFAULT 0 CHECK (turn BETWEEN 0 AND 1e6),
  animation  TEXT,
  on_end_ref TEXT AS (nullif(nullif(on_end, 'loop'), 'stay')),
  PRIMARY KEY (moveset, id),
  FOREIGN KEY (moveset, on_end_ref) REFERENCES states DEFERRABLE INITIALLY DEFERRED
) STRICT;

CREATE TABLE transitions (
  moveset    TEXT NOT NULL REFERENCES movesets DEFERRABLE INITIALLY DEFERRED,
  state      TEXT NOT NULL,
  trigger    TEXT NOT NULL,
  opens      REAL NOT NULL DEFAULT 0 CHECK (opens BETWEEN 0 AND 1),
  closes     REAL NOT NULL DEFAULT 1 CHECK (closes BETWEEN opens AND 1),
  target     TEXT NOT NULL,
  priority   INTEGER NOT NULL DEFAULT 0 CHECK (priority BETWEEN -1e9 AND 1e9),
  state_ref  TEXT AS (CASE WHEN state <> '*' AND substr(state, 1, 1) <> '@' THEN state END),
  target_ref TEXT AS (nullif(target, 'stay')),
  FOREIGN KEY (moveset, state_ref) REFERENCES states DEFERRABLE INITIALLY DEFERRED,
  FOREIGN KEY (moveset, target_ref) REFERENCES states DEFERRABLE INITIALLY DEFERRED
) STRICT;

CREATE TABLE windows (
  moveset TEXT NOT NULL,
  state   TEXT NOT NULL,
  kind    TEXT NOT NULL CHECK (kind IN ('guard', 'invulnerable', 'ghost')),
  opens   REAL NOT NULL DEFAULT 0 CHECK (opens BETWEEN 0 AND 1),
  closes  REAL NOT NULL DEFAULT 1 CHECK (closes BETWEEN opens AND 1),
  arc     REAL NOT NULL DEFAULT 180 CHECK (arc BETWEEN 0 AND 360),
  FOREIGN KEY (moveset, state) REFERENCES states DEFERRABLE INITIALLY DEFERRED
) STRICT;

-- A track has no row of its own to refer to, so `track` is checked when the pack is read.
CREATE TABLE hitboxes (
  moveset      TEXT NOT NULL,
  state        TEXT NOT NULL,
  opens        REAL NOT NULL DEFAULT 0 CHECK (opens BETWEEN 0 AND 1),
  closes       REAL NOT NULL DEFAULT 1 CHECK (closes BETWEEN opens AND 1),
  track        TEXT NOT NULL,
  radius       REAL NOT NULL DEFAULT 0.05 CHECK (radius BETWEEN 0 AND 100),
  strike       INTEGER NOT NULL DEFAULT 1 CHECK (strike BETWEEN 0 AND 1e9),
  damage_scale REAL NOT NULL DEFAULT 1 CHECK (damage_scale BETWEEN 0 AND 1000),
  hit_stop     REAL NOT NULL DEFAULT 0 CHECK (hit_stop BETWEEN 0 AND 60),
  launch       REAL NOT NULL DEFAULT 0 CHECK (launch BETWEEN 0 AND 1000),
  FOREIGN KEY (moveset, state) REFERENCES states DEFERRABLE INITIALLY DEFERRED
) STRICT;

CREATE TABLE track_keys (
  track  TEXT NOT NULL CHECK (track NOT IN ('', '*', 'loop', 'stay')),
  time   REAL NOT NULL CHECK (time BETWEEN 0 AND 1),
  base_x REAL NOT NULL CHECK (base_x BETWEEN -100 AND 100),
  base_y REAL NOT NULL CHECK (base_y BETWEEN -100 AND 100),
  base_z REAL NOT NULL CHECK (base_z BETWEEN -100 AND 100),
  tip_x  REAL NOT NULL CHECK (tip_x BETWEEN -100 AND 100),
  tip_y  REAL NOT NULL CHECK (tip_y BETWEEN -100 AND 100),
  tip_z  REAL NOT NULL CHECK (tip_z BETWEEN -100 AND 100),
  PRIMARY KEY (track, time)
) STRICT;

CREATE TABLE motions (
  moveset TEXT NOT NULL,
  state   TEXT NOT NULL,
  opens   REAL NOT NULL DEFAULT 0 CHECK (opens BETWEEN 0 AND 1),
  closes  REAL NOT NULL DEFAULT 1 CHECK (closes BETWEEN opens AND 1),
  x       REAL NOT NULL DEFAULT 0 CHECK (x BETWEEN -4000 AND 4000),
  y       REAL NOT NULL DEFAULT 0 CHECK (y BETWEEN -4000 AND 4000),
  z       REAL NOT NULL DEFAULT 0 CHECK (z BETWEEN -4000 AND 4000),
  FOREIGN KEY (moveset, state) REFERENCES states DEFERRABLE INITIALLY DEFERRED
) STRICT;

CREATE TABLE cues (
  moveset TEXT NOT NULL,
  state   TEXT NOT NULL,
  time    REAL NOT NULL CHECK (time BETWEEN 0 AND 1),
  name    TEXT NOT NULL,
  always  INTEGER NOT NULL DEFAULT 0 CHECK (always BETWEEN 0 AND 1),
  FOREIGN KEY (moveset, state) REFERENCES states DEFERRABLE INITIALLY DEFERRED
) STRICT;

-- While a deferred key is unmet, SQLite searches the referring tables on every insert into the table referred to.
-- Without these, importing would take time that grows with the square of the rows.
CREATE INDEX units_by_moveset ON units (moveset);
CREATE INDEX states_by_on_end ON states (moveset, on_end_ref);
