-- Each game has a collection of its own.
CREATE TABLE purses (
    user_id BIGINT NOT NULL,
    variant TEXT NOT NULL,
    pawnpoints BIGINT NOT NULL,
    PRIMARY KEY (user_id, variant)
) /* clustered */;

CREATE TABLE unlocks (
    user_id BIGINT NOT NULL,
    variant TEXT NOT NULL,
    letter TEXT NOT NULL,
    -- 1 for the piece's Super.
    is_super BIGINT NOT NULL,
    PRIMARY KEY (user_id, variant, letter, is_super)
) /* clustered */;

CREATE TABLE armies (
    user_id BIGINT NOT NULL,
    variant TEXT NOT NULL,
    side TEXT NOT NULL,
    name TEXT NOT NULL,
    -- JSON, from squares to letters.
    army TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    PRIMARY KEY (user_id, variant, side, name)
) /* clustered */;
