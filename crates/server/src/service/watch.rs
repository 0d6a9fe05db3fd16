//! Following one table, for any transport.

use std::sync::Arc;

use tokio::sync::MappedMutexGuard;

use super::bell::Listener;
use super::presence::{Place, Visit};
use super::tables::{self, Cached, Slot};
use super::{Site, play, zen};
use crate::ids::UserId;
use crate::problem::Result;
use crate::protocol::{TableState, TableView};
use crate::table::{Input, Moment};

/// While a player holds one, they are connected to their game.
pub(crate) struct Watch {
    site: Arc<Site>,
    pub slot: Arc<Slot>,
    changes: Listener,
    viewer: Option<UserId>,
    pub visit: Option<Visit>,
}

impl Watch {
    pub async fn open(site: &Arc<Site>, id: &str, viewer: Option<UserId>) -> Result<Watch> {
        let slot = tables::find(site, id).await?;
        let changes = slot.changed.listen();
        Ok(Watch { site: site.clone(), slot, changes, viewer, visit: None })
    }

    pub async fn is_seated(&self) -> Result<bool> {
        let cached = self.slot.lock(&self.site).await?;
        Ok(self.viewer.is_some_and(|user| cached.table.sides_of(user).next().is_some()))
    }

    /// Waits until there may be something new since the last [`Watch::look`]. Safe to cancel.
    pub async fn changed(&mut self) {
        self.changes.rung().await;
    }

    /// The table as it is stored. Writers wait while this is held, so send nothing meanwhile.
    pub async fn look(&mut self) -> Result<MappedMutexGuard<'_, Cached>> {
        if self.visit.is_none() {
            Box::pin(self.arrive()).await?;
        }
        // First, so that a change during the read is not missed.
        self.changes.catch_up();
        self.slot.lock(&self.site).await
    }

    /// Notes that a player is here, and settles what happened while nobody was.
    async fn arrive(&mut self) -> Result<()> {
        let (site, slot) = (&self.site, &self.slot);
        let cached = slot.lock(site).await?;
        let table = &cached.table;
        let Some(user) = self.viewer.filter(|&user| table.sides_of(user).next().is_some()) else {
            return Ok(());
        };
        self.visit = Some(Visit::begin(site, user, Place::Table(table.id.clone())));
        zen::consider(site, slot, table);
        let is_due = table.needs_presence(&Moment::at(site.pulse.now(), &site.pulse.outages()));
        drop(cached);
        if is_due && site.pulse.is_up() {
            play::submit(site, slot, Input::Tick).await?;
        }
        Ok(())
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.site.tables.leave(&self.slot);
    }
}

impl Cached {
    pub fn view(&self, site: &Site, viewer: Option<UserId>) -> TableView {
        self.table.view(viewer, &self.names, self.connected, site.pulse.now())
    }

    /// The view, with the position and the game's description.
    pub fn state(&self, site: &Site, viewer: Option<UserId>) -> TableState {
        TableState {
            table: self.view(site, viewer),
            position: Some(self.table.position()),
            info: Some(self.table.game.rules().info().clone()),
        }
    }
}
