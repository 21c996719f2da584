-- What a bedside case needs to be reopened: its latest state as JSON, and the note written then.
CREATE TABLE consultations (
    case_number INTEGER PRIMARY KEY REFERENCES cases ON DELETE CASCADE,
    written_at TEXT NOT NULL,
    state TEXT NOT NULL,
    note TEXT NOT NULL
);
