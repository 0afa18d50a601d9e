BEGIN;

CREATE INDEX fixtures_pair ON fixtures (tournament_id, first, second);

-- An arena's tallies, as JSON, up to and including a round whose games have all ended.
CREATE TABLE arena_subtotals (
    tournament_id INTEGER PRIMARY KEY REFERENCES tournaments (id) ON DELETE CASCADE,
    round INTEGER NOT NULL,
    tallies TEXT NOT NULL
);

-- A slow Swiss pairs its next round at `until`, or once it has heard who has left the server.
CREATE TABLE member_checks (
    tournament_id INTEGER PRIMARY KEY REFERENCES tournaments (id) ON DELETE CASCADE,
    after_round INTEGER NOT NULL,
    until INTEGER NOT NULL
);

-- These would tell a channel who has blocked whom.
DELETE FROM posts WHERE topic = 'tournament_notice' AND data LIKE '%"not_played"%';

ALTER TABLE season_meetings RENAME TO old_meetings;

-- In an open season. A row is its user's alone, and stays when the opponent is removed or erased.
CREATE TABLE season_meetings (
    guild_id INTEGER NOT NULL,
    month TEXT NOT NULL,
    user_id INTEGER NOT NULL,
    -- The remainder of their id by 2^31 - 1. Erasing oneself does not make one a new opponent.
    opponent INTEGER NOT NULL,
    -- A win is two halves, and a draw one.
    halves INTEGER NOT NULL,
    games INTEGER NOT NULL,
    played_at INTEGER NOT NULL,
    -- Whether the opponent has played somebody else too.
    in_full INTEGER NOT NULL,
    PRIMARY KEY (guild_id, month, user_id, opponent)
) WITHOUT ROWID;

INSERT INTO season_meetings
SELECT guild_id, month, user_id, other_id % 2147483647, sum(halves), sum(games), max(played_at),
    (guild_id, month, other_id) IN (
        SELECT guild_id, month, player FROM (
            SELECT guild_id, month, user_id AS player, other_id FROM old_meetings
            UNION SELECT guild_id, month, other_id, user_id FROM old_meetings
        ) GROUP BY 1, 2, 3 HAVING count(*) > 1
    )
FROM old_meetings GROUP BY 1, 2, 3, 4;
DROP TABLE old_meetings;
CREATE INDEX season_meetings_user ON season_meetings (user_id);
CREATE INDEX season_meetings_opponent ON season_meetings (opponent);

PRAGMA user_version = 13;
COMMIT;
