//! All of one person's games, a page at a time.

use super::lobby::unlisted;
use super::{Store, StoreResult, sql};
use crate::ids::UserId;
use crate::protocol::TableSummary;

/// The games that are still to be read.
pub(crate) struct Span {
    pub user: UserId,
    pub viewer: Option<UserId>,
    pub finished: bool,
    /// Those that are not over, with the tables that are still open.
    pub unfinished: bool,
    /// The first and the last date.
    pub dates: [i64; 2],
    pub oldest_first: bool,
    /// The date and id of the last one read.
    pub after: Option<(i64, String)>,
}

macro_rules! page {
    ($beyond:literal, $order:literal) => {
        concat!(
            "SELECT game FROM seats WHERE user_id = $1 AND state IN ($2, $3)
                 AND (SELECT outline FROM games WHERE id = game) NOT LIKE $8
                 AND created_at BETWEEN $4 AND $5 AND (created_at <> $6 OR game ",
            $beyond,
            " $7) ORDER BY created_at ",
            $order,
            ", game ",
            $order,
            " LIMIT 50"
        )
    };
}

impl Store {
    /// Takes a page off the span. It is empty at the end.
    pub async fn next_games(&self, span: &mut Span) -> StoreResult<Vec<TableSummary>> {
        let query = if span.oldest_first { page!(">", "ASC") } else { page!("<", "DESC") };
        let finished = if span.finished { "finished" } else { "" };
        let active = if span.unfinished { "active" } else { "" };
        let ([since, until], (date, id)) = (span.dates, span.after.take().unwrap_or_default());
        let hidden = unlisted(span.user, span.viewer);
        let ids = sql!(query, span.user, finished, active, since, until, date, id, hidden);
        let page = self.summaries(ids).await?;
        if let Some(last) = page.last() {
            span.dates[usize::from(!span.oldest_first)] = last.created_at;
            span.after = Some((last.created_at, last.id.clone()));
        }
        Ok(page)
    }
}
