//! Accounts that programs play.

use crate::node::Node;
use crate::node::pubsub::Hint;
use crate::problem::Result;
use crate::protocol::{PlayerKind, Problem};
use crate::store::{StoreError, users};
use crate::user::User;

/// Makes an account a bot for good. An open table counts as a game, as its seat may be rated.
pub(crate) async fn upgrade(node: &Node, user: &User) -> Result<()> {
    if user.kind == PlayerKind::Bot {
        return Ok(());
    }
    node.store.write(users::make_bot(user.id)).await.map_err(|error| match error {
        StoreError::Conflict => Problem::conflict(
            "Only an account with no games and no open tables can become a bot. Make a new one.",
        ),
        other => other.into(),
    })?;
    tracing::info!(name = user.name, "became a bot");
    node.announce(Hint::Renamed(user.id));
    Ok(())
}
