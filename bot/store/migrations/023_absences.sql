BEGIN;

-- Whether the second mover was asked to show that they came: 'called', then 'answered'.
ALTER TABLE fixtures ADD COLUMN roll_call TEXT;

-- Whether this player's running clock has been stopped for a change of place.
ALTER TABLE playing ADD COLUMN had_break INTEGER NOT NULL DEFAULT 0;

-- Removed entrants who have since been erased. The rows go when the tournament ends.
CREATE TABLE removed_fingerprints (
    tournament_id INTEGER NOT NULL REFERENCES tournaments (id) ON DELETE CASCADE,
    fingerprint INTEGER NOT NULL,
    PRIMARY KEY (tournament_id, fingerprint)
) WITHOUT ROWID;

PRAGMA user_version = 23;
COMMIT;
