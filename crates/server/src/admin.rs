//! What an operator can do to a site's data, whether or not a server is running on it.

use std::path::Path;

use crate::accounts::{self, credentials, passwords};
use crate::server::{lock, open_store};
use crate::store::{FILE_NAME, Store, users};
use crate::{Error, Storage, ids};

pub struct Admin {
    store: Store,
}

impl Admin {
    /// Opens a site's data, and creates it if there is none.
    pub async fn open(storage: &Storage) -> Result<Admin, Error> {
        Ok(Admin { store: open_store(storage).await? })
    }

    /// Opens a site's data, which must exist.
    pub async fn open_existing(storage: &Storage) -> Result<Admin, Error> {
        match storage {
            Storage::Folder(folder) if !folder.join(FILE_NAME).exists() => {
                Err(Error(format!("there is no site in {} (--data)", folder.display())))
            }
            _ => Admin::open(storage).await,
        }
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

        Ok(self.store.write(users::ban(name)).await?)
    }

    pub async fn unban(&self, name: &str) -> Result<(), Error> {
        if !self.store.is_banned(name).await? {
            return Err(Error(format!("{name} is not banned")));
        }

        Ok(self.store.write(users::unban(name)).await?)
    }

    /// Writes one moment's state of the site to a new SQLite file. Returns the number of games.
    pub async fn back_up(&self, file: &Path) -> Result<i64, Error> {
        let shown = file.display();
        let unwritable = |cause: std::io::Error| Error(format!("cannot write {shown}: {cause}"));
        if file.exists() {
            return Err(Error(format!("{shown} exists already; a backup never overwrites")));
        }
        // A backup that is cut short must not look like a whole one.
        let partial = file.with_added_extension(format!("{}.partial", ids::number()));
        let mut options = std::fs::File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        options.write(true).create_new(true).open(&partial).map_err(unwritable)?;
        let copied = self.store.copy_to_file(&partial).await;
        match copied {
            Ok(_) => std::fs::rename(&partial, file).map_err(unwritable)?,
            Err(_) => std::fs::remove_file(&partial).map_err(unwritable)?,
        }
        Ok(copied?)
    }

    /// Fills an unused folder or database from a backup. Returns the number of games.
    pub async fn restore(file: &Path, target: &Storage) -> Result<i64, Error> {
        let unreadable = |cause: String| Error(format!("cannot read {}: {cause}", file.display()));
        // Opening migrates, and the backup itself must stay as it is.
        let scratch = std::env::temp_dir().join(format!("khagan-restore-{}", ids::number()));
        let restoring = async {
            crate::store::create_private_folder(&scratch)
                .and_then(|()| std::fs::copy(file, scratch.join(FILE_NAME)))
                .map_err(|cause| unreadable(cause.to_string()))?;
            let store = Store::open_backup(&scratch.join(FILE_NAME)).await;
            let source = Admin { store: store.map_err(|cause| unreadable(cause.to_string()))? };
            let copied = source.copy_to(target).await;
            source.close().await;
            copied
        };
        let restored = restoring.await;
        let _ = std::fs::remove_dir_all(&scratch);
        restored
    }

    /// Copies the whole site into an unused folder or database. Returns the number of games.
    pub async fn copy_to(&self, target: &Storage) -> Result<i64, Error> {
        let _lock = match target {
            Storage::Folder(folder) => Some(lock(folder)?),
            Storage::Postgres(_) => None,
        };
        let target = open_store(target).await?;
        let copied = self.store.copy_to(&target).await;
        target.close().await;
        Ok(copied?)
    }

    pub async fn close(self) {
        self.store.close().await;
    }
}
