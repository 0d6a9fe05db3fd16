-- The same text runs on SQLite and on PostgreSQL, so columns are only TEXT or BIGINT.
-- Columns named *_at hold dates; other times are site time (see time.rs).

-- The truth about every game.
CREATE TABLE events (
    game TEXT NOT NULL,
    seq BIGINT NOT NULL,
    version BIGINT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (game, seq)
) /* clustered */;

-- The variant files that games have pinned.
CREATE TABLE rules (
    hash TEXT NOT NULL PRIMARY KEY,
    source TEXT NOT NULL
);

CREATE TABLE users (
    id BIGINT NOT NULL PRIMARY KEY,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    password TEXT NOT NULL,
    rating BIGINT NOT NULL,
    banned BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    seen BIGINT NOT NULL
);
CREATE INDEX users_by_rating ON users (kind, banned, rating DESC, created_at);
CREATE INDEX guests_by_visit ON users (seen) WHERE kind = 'guest';

-- Sessions and API tokens, by the hash of their secret.
CREATE TABLE credentials (
    hash TEXT NOT NULL PRIMARY KEY,
    user_id BIGINT NOT NULL,
    kind TEXT NOT NULL,
    label TEXT NOT NULL,
    created_at BIGINT NOT NULL
) /* clustered */;
CREATE INDEX credentials_by_user ON credentials (user_id);

-- Tries at a password.
CREATE TABLE attempts (
    subject TEXT NOT NULL PRIMARY KEY,
    tries BIGINT NOT NULL,
    expires BIGINT NOT NULL
) /* clustered */;

-- The next five are written with the log, in the same transaction, so that lists need no replay.
CREATE TABLE games (
    id TEXT NOT NULL PRIMARY KEY,
    -- 1 while it is a game that the lobby offers to watch.
    on_show BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    outline TEXT NOT NULL
);
CREATE INDEX games_on_show ON games (created_at) WHERE on_show = 1;

-- Tables that are not over.
CREATE TABLE live (
    game TEXT NOT NULL PRIMARY KEY,
    seq BIGINT NOT NULL,
    deadline BIGINT NOT NULL,
    ply BIGINT NOT NULL,
    turn BIGINT NOT NULL
) /* clustered */;
CREATE INDEX live_by_deadline ON live (deadline);

-- Who has to do with which table. The state is 'invited', 'active', 'finished' or 'void'.
CREATE TABLE seats (
    game TEXT NOT NULL,
    user_id BIGINT NOT NULL,
    state TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    PRIMARY KEY (game, user_id)
) /* clustered */;
CREATE INDEX seats_by_user ON seats (user_id, state, created_at);

-- Open tables. Nobody has two on the same terms.
CREATE TABLE seeks (
    game TEXT NOT NULL PRIMARY KEY,
    user_id BIGINT NOT NULL,
    terms TEXT NOT NULL,
    kind TEXT NOT NULL,
    variant TEXT NOT NULL,
    clock TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    UNIQUE (user_id, terms)
);
CREATE INDEX seeks_by_age ON seeks (kind, created_at);

CREATE TABLE records (
    user_id BIGINT NOT NULL,
    variant TEXT NOT NULL,
    wins BIGINT NOT NULL,
    draws BIGINT NOT NULL,
    losses BIGINT NOT NULL,
    PRIMARY KEY (user_id, variant)
) /* clustered */;

CREATE TABLE arenas (
    code TEXT NOT NULL PRIMARY KEY,
    name TEXT NOT NULL,
    variant TEXT NOT NULL,
    clock TEXT NOT NULL,
    minutes BIGINT NOT NULL,
    host BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    -- 0 until it starts.
    ends BIGINT NOT NULL
);
CREATE INDEX arenas_by_end ON arenas (ends);

CREATE TABLE entrants (
    arena TEXT NOT NULL,
    user_id BIGINT NOT NULL,
    paused BIGINT NOT NULL,
    -- The table that they are at, or ''.
    game TEXT NOT NULL,
    wins BIGINT NOT NULL,
    draws BIGINT NOT NULL,
    losses BIGINT NOT NULL,
    -- Games as White less games as Black.
    whites BIGINT NOT NULL,
    -- 1 for White, -1 for Black, 0 before their first game.
    last_side BIGINT NOT NULL,
    last_opponent BIGINT NOT NULL,
    free_since BIGINT NOT NULL,
    PRIMARY KEY (arena, user_id)
) /* clustered */;
CREATE INDEX entrants_by_user ON entrants (user_id);

-- One row: site time at the last sign of life, the database's own clock then, and recent outages.
CREATE TABLE pulse (
    beat BIGINT NOT NULL,
    site_time BIGINT NOT NULL,
    wall_time BIGINT NOT NULL,
    outages TEXT NOT NULL
);
INSERT INTO pulse VALUES (0, 0, 0, '[]');

CREATE TABLE nodes (
    id BIGINT NOT NULL PRIMARY KEY,
    seen BIGINT NOT NULL
);

-- A place is a table's id, 'site', or 'arena ' and a code. `seen` is set on leaving.
CREATE TABLE presence (
    user_id BIGINT NOT NULL,
    place TEXT NOT NULL,
    node BIGINT NOT NULL,
    here BIGINT NOT NULL,
    seen BIGINT NOT NULL,
    PRIMARY KEY (user_id, place, node)
) /* clustered */;
