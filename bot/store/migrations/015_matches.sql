-- Given moves, binding games, and the pause, concession and result of a match.
BEGIN;

-- The end of the pause before a game of a match, until it has begun.
ALTER TABLE games ADD COLUMN pending_until INTEGER;
-- The seat that gave up the games of its match that would follow this one.
ALTER TABLE games ADD COLUMN conceded_by INTEGER;
-- 'win', 'draw' or 'loss', in the last game of a match.
ALTER TABLE seats ADD COLUMN match_result TEXT;
-- The game has ended, and is in no total.
ALTER TABLE seats ADD COLUMN uncounted INTEGER NOT NULL DEFAULT 0;
CREATE INDEX seats_matches ON seats (user_id) WHERE match_result NOT NULL;
CREATE INDEX seats_uncounted ON seats (user_id) WHERE uncounted;

UPDATE events SET kind = 'given'
WHERE game_id IN (SELECT id FROM games WHERE source = 'position')
    AND seq BETWEEN 1 AND (SELECT source_id FROM games WHERE id = game_id);
UPDATE games SET source_id = NULL WHERE source = 'position';

-- Games of two that were stored as aborted, though leaving them lost a pairing or a match.
CREATE TEMP TABLE forfeits AS
SELECT id, seat AS leaver FROM games JOIN events ON game_id = id
WHERE ending = 'aborted' AND (official OR source = 'match') AND seat NOT NULL
    AND seq = (SELECT max(seq) FROM events WHERE game_id = id)
    AND json_extract(options, '$.players') = 2;

-- Given counters had passed for moves, so whoever left such a game early has lost it.
UPDATE events SET kind = 'binding_start' WHERE seq = 0 AND game_id IN (
    SELECT id FROM forfeits
    UNION SELECT id FROM games WHERE status = 'playing' AND (official OR source = 'match')
    UNION SELECT id FROM games WHERE source = 'position' AND status = 'finished'
);
UPDATE games SET status = 'finished', ending = 'forfeit',
    conceded_by = (SELECT leaver FROM forfeits WHERE forfeits.id = games.id AND NOT official)
WHERE id IN (SELECT id FROM forfeits);
UPDATE seats SET rank = 1 + (SELECT leaver = seat FROM forfeits WHERE id = game_id)
WHERE game_id IN (SELECT id FROM forfeits);
INSERT INTO totals
SELECT user_id, guild_id, seat, rank = 1, 0, rank = 2, 0, 0
FROM forfeits JOIN seats ON game_id = id WHERE user_id NOT NULL
ON CONFLICT (user_id, guild_id, seat)
DO UPDATE SET wins = wins + excluded.wins, losses = losses + excluded.losses;
INSERT INTO rivals
SELECT own.user_id, own.guild_id, other.user_id, own.rank = 1, 0, own.rank = 2
FROM forfeits JOIN seats AS own ON own.game_id = id JOIN seats AS other ON other.game_id = id
WHERE own.user_id != other.user_id
ON CONFLICT (user_id, guild_id, other_id)
DO UPDATE SET wins = wins + excluded.wins, losses = losses + excluded.losses;
DROP TABLE forfeits;

UPDATE seats SET uncounted = 1 WHERE game_id IN (
    SELECT id FROM games WHERE status = 'aborted' OR (status = 'finished' AND source = 'position')
);

-- A block during a match that is still running.
UPDATE games SET conceded_by = (
    SELECT own.seat FROM seats AS own JOIN seats AS other USING (game_id)
    JOIN blocks ON blocks.user_id = own.user_id AND blocked_id = other.user_id
    WHERE game_id = games.id ORDER BY blocks.id
)
WHERE status = 'playing' AND json_extract(options, '$.best_of') > 1;

-- Each player's points after the last game of each match. Seats rotate by one each round.
CREATE TEMP TABLE scores AS
WITH lasts AS (
    SELECT id, series_id, round, conceded_by, json_extract(options, '$.players') AS players,
        json_extract(options, '$.best_of') - round - 1 AS remaining
    FROM games WHERE source = 'match' AND status = 'finished' AND NOT EXISTS (
        SELECT 1 FROM games AS later WHERE later.series_id = games.series_id AND later.id > games.id
    )
)
SELECT id, seat, remaining * (conceded_by IS NULL) AS remaining, round(
    remaining * ifnull(conceded_by != seat, 0) + (
        SELECT total(1.0 / (SELECT count(*) FROM seats WHERE game_id = played.id AND rank = 1))
        FROM games AS played JOIN seats AS won ON won.game_id = played.id AND won.rank = 1
        WHERE (played.series_id = lasts.series_id OR played.id = lasts.series_id)
            AND (won.seat + played.round) % players = (own.seat + lasts.round) % players
    ), 3
) AS points
FROM lasts JOIN seats AS own ON game_id = id;
CREATE INDEX temp.scores_game ON scores (id);
UPDATE seats SET match_result = (
    SELECT CASE WHEN own.points > max(other.points) THEN 'win'
        WHEN own.points = max(other.points) THEN 'draw' ELSE 'loss' END
    FROM scores AS own JOIN scores AS other ON other.id = own.id AND other.seat != own.seat
    WHERE own.id = seats.game_id AND own.seat = seats.seat
)
WHERE game_id IN (
    SELECT id FROM scores AS own WHERE NOT remaining OR points - remaining > 0.001 + (
        SELECT max(points) FROM scores WHERE id = own.id AND seat != own.seat
    )
);
DROP TABLE scores;

PRAGMA user_version = 15;
COMMIT;
