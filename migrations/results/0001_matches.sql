CREATE TABLE matches (
  id          TEXT NOT NULL PRIMARY KEY,
  request_key TEXT UNIQUE,
  fingerprint TEXT
) STRICT;

CREATE TABLE results (
  number   INTEGER PRIMARY KEY AUTOINCREMENT,
  match    TEXT NOT NULL UNIQUE,
  finished INTEGER NOT NULL,
  body     TEXT NOT NULL
) STRICT;

CREATE TABLE deliveries (
  match    TEXT NOT NULL PRIMARY KEY REFERENCES results (match),
  attempts INTEGER NOT NULL DEFAULT 0,
  due      INTEGER NOT NULL
) STRICT;

CREATE INDEX deliveries_by_due ON deliveries (due);
