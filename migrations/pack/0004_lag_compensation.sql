ALTER TABLE skills ADD COLUMN lag_compensation TEXT NOT NULL DEFAULT 'hitscan' CHECK (lag_compensation IN ('hitscan', 'on', 'off'));
