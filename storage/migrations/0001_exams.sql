-- +goose Up
CREATE TABLE settings (
    id    INTEGER PRIMARY KEY CHECK (id = 1),
    value TEXT NOT NULL
) STRICT;

CREATE TABLE exams (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    revision  INTEGER NOT NULL, -- rises at every save, which is how a second process is noticed
    about     TEXT NOT NULL,
    changed   INTEGER NOT NULL, -- Unix seconds, as is deleted
    deleted   INTEGER,
    progress  TEXT NOT NULL     -- derived, so that a list of exams loads none of them
) STRICT;

CREATE TABLE questions (
    exam       INTEGER NOT NULL REFERENCES exams ON DELETE CASCADE,
    id         INTEGER NOT NULL,
    definition TEXT NOT NULL,
    PRIMARY KEY (exam, id)
) STRICT;

CREATE TABLE students (
    exam   INTEGER NOT NULL REFERENCES exams ON DELETE CASCADE,
    id     INTEGER NOT NULL,
    class  TEXT NOT NULL,
    number TEXT NOT NULL,
    name   TEXT NOT NULL,
    PRIMARY KEY (exam, id)
) STRICT;

CREATE TABLE answers (
    exam     INTEGER NOT NULL REFERENCES exams ON DELETE CASCADE,
    question INTEGER NOT NULL,
    student  INTEGER NOT NULL,
    status   TEXT NOT NULL,
    text     TEXT NOT NULL,
    sent     INTEGER NOT NULL, -- Unix nanoseconds; 0 where the sheet gave no time
    issued   TEXT, -- the verdict that stood when the exam was finalised
    PRIMARY KEY (exam, question, student)
) STRICT;

-- The teacher's log. Rows of these two tables are added, and never changed.
CREATE TABLE actions (
    exam INTEGER NOT NULL REFERENCES exams ON DELETE CASCADE,
    id   INTEGER NOT NULL,
    kind TEXT NOT NULL,
    at   INTEGER NOT NULL,
    PRIMARY KEY (exam, id)
) STRICT;

CREATE TABLE notes (
    exam     INTEGER NOT NULL REFERENCES exams ON DELETE CASCADE,
    action   INTEGER NOT NULL,
    question INTEGER NOT NULL,
    student  INTEGER NOT NULL,
    note     TEXT NOT NULL,
    PRIMARY KEY (exam, action, question, student)
) STRICT;

-- +goose StatementBegin
CREATE TRIGGER notes_are_kept BEFORE UPDATE ON notes BEGIN
    SELECT RAISE(ABORT, 'the log is append-only');
END;
-- +goose StatementEnd
