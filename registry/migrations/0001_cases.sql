-- Times are ISO 8601 with their zone. `answers` is a JSON object of finding -> canonical value.
CREATE TABLE cases (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    recorded_at TEXT NOT NULL,
    reference TEXT,
    note TEXT,
    -- The latest confirmation; NULL while the diagnosis is awaited.
    diagnosis TEXT,
    confirmed_by TEXT,
    confirmed_at TEXT,
    answers TEXT NOT NULL,
    -- JSON, as shown at the bedside; NULL for an imported case.
    prediction TEXT
);
CREATE INDEX cases_by_time ON cases (julianday(recorded_at));
CREATE INDEX cases_by_diagnosis ON cases (diagnosis, julianday(recorded_at));
CREATE INDEX cases_by_reference ON cases (reference) WHERE reference IS NOT NULL;

CREATE TRIGGER predictions_are_never_rewritten BEFORE UPDATE OF prediction ON cases
BEGIN
    SELECT RAISE(ABORT, 'a prediction is never rewritten');
END;

-- `changes` is a JSON object of field or finding -> [before, after].
CREATE TABLE history (
    case_number INTEGER NOT NULL REFERENCES cases ON DELETE CASCADE,
    at TEXT NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('confirmed', 'amended')),
    changes TEXT NOT NULL,
    reason TEXT
);
CREATE INDEX history_by_case ON history (case_number);

-- Every finding ever stored, so that an export has a column for it under any knowledge.
CREATE TABLE findings (name TEXT PRIMARY KEY) WITHOUT ROWID;
