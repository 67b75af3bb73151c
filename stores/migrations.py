"""The tables of the workspace database, as the steps that made them."""

# Entry n takes a database from version n to n + 1. A released entry is never edited: add another.
MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        """CREATE TABLE review_items (
            id TEXT PRIMARY KEY, topic TEXT NOT NULL, key TEXT NOT NULL, text TEXT NOT NULL, reason TEXT NOT NULL,
            detail TEXT, pipelines TEXT NOT NULL, conditions TEXT NOT NULL, candidates TEXT NOT NULL,
            raised_at TEXT NOT NULL)""",
        """CREATE TABLE review_raisers (
            item_id TEXT NOT NULL REFERENCES review_items, raised_by TEXT NOT NULL,
            PRIMARY KEY (item_id, raised_by))""",
        """CREATE TABLE review_decisions (
            seq INTEGER PRIMARY KEY, item_id TEXT NOT NULL REFERENCES review_items, action TEXT NOT NULL,
            reviewer TEXT NOT NULL, decided_at TEXT NOT NULL, value TEXT NOT NULL, note TEXT)""",
        "CREATE INDEX review_decisions_by_item ON review_decisions (item_id)",
        """CREATE TABLE records (
            shelf TEXT NOT NULL, key TEXT NOT NULL, value TEXT NOT NULL, stored_at TEXT NOT NULL,
            PRIMARY KEY (shelf, key))""",
    ),
    (
        "CREATE TABLE studies (id TEXT PRIMARY KEY, created_at TEXT NOT NULL, updated_at TEXT NOT NULL)",
        """CREATE TABLE study_parts (
            seq INTEGER PRIMARY KEY, study_id TEXT NOT NULL REFERENCES studies, part TEXT NOT NULL,
            key TEXT NOT NULL, format INTEGER NOT NULL, value TEXT NOT NULL, UNIQUE (study_id, part, key))""",
    ),
    (
        """CREATE TABLE claims (
            claim_id TEXT PRIMARY KEY, text TEXT NOT NULL, drug TEXT, condition TEXT, created_at TEXT NOT NULL)""",
        """CREATE TABLE claim_utterances (
            seq INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, claim_id TEXT NOT NULL REFERENCES claims,
            format INTEGER NOT NULL, value TEXT NOT NULL)""",
        """CREATE TABLE claim_history (
            seq INTEGER PRIMARY KEY, claim_id TEXT NOT NULL REFERENCES claims, recorded_at TEXT NOT NULL,
            format INTEGER NOT NULL, value TEXT NOT NULL)""",
        "CREATE INDEX claim_utterances_by_claim ON claim_utterances (claim_id)",
        "CREATE INDEX claim_history_by_claim ON claim_history (claim_id)",
        """CREATE TRIGGER claim_history_is_never_altered BEFORE UPDATE ON claim_history
            BEGIN SELECT RAISE(ABORT, 'the history of claims is append-only'); END""",
        """CREATE TRIGGER claim_history_is_never_deleted BEFORE DELETE ON claim_history
            BEGIN SELECT RAISE(ABORT, 'the history of claims is append-only'); END""",
    ),
    (
        """CREATE TABLE jobs (
            seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, kind TEXT NOT NULL, title TEXT NOT NULL,
            subject TEXT NOT NULL, listed INTEGER NOT NULL, runner TEXT NOT NULL, state TEXT NOT NULL,
            message TEXT NOT NULL, done INTEGER, total INTEGER, link TEXT, result TEXT, started_by TEXT,
            cancel_requested INTEGER NOT NULL DEFAULT 0, restarts INTEGER NOT NULL DEFAULT 0,
            created_at TEXT NOT NULL, ended_at TEXT)""",
        "CREATE INDEX jobs_by_subject ON jobs (subject)",
        # Parameters can hold whole files. Kept apart, they are not written again with each step of progress.
        "CREATE TABLE job_parameters (job_id TEXT PRIMARY KEY, value TEXT NOT NULL)",
        """CREATE TABLE users (
            key TEXT PRIMARY KEY, name TEXT NOT NULL, role TEXT NOT NULL, password_hash TEXT,
            created_at TEXT NOT NULL)""",
        """CREATE TABLE user_tokens (
            digest TEXT PRIMARY KEY, user_key TEXT NOT NULL REFERENCES users, label TEXT NOT NULL,
            created_at TEXT NOT NULL, UNIQUE (user_key, label))""",
        "CREATE TABLE sessions (digest TEXT PRIMARY KEY, user_key TEXT REFERENCES users, created_at TEXT NOT NULL)",
    ),
    (
        "CREATE TABLE identity (id TEXT NOT NULL)",
        "INSERT INTO identity VALUES (lower(hex(randomblob(16))))",
    ),
)
