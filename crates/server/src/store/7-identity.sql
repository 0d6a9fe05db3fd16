-- One row, of random numbers. `site` goes with the data wherever it is copied, and `replica` is new
-- in each copy.
CREATE TABLE identity (
    site BIGINT NOT NULL,
    replica BIGINT NOT NULL
);
