BEGIN;

-- A running game's position, so that many can be compared without a replay: for each counter,
-- its seat and its cell as two hex digits each.
ALTER TABLE running ADD COLUMN counters TEXT NOT NULL DEFAULT '';
-- Whether the game is rated or official.
ALTER TABLE running ADD COLUMN counts INTEGER NOT NULL DEFAULT 0;
-- The game for which the computer holds back its move, and how many events that game had then.
ALTER TABLE running ADD COLUMN held_by INTEGER;
ALTER TABLE running ADD COLUMN held_at INTEGER;

-- A game with an undo does not count, and gets its counters with its next event.
UPDATE running SET
    counters = coalesce((
        SELECT group_concat(printf('%02x', seat) || hex(cells), '') FROM events
        WHERE events.game_id = running.game_id AND kind = 'move'
    ), ''),
    counts = (
        SELECT official OR NOT (
            coalesce(json_extract(options, '$.casual'), 0)
            OR EXISTS (SELECT 1 FROM seats WHERE seats.game_id = games.id AND level)
        ) FROM games WHERE id = running.game_id
    )
WHERE NOT EXISTS (SELECT 1 FROM events WHERE events.game_id = running.game_id AND kind = 'undo');

-- How many counters the deck's next puzzle was dealt with, if the player has skipped it.
ALTER TABLE puzzle_decks ADD COLUMN skipped_counters INTEGER;

PRAGMA user_version = 14;
COMMIT;
