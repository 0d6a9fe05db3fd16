//! `khagan admin`: looking after a site's data. A server may be running on it meanwhile.

use std::path::PathBuf;

use khagan_rules::Catalogue;
use khagan_server::{Admin, Storage};

use super::serve::StorageArgs;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    storage: StorageArgs,
    #[command(subcommand)]
    task: Task,
}

#[derive(clap::Subcommand)]
enum Task {
    /// Create an account, and print its API token
    AddUser { name: String },
    /// Give an account a new password, print it, and sign the account out
    ResetPassword { name: String },
    /// Shut an account out, or block a name that is free
    Ban { name: String },
    /// Lift a ban
    Unban { name: String },
    /// Write the whole site to a new file
    Backup { file: PathBuf },
    /// Fill an unused folder or database from a backup
    Restore { file: PathBuf },
    /// Copy the whole site into an unused PostgreSQL database
    CopyTo { url: String },
}

pub fn run(args: Args, _: Catalogue) -> anyhow::Result<()> {
    let storage = args.storage.storage()?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let result = runtime.block_on(carry_out(&args.task, &storage))?;
    println!("{result}");
    Ok(())
}

async fn carry_out(task: &Task, storage: &Storage) -> Result<String, khagan_server::Error> {
    let admin = match task {
        Task::Restore { file } => {
            return Ok(format!("Restored {} games.", Admin::restore(file, storage).await?));
        }
        Task::AddUser { .. } => Admin::open(storage).await?,
        _ => Admin::open_existing(storage).await?,
    };
    let copied = |games| format!("Copied {games} games.");
    let result = match task {
        Task::AddUser { name } => admin.add_user(name).await,
        Task::ResetPassword { name } => admin.reset_password(name).await,
        Task::Ban { name } => admin.ban(name).await.map(|()| format!("{name} is banned.")),
        Task::Unban { name } => admin.unban(name).await.map(|()| format!("{name} may return.")),
        Task::Backup { file } => admin.back_up(file).await.map(copied),
        Task::CopyTo { url } => admin.copy_to(&Storage::Postgres(url.clone())).await.map(copied),
        Task::Restore { .. } => unreachable!("a restore opens no site of its own"),
    };
    admin.close().await;
    result
}
