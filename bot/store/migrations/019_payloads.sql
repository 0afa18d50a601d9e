BEGIN;

-- Each post now has the shape of its topic's payload.
UPDATE posts SET topic = 'stray' WHERE manner = 'remove';
UPDATE posts SET data = json_set(data, '$.guild_id', guild_id) WHERE channel_id = 0;

INSERT INTO post_names
SELECT id, 'challenger', user_id, name FROM posts JOIN members USING (guild_id, user_id)
WHERE topic = 'lapsed';
UPDATE posts SET topic = 'closed_challenge', data = json_set(data, '$.id', 0, '$.fate', 'expired')
WHERE topic = 'lapsed';

UPDATE posts SET data = json_set(
    json_remove(data, '$.newcomer', '$.moved', '$.refused'),
    '$.note', json_remove(data, '$.first', '$.count', '$.view', '$.resumed')
) WHERE topic = 'game';

-- From {"moved": [3, true]} to [{"seq": 3, "moved": true}].
UPDATE displays SET notes = (
    SELECT json_group_array(json_object(
        'seq', json_extract(value, '$[0]'),
        key, json(CASE key WHEN 'refused' THEN json_extract(value, '$[1]')
            ELSE json_type(value, '$[1]') END)
    )) FROM json_each(notes)
);

PRAGMA user_version = 19;
COMMIT;
