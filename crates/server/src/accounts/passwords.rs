//! Argon2id, off the async runtime and a few at a time.

use argon2::password_hash::{PasswordHash, PasswordHasher, PasswordVerifier, SaltString};
use argon2::{Argon2, Params};
use tokio::sync::Semaphore;

use crate::ids;
use crate::problem::Result;
use crate::protocol::Problem;

const MEMORY_KIB: u32 = 46 * 1024;
const PASSES: u32 = 1;

static HASHING: Semaphore = Semaphore::const_new(2);

pub(crate) fn check_new(password: &str) -> Result<()> {
    match password.chars().count() {
        8..=256 => Ok(()),
        _ => Err(Problem::invalid("A password has 8 to 256 characters.")),
    }
}

pub(crate) async fn hash(password: &str) -> Result<String> {
    let password = password.to_owned();
    off_the_runtime(move || {
        let salt = SaltString::encode_b64(ids::secret().as_bytes())?;
        let argon = Argon2::from(Params::new(MEMORY_KIB, PASSES, 1, None)?);
        Ok(argon.hash_password(password.as_bytes(), &salt)?.to_string())
    })
    .await
}

/// An empty hash, as guests and unknown names have, matches nothing.
pub(crate) async fn verify(password: &str, hash: String) -> Result<bool> {
    let password = password.to_owned();
    off_the_runtime(move || {
        let check = |hash| Argon2::default().verify_password(password.as_bytes(), &hash);
        Ok(PasswordHash::new(&hash).and_then(check).is_ok())
    })
    .await
}

async fn off_the_runtime<T: Send + 'static>(
    work: impl FnOnce() -> argon2::password_hash::Result<T> + Send + 'static,
) -> Result<T> {
    let permit = HASHING.acquire().await;
    let done = tokio::task::spawn_blocking(move || {
        let _permit = permit;
        work()
    });
    let failed = || Problem::unavailable("The server could not check the password.");
    done.await.map_err(|_| failed())?.map_err(|_| failed())
}
