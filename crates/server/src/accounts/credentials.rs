//! Sessions and API tokens. Only the hash of a secret is stored.

use crate::ids::{self, UserId};
use crate::node::Node;
use crate::node::pubsub::Hint;
use crate::problem::{Result, plain_line};
use crate::protocol::{Problem, TokenInfo};
use crate::store::Statement;
use crate::store::credentials::{issue, revoke};
use crate::time;
use crate::user::Caller;

const MOST_TOKENS: usize = 20;

/// A secret, and the statement that makes it valid.
pub(crate) fn new_session(user: UserId) -> (String, Statement) {
    let secret = ids::secret();
    let statement = issue(user, &secret, "session", "");
    (secret, statement)
}

pub(crate) fn new_token(user: UserId, label: &str) -> (String, Statement) {
    let secret = format!("khagan_{}", ids::secret());
    let statement = issue(user, &secret, "token", label);
    (secret, statement)
}

pub(crate) async fn sign_out(node: &Node, caller: &Caller) -> Result<()> {
    node.store.write(revoke(&caller.credential)).await?;
    node.announce(Hint::Revoked);
    Ok(())
}

pub(crate) async fn make_token(node: &Node, caller: &Caller, label: &str) -> Result<TokenInfo> {
    let user = caller.member()?.id;
    let label = plain_line("A token's label", label, 60)?;
    if node.store.tokens(user).await?.len() >= MOST_TOKENS {
        return Err(Problem::conflict("You have 20 tokens. Revoke one first."));
    }
    let (secret, statement) = new_token(user, &label);
    node.store.write(statement).await?;
    Ok(TokenInfo { id: ids::hash(&secret), label, created_at: time::date(), secret: Some(secret) })
}

pub(crate) async fn revoke_token(node: &Node, caller: &Caller, id: &str) -> Result<()> {
    if !node.store.tokens(caller.member()?.id).await?.iter().any(|token| token.id == id) {
        return Err(Problem::not_found("You have no such token."));
    }
    node.store.write(revoke(id)).await?;
    node.announce(Hint::Revoked);
    Ok(())
}
