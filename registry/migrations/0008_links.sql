-- `imports` lists every step that can be undone. For a link or a rename, `file` names what it joined.
ALTER TABLE imports ADD kind TEXT NOT NULL DEFAULT 'import';
-- As JSON: what became of its rows, and how its table was read.
ALTER TABLE imports ADD summary TEXT;
ALTER TABLE imports ADD layout TEXT;

-- The other ids that a case answers to. It is an index of its entries of the kind `alias`.
CREATE TABLE aliases (
    case_number INTEGER NOT NULL REFERENCES cases ON DELETE CASCADE,
    site TEXT,
    id TEXT NOT NULL,
    admitted TEXT
);
CREATE INDEX aliases_by_case ON aliases (case_number);
CREATE INDEX aliases_by_id ON aliases (id COLLATE NOCASE);
CREATE INDEX further_strokes ON cases (number) WHERE id GLOB '*#[0-9]*';

-- A case that a link took into another, as JSON, so that the link can be undone.
CREATE TABLE joined (
    number INTEGER PRIMARY KEY,
    case_number INTEGER NOT NULL REFERENCES cases ON DELETE CASCADE,
    import_number INTEGER NOT NULL,
    content TEXT NOT NULL
);
CREATE INDEX joined_by_case ON joined (case_number);

-- Entries keep a site's old name, and rows have the new one. `cases` lists those that were moved.
CREATE TABLE renames (
    number INTEGER PRIMARY KEY,
    import_number INTEGER,
    old TEXT NOT NULL,
    new TEXT NOT NULL,
    cases TEXT NOT NULL
);

-- Hashes of a deleted patient's age and sex: with the id, and with the site and the day.
ALTER TABLE erased ADD who TEXT;
ALTER TABLE erased ADD stay TEXT;
