-- Games that players have made in the workshop.
CREATE TABLE designs (
    id TEXT NOT NULL PRIMARY KEY,
    user_id BIGINT NOT NULL,
    -- 0 for the one that its owner is only trying out.
    listed BIGINT NOT NULL,
    title TEXT NOT NULL,
    -- As its designer wrote it.
    body TEXT NOT NULL,
    -- With all that it inherits, so that it outlives the game that it extends.
    source TEXT NOT NULL,
    updated_at BIGINT NOT NULL
);
CREATE INDEX designs_by_user ON designs (user_id, updated_at);
