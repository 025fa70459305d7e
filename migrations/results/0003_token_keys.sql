ALTER TABLE matches ADD COLUMN token_key TEXT;
