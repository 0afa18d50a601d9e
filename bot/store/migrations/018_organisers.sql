BEGIN;

ALTER TABLE tournaments ADD COLUMN name TEXT NOT NULL DEFAULT '';

-- Put out by an organiser, so without a medal. It outlives the entrant's erasure.
ALTER TABLE entrants ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;

-- Who may not join again. Before the start, they keep no row in entrants.
CREATE TABLE removed_entrants (
    -- In the key's order: SQLite 3.40's quick_check otherwise reports damage where there is none.
    user_id INTEGER NOT NULL,
    tournament_id INTEGER NOT NULL REFERENCES tournaments (id) ON DELETE CASCADE,
    PRIMARY KEY (user_id, tournament_id)
) WITHOUT ROWID;

PRAGMA user_version = 18;
COMMIT;
