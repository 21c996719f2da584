-- The hospital, and the day of admission as YYYY-MM-DD. Either is NULL where it is not known.
ALTER TABLE cases ADD site TEXT;
ALTER TABLE cases ADD admitted TEXT;
UPDATE cases SET admitted = substr(recorded_at, 1, 10) WHERE prediction IS NOT NULL;
-- An id is unique within its site. Where sites share one, it moves here and `id` becomes SITE/ID.
ALTER TABLE cases ADD shared_id TEXT;
CREATE INDEX cases_by_shared_id ON cases (shared_id COLLATE NOCASE) WHERE shared_id IS NOT NULL;
-- A later file may write an id without its leading zeros.
CREATE INDEX cases_by_plain_id ON cases (ltrim(coalesce(shared_id, id), '0') COLLATE NOCASE);

-- A case is listed under its admission, unless it was recorded on that day or has none.
ALTER TABLE cases ADD dated TEXT AS (
    iif(admitted != substr(recorded_at, 1, 10), admitted, recorded_at)
);
DROP INDEX cases_by_time;
DROP INDEX cases_by_diagnosis;
CREATE INDEX cases_by_time ON cases (julianday(dated));
CREATE INDEX cases_by_diagnosis ON cases (diagnosis, julianday(dated));

-- What it takes to undo an import. It added the cases numbered above `after_case` up to `last_case`.
CREATE TABLE imports (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    at TEXT NOT NULL,
    file TEXT NOT NULL,
    sha256 TEXT,
    after_case INTEGER NOT NULL,
    last_case INTEGER NOT NULL
);
-- What it changed in cases that were there. `changes` is as in `history`.
CREATE TABLE import_changes (
    case_number INTEGER NOT NULL REFERENCES cases ON DELETE CASCADE,
    import_number INTEGER NOT NULL,
    changes TEXT NOT NULL,
    PRIMARY KEY (case_number, import_number)
) WITHOUT ROWID;
-- NULL for what was done here by hand.
ALTER TABLE history ADD import_number INTEGER;

-- A case that came from a table may gain its prediction in a merge, and lose it if that is undone.
DROP TRIGGER predictions_are_never_rewritten;
CREATE TRIGGER predictions_are_never_rewritten BEFORE UPDATE OF prediction ON cases
WHEN old.prediction != new.prediction OR (old.prediction NOT NULL AND new.prediction IS NULL AND NOT EXISTS (
    SELECT 1 FROM import_changes
    WHERE case_number = old.number AND json_type(changes, '$.prediction') NOT NULL
))
BEGIN
    SELECT RAISE(ABORT, 'a prediction is never rewritten');
END;
