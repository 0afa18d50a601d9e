-- So that erasing a user reads only the rows that name them.
BEGIN;

CREATE INDEX rated_opponents_other ON rated_opponents (other_id);

PRAGMA user_version = 24;
COMMIT;
