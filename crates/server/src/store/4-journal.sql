-- On SQLite, moves that are stored but may not be in `events` and `live` yet (see journal.rs).
CREATE TABLE journal (
    place /* row number */ NOT NULL PRIMARY KEY,
    version BIGINT NOT NULL,
    -- One commit's: a JSON array of [game, seq, body, deadline, ply, turn], with no game twice.
    -- An entry counts only while its game has an earlier `seq` in `live`.
    entries TEXT NOT NULL
);
