-- Each game of an arena, so that pairing knows who has met whom.
CREATE TABLE pairings (
    arena TEXT NOT NULL,
    game TEXT NOT NULL,
    white BIGINT NOT NULL,
    black BIGINT NOT NULL,
    PRIMARY KEY (arena, game)
) /* clustered */;
INSERT INTO pairings (arena, game, white, black)
    SELECT arena, game, user_id, last_opponent FROM entrants WHERE game <> '' AND last_side = 1;

-- When they came to the arena's page to be paired, or 0 while they are not waiting there.
ALTER TABLE entrants ADD COLUMN waiting_since BIGINT NOT NULL DEFAULT 0;
-- For a guest who has since signed in to an account with a line of its own in this finished arena:
-- that account. Otherwise 0.
ALTER TABLE entrants ADD COLUMN heir BIGINT NOT NULL DEFAULT 0;

CREATE INDEX arenas_by_host ON arenas (host);
