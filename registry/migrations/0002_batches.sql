-- Where an imported case came from. Both are NULL for a bedside case, and for one imported in format 1.
-- `batch` is LAYOUT/FILE: one file's cases from one site. Files with the same columns share LAYOUT.
ALTER TABLE cases ADD batch TEXT;
-- The types that its source cannot hold and the findings that it gives one-sidedly, between spaces.
ALTER TABLE cases ADD cannot_record TEXT;
