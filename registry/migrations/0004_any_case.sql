-- A case is found by its id, its reference or its bed's label, in any letter case.
DROP INDEX cases_by_reference;
CREATE INDEX cases_by_reference ON cases (reference COLLATE NOCASE) WHERE reference IS NOT NULL;
CREATE INDEX IF NOT EXISTS cases_by_id ON cases (id COLLATE NOCASE);
CREATE INDEX consultations_by_label ON consultations (json_extract(state, '$.label') COLLATE NOCASE);
