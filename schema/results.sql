-- results.db in a server's data folder, as the files of migrations/results leave it.

-- Every match that the API has created or resumed from a save, over or not.
CREATE TABLE matches (
  id          TEXT NOT NULL PRIMARY KEY,
  request_key TEXT UNIQUE,  -- Of the request that created it, if that had one.
  fingerprint TEXT,         -- A hash of that request.
  token_key   TEXT          -- It proves the tokens that the match gives its clients to come back with.
) STRICT;

-- A row is here before anyone is told of it, and never changes.
CREATE TABLE results (
  number   INTEGER PRIMARY KEY AUTOINCREMENT,  -- Rises in the order of storing.
  match    TEXT NOT NULL UNIQUE,
  finished INTEGER NOT NULL,                   -- Unix time, in seconds.
  body     TEXT NOT NULL                       -- JSON, as the API gives it.
) STRICT;

-- Results that the webhook has yet to accept.
CREATE TABLE deliveries (
  match    TEXT NOT NULL PRIMARY KEY REFERENCES results (match),
  attempts INTEGER NOT NULL DEFAULT 0
) STRICT;
