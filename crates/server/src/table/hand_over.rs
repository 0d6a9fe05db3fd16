//! A guest's place at a table passes to the account that they sign in to.

use khagan_rules::Side;

use super::{End, Entry, Event, Person, Seat, Table};
use crate::ids::UserId;
use crate::problem::Result;
use crate::protocol::{Phase, Reason, TableKind};
use crate::time::Ms;

impl Table {
    /// Moves on to the state after the entry that it returns. No time limit is judged.
    pub fn hand_over(&mut self, guest: UserId, heir: Person, now: Ms) -> Result<Entry> {
        let users = self.users();
        let meets_self = users.contains(&guest) && users.contains(&heir.id);
        let mut events = vec![Event::HandedOver { guest, heir }];
        // Nobody can accept their own challenge, or win arena points from themselves.
        let is_pointless = match self.phase {
            Phase::Open => true,
            Phase::Playing => self.settings.arena.is_some(),
            Phase::Over => false,
        };
        if meets_self && is_pointless {
            events.push(Event::Ended(End::without_result(Reason::CalledOff)));
        }
        let entry = Entry { at: now.max(self.at), events };
        self.follow(&entry)?;
        Ok(entry)
    }

    pub(super) fn apply_hand_over(&mut self, guest: UserId, heir: Person) {
        for side in Side::BOTH {
            if self.person(side).is_some_and(|person| person.id == guest) {
                self.seats[side] = Some(Seat::Person(heir));
            }
        }
        self.invited = self.invited.map(|user| if user == guest { heir.id } else { user });
        // A game against that very account goes on as one at one screen.
        if self.sides_of(heir.id).count() == 2 {
            self.settings.kind = TableKind::Local;
            self.offers.clear();
        }
    }
}
