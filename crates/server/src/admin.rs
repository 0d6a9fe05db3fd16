//! What an operator can do to a site's data, whether or not a server is running on it.

use std::path::{Path, PathBuf};

use crate::accounts::{self, credentials, passwords};
use crate::ids::UserId;
use crate::protocol::{ActKind, PlayerKind};
use crate::store::acts::{ADMIN, Act};
use crate::store::{
    FILE_NAME, Source, Statement, Store, StoreError, StoreResult, lock, may_lack_its_log,
    off_runtime, sanctions, try_lock, users,
};
use crate::{Error, Storage, ids};

/// An operator's way into a site's accounts and backups, whether or not a server is running on it.
pub struct Admin {
    store: Store,
}

impl Admin {
    /// Opens a site's data, which must exist. Nothing here migrates it.
    pub async fn open(storage: &Storage) -> Result<Admin, Error> {
        let store = Store::open_as_it_is(storage).await;
        Ok(Admin { store: store.map_err(|cause| storage.cannot_open(cause))? })
    }

    /// Creates an account that has no password yet, and returns its API token.
    pub async fn add_user(&self, name: &str) -> Result<String, Error> {
        accounts::check_name(name)?;
        let id = ids::number();
        let (token, issue) = credentials::new_token(id, "made by the admin");
        let write = self.store.write(vec![users::insert_member(id, name, ""), issue]);
        write.await.map_err(|error| accounts::name_taken(error, name))?;
        Ok(token)
    }

    /// Gives an account a new random password, which it returns, and ends its sessions.
    pub async fn reset_password(&self, name: &str) -> Result<String, Error> {
        let user = self.store.user_named(name).await?;
        if user.is_guest() {
            return Err(Error(format!("{name} is a guest, and guests have no password")));
        }
        let password = ids::secret()[..16].to_owned();
        let hash = passwords::hash(&password).await?;
        self.store.write(users::set_password(user.id, &hash, "")).await?;
        Ok(password)
    }

    /// Ends an account's sessions and tokens and refuses it from now on. A free name is blocked.
    pub async fn ban(&self, name: &str) -> Result<(), Error> {
        accounts::check_name(name)?;
        let (subject, target, statements) = match self.store.holder(name).await? {
            Some(holder) if holder.is_banned => return Ok(()),
            Some(holder) => (holder.id, "", sanctions::ban(holder.id)),
            None => {
                let id = ids::number();
                (id, name, vec![sanctions::block_name(id, name)])
            }
        };
        Ok(self.act(ActKind::Ban, subject, target, statements).await?)
    }

    /// Lets a banned account sign in again, or frees a blocked name.
    pub async fn unban(&self, name: &str) -> Result<(), Error> {
        let holder = self.store.holder(name).await?.filter(|holder| holder.is_banned);
        let holder = holder.ok_or_else(|| Error(format!("{name} is not banned")))?;
        let target = if holder.is_nobody { &holder.name } else { "" };
        Ok(self.act(ActKind::Unban, holder.id, target, sanctions::unban(holder.id)).await?)
    }

    /// Lets a member read reports, and mute, ban and annul from the page.
    pub async fn add_moderator(&self, name: &str) -> Result<(), Error> {
        let user = self.store.user_named(name).await?;
        if user.kind != PlayerKind::Member {
            return Err(Error(format!("{name} is a guest or a bot, and cannot moderate")));
        }
        let add = vec![sanctions::add_moderator(user.id)];
        match self.act(ActKind::AddModerator, user.id, "", add).await {
            Err(StoreError::Conflict) => Err(Error(format!("{name} is a moderator already"))),
            stored => Ok(stored?),
        }
    }

    /// Makes a moderator an ordinary member again.
    pub async fn remove_moderator(&self, name: &str) -> Result<(), Error> {
        let none = || Error(format!("{name} is not a moderator"));
        let id = self.store.holder(name).await?.ok_or_else(none)?.id;
        let remove = vec![sanctions::remove_moderator(id)];
        match self.act(ActKind::RemoveModerator, id, "", remove).await {
            Err(StoreError::Conflict) => Err(none()),
            stored => Ok(stored?),
        }
    }

    /// The moderators' names, in order.
    pub async fn moderators(&self) -> Result<Vec<String>, Error> {
        Ok(self.store.moderators().await?.into_iter().map(|(_, name)| name).collect())
    }

    /// Stores an act with its line in the moderators' log.
    async fn act(
        &self,
        kind: ActKind,
        subject: UserId,
        target: &str,
        mut statements: Vec<Statement>,
    ) -> StoreResult<()> {
        statements.push(Act { by: ADMIN, kind, subject, target, note: "" }.log());
        self.store.write(statements).await
    }

    /// Writes one moment's state of a site to a new SQLite file, and reads it back. Returns the
    /// number of games.
    pub async fn back_up(site: Storage, file: PathBuf) -> Result<i64, Error> {
        off_runtime(move || {
            let shown = file.display();
            if file.exists() {
                return Err(Error(format!("{shown} exists already; a backup never overwrites")));
            }
            let mut source = Source::site(&site).map_err(|cause| site.cannot_open(cause))?;
            let written = source.copy_to_file(&file);
            written.map_err(|cause| Error(format!("no backup was written to {shown}: {cause}")))
        })
        .await
    }

    /// Fills an unused folder or database from a backup. Returns the number of games.
    pub async fn restore(file: PathBuf, target: Storage) -> Result<i64, Error> {
        off_runtime(move || {
            let unreadable = |cause| Error(format!("cannot read {}: {cause}", file.display()));
            fill(&target, Source::file(&file).map_err(unreadable)?)
        })
        .await
    }

    /// Whether a file is a server's own, with no `-wal` beside it. It is whole only if that server
    /// was stopped in good order.
    pub fn may_lack_newest_moves(file: &Path) -> bool {
        may_lack_its_log(file)
    }

    /// Copies a site that no server is running on into an unused folder or database. Returns the
    /// number of games.
    pub async fn copy(site: Storage, target: Storage) -> Result<i64, Error> {
        off_runtime(move || {
            let running = || {
                Error("a server is running on the site; stop it, or its later moves would stay behind".into())
            };
            // The lock also keeps a server from starting meanwhile.
            let _lock = match &site {
                Storage::Folder(folder) if folder.join(FILE_NAME).exists() => {
                    Some(try_lock(folder)?.ok_or_else(running)?)
                }
                _ => None,
            };
            let mut source = Source::site(&site).map_err(|cause| site.cannot_open(cause))?;
            if matches!(site, Storage::Postgres(_)) && source.is_being_served()? {
                return Err(running());
            }
            fill(&target, source)
        })
        .await
    }

    /// Finishes its writes, and closes the data.
    pub async fn close(self) {
        self.store.close().await;
    }
}

fn fill(target: &Storage, mut source: Source) -> Result<i64, Error> {
    let _lock = match target {
        Storage::Folder(folder) => Some(lock(folder)?),
        Storage::Postgres(_) => None,
    };
    source.copy_to(target).map_err(|cause| Error(format!("nothing was copied: {cause}")))
}
