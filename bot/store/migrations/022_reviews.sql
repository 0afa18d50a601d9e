BEGIN;

-- A review now leads with the last chance. One that is dropped is worked out again when asked for.
DELETE FROM reviews;

-- So are hints in the shape of format 2, and lost positions, which lack their longest defence.
DELETE FROM hints WHERE findings LIKE '[%';
DELETE FROM evaluations WHERE findings LIKE '{"value": -1,%';

PRAGMA user_version = 22;
COMMIT;
