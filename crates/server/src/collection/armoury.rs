//! Pawnpoints, unlocking and saved armies.

use khagan_rules::draft::{Collection, Draft, Unlock};
use khagan_rules::{Options, Rules};

use crate::ids::UserId;
use crate::node::Node;
use crate::node::limits::Allowance;
use crate::problem::{Result, plain_line};
use crate::protocol::{
    Armoury, ArmyName, ArmyTrial, NewArmy, NewDraft, Problem, SavedArmy, TriedArmy,
};
use crate::store::StoreError;
use crate::store::armies::{ArmyKey, Saved};
use crate::store::collection::buy;
use crate::time;
use crate::user::User;
use crate::workshop::{self, Workshop, designs, isolation};
use crate::zen::drafting;

const MOST_ARMIES: i64 = 12;
const LONGEST_NAME: usize = 24;

/// One person's armoury in one game.
pub(crate) struct Owner<'a> {
    node: &'a Node,
    user: &'a User,
    rules: Rules,
}

pub(crate) async fn collection(node: &Node, user: UserId, rules: &Rules) -> Result<Collection> {
    Ok(Collection::new(rules, node.store.unlocked(user, &rules.info().id).await?))
}

impl<'a> Owner<'a> {
    pub async fn new(workshop: &'a Workshop, user: &'a User, game: &str) -> Result<Owner<'a>> {
        let variant = designs::game(workshop, game, Problem::not_found).await?;
        let rules = workshop::rules(&variant, Options::new()).await?;
        Draft::new(&rules, None).map_err(Problem::not_found)?;
        Ok(Owner { node: &workshop.node, user, rules })
    }

    fn game(&self) -> &str {
        &self.rules.info().id
    }

    async fn collection(&self) -> Result<Collection> {
        collection(self.node, self.user.id, &self.rules).await
    }

    async fn saved(&self) -> Result<Vec<Saved>> {
        Ok(self.node.store.saved_armies(self.user.id, self.game()).await?)
    }

    async fn pawnpoints(&self) -> Result<i64> {
        Ok(self.node.store.pawnpoints(self.user.id, self.game()).await?)
    }

    /// A draft on the loosest terms, but for those that are given.
    fn draft(&self, terms: NewDraft, owned: &Collection) -> Result<Draft> {
        let range = self.rules.info().draft.as_ref().and_then(|info| info.price_limit);
        let limit = terms.limit.or(range.map(|range| range.most));
        let open = Draft::new(&self.rules, limit).map_err(Problem::invalid)?;
        Ok(if terms.collection == Some(true) {
            open.owning([owned.clone(), owned.clone()])
        } else {
            open
        })
    }

    /// Each saved army says whether it can be played on `terms`.
    pub async fn armoury(&self, terms: NewDraft) -> Result<Armoury> {
        let owned = self.collection().await?;
        let draft = self.draft(terms, &owned)?;
        let shown = |Saved { name, side, army, .. }| {
            let (price, unfit) = match draft.try_army(side, &army) {
                Ok(tried) => (tried.view.price.map(|price| price.used), tried.unfit),
                Err(why) => (None, Some(why.to_string())),
            };
            SavedArmy { name, side, army, price, unfit }
        };
        let saved = self.saved().await?;
        Ok(Armoury {
            pawnpoints: self.pawnpoints().await?,
            wares: owned.wares(&self.rules),
            armies: isolation::in_place(&self.rules, || saved.into_iter().map(shown).collect()),
        })
    }

    /// Pays for something and owns it, once however often it is asked.
    pub async fn unlock(&self, item: &Unlock) -> Result<()> {
        if self.user.is_guest() {
            return Err(Problem::sign_in("Sign in to earn pawnpoints and unlock pieces."));
        }
        let Some(cost) = self.cost(item).await? else { return Ok(()) };
        match self.node.store.write(buy(self.user.id, self.game(), item, cost)).await {
            // Another tab has unlocked it, or has spent the pawnpoints on something else.
            Err(StoreError::Conflict) if self.cost(item).await?.is_none() => Ok(()),
            stored => Ok(stored?),
        }
    }

    async fn cost(&self, item: &Unlock) -> Result<Option<u32>> {
        // The purse is read first, so that a purchase in between shows as owned, not as too dear.
        let purse = self.pawnpoints().await?.unsigned_abs();
        self.collection().await?.cost(&self.rules, item, purse).map_err(Problem::invalid)
    }

    /// It may hold pieces that are not yet unlocked, as an open table allows them.
    pub async fn save(&self, new: &NewArmy) -> Result<()> {
        self.node.limits.spend(Allowance::Armies, self.user)?;
        let name = &*plain_line("An army's name", &new.name, LONGEST_NAME)?;
        let mut draft = self.draft(NewDraft::default(), &Collection::default())?;
        draft.set_army(new.side, &new.army).map_err(Problem::invalid)?;
        let (army, saved) = (draft.army(new.side), self.saved().await?);
        let own = || saved.iter().filter(|saved| saved.side == new.side);
        let is_edited = |saved: &Saved| {
            new.was.as_ref().is_some_and(|was| was.name == saved.name && was.army == saved.army)
        };
        let (edited, namesake) =
            (own().find(|it| is_edited(it)), own().find(|saved| saved.name == name));
        let is_other = |saved: &Saved| saved.army != army && !is_edited(saved);
        if new.replace == Some(false) && namesake.is_some_and(is_other) {
            return Err(Problem::conflict(format!("You have another army called “{name}”.")));
        }
        if edited.or(namesake).is_none() && own().count() >= MOST_ARMIES as usize {
            let full = format!("You have {MOST_ARMIES} armies for this side. Delete one first.");
            return Err(Problem::conflict(full));
        }
        let key = ArmyKey { user: self.user.id, game: self.game(), side: new.side };
        let gone = own().filter(|saved| saved.name == name || is_edited(saved));
        let mut statements: Vec<_> = gone.map(|saved| key.delete_unchanged(saved)).collect();
        let since = edited.or(namesake).map_or_else(time::date, |saved| saved.created_at);
        statements.push(key.add(name, &army, since, MOST_ARMIES.max(own().count() as i64)));
        self.node.store.write(statements).await.map_err(|error| match error {
            StoreError::Conflict => {
                Problem::unavailable("Your armies have just changed in another tab. Save again.")
            }
            other => other.into(),
        })
    }

    pub async fn forget(&self, army: &ArmyName) -> Result<()> {
        self.node.limits.spend(Allowance::Armies, self.user)?;
        let key = ArmyKey { user: self.user.id, game: self.game(), side: army.side };
        Ok(self.node.store.write(key.delete(&army.name)).await?)
    }

    pub async fn try_on(&self, terms: NewDraft, trial: &ArmyTrial) -> Result<TriedArmy> {
        let (draft, side) = (self.draft(terms, &self.collection().await?)?, trial.side);
        let suggested = match trial.seed {
            Some(seed) => {
                self.node.limits.spend(Allowance::Armies, self.user)?;
                Some(drafting::in_turn(|| khagan_zen::draft::army(&draft, side, seed.into())).await)
            }
            None => None,
        };
        let army = suggested.as_ref().unwrap_or(&trial.army);
        match isolation::in_place(&self.rules, || draft.try_army(side, army))
            .map_err(Problem::invalid)?
        {
            TriedArmy { unfit: Some(why), .. } if trial.mending != Some(true) => {
                Err(Problem::invalid(why))
            }
            tried => Ok(tried),
        }
    }
}
