-- Format 1 of the file. Times are Unix milliseconds.

CREATE TABLE games (
  number     INTEGER PRIMARY KEY,
  id         TEXT NOT NULL UNIQUE,
  client     TEXT NOT NULL,
  -- The last use, rounded up so that most uses write nothing.
  used       INTEGER NOT NULL,
  -- The same as used, or the largest integer for a game that cannot become idle.
  idle_since INTEGER NOT NULL,
  evictable  INTEGER NOT NULL,
  -- When the game was closed, or 0.
  closed     INTEGER NOT NULL,
  -- When to look at the game's clock, or 0. It is never after the deadline, until that has passed.
  reminder   INTEGER NOT NULL
) STRICT;
CREATE INDEX games_by_use ON games (used);
CREATE INDEX games_by_client ON games (client, idle_since);
CREATE INDEX games_to_evict ON games (idle_since) WHERE evictable;
CREATE INDEX games_by_reminder ON games (reminder) WHERE reminder > 0;

-- Each game's record, in the format of package codec. The key is the game's number times 2^20, plus the
-- version that the line leads to, which is 0 for the header. A game's lines thus share a few pages.
CREATE TABLE lines (
  key  INTEGER PRIMARY KEY,
  line TEXT NOT NULL
) STRICT;

CREATE TABLE lists (
  game     INTEGER NOT NULL,
  ref      TEXT NOT NULL,
  phase    TEXT NOT NULL,
  position INTEGER NOT NULL,
  PRIMARY KEY (game, ref, phase)
) STRICT, WITHOUT ROWID;
CREATE INDEX lists_in_order ON lists (ref, phase, position);

-- Counters and keys. A name starts with "count:" or "key:".
CREATE TABLE expiring (
  name    TEXT PRIMARY KEY,
  value   ANY NOT NULL,
  expires INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX expiring_in_order ON expiring (expires);
