-- A case is known by a key that never changes. Its id within its site is only an attribute.
DROP INDEX cases_by_id;
DROP INDEX cases_by_shared_id;
DROP INDEX cases_by_plain_id;
DROP TRIGGER predictions_are_never_rewritten;
ALTER TABLE cases RENAME id TO key;
ALTER TABLE cases RENAME shared_id TO id;
-- What a case is called if that is neither ID nor SITE/ID, as when it has gained another id.
ALTER TABLE cases ADD fixed_name TEXT;
ALTER TABLE cases ADD label TEXT;

-- A case's record, an entry to a row, as JSON. An imported case has none until someone adds to it.
-- Once it has, its row in `cases` is only an index of them, for lists, audits and exports.
CREATE TABLE entries (
    case_number INTEGER NOT NULL REFERENCES cases ON DELETE CASCADE,
    id TEXT NOT NULL,
    import_number INTEGER,
    content TEXT NOT NULL,
    PRIMARY KEY (case_number, id)
);
CREATE INDEX entries_by_import ON entries (import_number) WHERE import_number IS NOT NULL;

-- convert_cases: at this line, microstroke/registry/upgrading.py turns three tables into entries.
DROP TABLE history;
DROP TABLE consultations;
DROP TABLE import_changes;

-- A later file may write an id without its leading zeros, or in other letters.
CREATE INDEX cases_by_id ON cases (ltrim(id, '0') COLLATE NOCASE);
CREATE INDEX cases_by_fixed_name ON cases (fixed_name COLLATE NOCASE) WHERE fixed_name IS NOT NULL;
CREATE INDEX cases_by_label ON cases (label COLLATE NOCASE) WHERE label IS NOT NULL;
CREATE INDEX further_strokes ON cases (number) WHERE id GLOB '*#[0-9]*';

CREATE TRIGGER entries_are_never_rewritten BEFORE UPDATE OF id, content ON entries
BEGIN
    SELECT RAISE(ABORT, 'an entry is never rewritten');
END;
CREATE TRIGGER predictions_are_never_rewritten BEFORE UPDATE OF prediction ON cases
WHEN old.prediction NOT NULL AND old.prediction IS NOT new.prediction AND EXISTS (
    SELECT 1 FROM entries
    WHERE case_number = old.number AND json_extract(content, '$.kind') = 'prediction'
)
BEGIN
    SELECT RAISE(ABORT, 'a prediction is never rewritten');
END;

-- `imports` lists every step that can be undone. For a step by hand, `file` names its cases or sites.
ALTER TABLE imports ADD kind TEXT NOT NULL DEFAULT 'import';
-- As JSON: what became of its rows, and how its table was read.
ALTER TABLE imports ADD summary TEXT;
ALTER TABLE imports ADD layout TEXT;
UPDATE imports SET summary = (
    SELECT json_object(
        'added', ifnull(sum(added), 0),
        'sites', json_group_array(json_object('site', site, 'cases', added))
    ) FROM (
        SELECT site, count(*) AS added FROM cases
        WHERE cases.number > after_case AND cases.number <= last_case GROUP BY site
    )
);

-- The other ids that a case answers to. It is an index of its entries of the kind `alias`.
CREATE TABLE aliases (
    case_number INTEGER NOT NULL REFERENCES cases ON DELETE CASCADE,
    site TEXT,
    id TEXT NOT NULL,
    admitted TEXT
);
CREATE INDEX aliases_by_case ON aliases (case_number);
CREATE INDEX aliases_by_id ON aliases (id COLLATE NOCASE);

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

-- Hashes by which a deleted case is known if a file brings it again. `who` is of its id, age and
-- sex, and `stay` of its site, day, age and sex.
CREATE TABLE erased (
    key TEXT PRIMARY KEY, id TEXT NOT NULL, site TEXT, day TEXT, who TEXT, stay TEXT
) WITHOUT ROWID;
