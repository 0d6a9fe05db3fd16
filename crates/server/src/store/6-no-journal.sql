-- Files the moves that were only in the journal, and ends it.
CREATE TABLE unfiled AS
    SELECT value ->> 0 AS game, CAST(value ->> 1 AS BIGINT) AS seq, version, value ->> 2 AS body,
        CAST(value ->> 3 AS BIGINT) AS deadline, CAST(value ->> 4 AS BIGINT) AS ply,
        CAST(value ->> 5 AS BIGINT) AS turn
    FROM journal, /* each of entries */;
DELETE FROM unfiled WHERE NOT EXISTS
    (SELECT 1 FROM live WHERE live.game = unfiled.game AND live.seq < unfiled.seq);

INSERT INTO events (game, seq, version, body) SELECT game, seq, version, body FROM unfiled;
INSERT INTO live (game, seq, deadline, ply, turn)
    SELECT game, seq, deadline, ply, turn FROM unfiled
    WHERE (game, seq) IN (SELECT game, MAX(seq) FROM unfiled GROUP BY game)
    ON CONFLICT (game) DO UPDATE SET seq = excluded.seq, deadline = excluded.deadline,
        ply = excluded.ply, turn = excluded.turn;

DROP TABLE unfiled;
DROP TABLE journal;
