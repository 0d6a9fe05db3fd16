//! Thousands of tables under random commands, resends, disconnects and crashes.
//!
//! Two nodes each keep a copy of the table, and race to append to one log.

use fastrand::Rng;

use super::*;

const TABLES: u64 = 3000;
const STEPS: usize = 60;
/// What `online.md` gives a player to come back after an outage.
const GRACE: Ms = 30 * SECOND;

#[test]
fn no_promise_is_broken() {
    let one = std::env::var("KHAGAN_SEED").ok().map(|seed| seed.parse().unwrap());
    let mut reasons = Vec::new();
    for seed in one.map_or(0..TABLES, |seed| seed..seed + 1) {
        let run = std::panic::catch_unwind(|| World::new(seed).run());
        reasons.extend(run.unwrap_or_else(|_| panic!("run it again with KHAGAN_SEED={seed}")));
    }
    for reason in [Reason::Time, Reason::Abandonment, Reason::Resignation, Reason::Agreement] {
        assert!(one.is_some() || reasons.contains(&reason), "no table ended by {reason:?}");
    }
}

struct World {
    rng: Rng,
    room: Room,
    /// The other node's copy, which may be behind the log.
    other: Table,
    /// Everything ever sent, to be sent again at the wrong time.
    sent: Vec<(Person, Command)>,
    /// The moves that players have been told of, with the step of each.
    acknowledged: Vec<(u32, String)>,
    /// The most that each side can fairly have been charged, counted without the table's clock.
    owed: [Ms; 2],
    /// The side to move has not come back since an outage that ended then.
    cut_off_at: Option<Ms>,
}

impl World {
    fn new(seed: u64) -> World {
        let mut rng = Rng::with_seed(seed);
        let mut opening = opening(rng.choice(["1+0", "1+0", "0.5+2", "none"]).unwrap(), None);
        opening.settings.game = rng.choice(["chess", "horde", "orda-mirror"]).unwrap().into();
        let mut room = Room::new(opening);
        room.ok(BOB, Command::Join);
        let other = room.table.clone();
        World {
            rng,
            room,
            other,
            sent: vec![],
            acknowledged: vec![],
            owed: [0; 2],
            cut_off_at: None,
        }
    }

    fn run(mut self) -> Option<Reason> {
        for _ in 0..STEPS {
            let side = Side::BOTH[self.rng.usize(..2)];
            match self.rng.u32(..100) {
                ..60 => self.command(),
                60..82 => self.wait(),
                82..88 if self.room.left_at[side].is_none() => self.room.leave(side),
                82..96 => self.arrive(side),
                _ => self.crash(),
            }
            self.check();
        }
        self.room.assert_replays();
        self.check_the_record();
        self.room.table.end.map(|end| end.reason)
    }

    fn random_command(&mut self) -> (Person, Command) {
        let (rng, room) = (&mut self.rng, &self.room);
        let anyone = rng.choice([ANN, BOB, EVE]).unwrap();
        let kind = rng.choice([OfferKind::Draw, OfferKind::TakeBack, OfferKind::Rematch]).unwrap();
        let game = &room.table.game;
        match (rng.u32(..100), rng.choice(game.legal_moves()), room.table.offers.first()) {
            (..55, Some(legal), _) => (room.mover(), room.a_move(&game.uci(legal))),
            (..75, ..) if !self.sent.is_empty() => rng.choice(&self.sent).unwrap().clone(),
            (..85, _, Some(offer)) => {
                (anyone, Command::Answer { offer: offer.seq, accept: rng.bool() })
            }
            (..95, ..) => (anyone, room.an_offer(kind)),
            (..96, ..) => (anyone, Command::Resign),
            (..97, ..) => (anyone, Command::CallOff),
            _ => (anyone, Command::Say { text: "hm".into(), key: Some(rng.u32(..3)) }),
        }
    }

    fn command(&mut self) {
        let (who, command) = self.random_command();
        self.sent.push((who, command.clone()));
        if let Ok(side) = self.room.table.acting_side(who.id) {
            self.arrive(side);
        }
        self.room.lag = self.rng.i64(0..1500);
        if self.rng.bool() {
            self.change_node();
        }
        let (step, stored) = (self.room.table.step, self.room.log.len());
        let answer = self.room.send(who, command.clone());
        assert!(who != EVE || answer.is_err(), "a stranger was obeyed");
        if self.rng.u32(..30) == 0 {
            // The node dies before the entry is on disk, and so tells nobody.
            self.room.log.truncate(stored);
            return self.crash();
        }
        if self.room.table.step != step {
            self.cut_off_at = None;
        }
        if let (Command::Move { uci, after }, Ok(())) = (command, answer) {
            self.acknowledged.push((after, uci));
        }
    }

    /// The other node takes the next command. It catches up, from hints or by a replay.
    fn change_node(&mut self) {
        match self.rng.u32(..10) {
            0 => self.other = self.room.replayed(),
            _ => (self.room.log[self.other.seq as usize..].iter())
                .for_each(|entry| self.other.follow(entry).unwrap()),
        }
        assert_eq!(views(&self.other, self.room.now), self.room.views(), "two nodes disagree");
        std::mem::swap(&mut self.other, &mut self.room.table);
    }

    fn wait(&mut self) {
        let longest = self.rng.choice([SECOND, 10 * SECOND, 50 * SECOND]).unwrap();
        let (from, turn) = (self.room.now, self.room.table.game.turn());
        self.room.wait(self.rng.i64(0..longest));
        let chargeable_from = self.cut_off_at.map_or(from, |at| from.max(at + GRACE));
        self.owed[turn] += (self.room.now - chargeable_from).max(0);
    }

    fn arrive(&mut self, side: Side) {
        self.room.come_back(side);
        if side == self.room.table.game.turn() {
            self.cut_off_at = None;
        }
    }

    fn crash(&mut self) {
        self.room.crash();
        self.other = self.room.table.clone();
        self.cut_off_at = Some(self.room.now);
    }

    fn check(&mut self) {
        let Some(clock) = &self.room.table.clock else { return };
        let initial = clock.control.initial;
        if let Some((Some(winner), Reason::Time | Reason::Abandonment)) = self.room.ending() {
            assert!(self.owed[!winner] >= initial, "lost on time with time left");
        }
        if self.room.table.needs_presence(&Moment::at(self.room.now, &self.room.outages)) {
            return;
        }
        for side in Side::BOTH {
            assert!(self.room.clocks()[side] >= initial - self.owed[side], "charged for an outage");
        }
    }

    fn check_the_record(&self) {
        let (mut step, mut moves, mut ends, mut rematches) = (0, Vec::new(), 0, 0);
        for (entry, seq) in self.room.log.iter().zip(1..) {
            for event in &entry.events {
                match event {
                    Event::Moved { uci, .. } => {
                        assert_eq!(ends, 0, "a move after the end");
                        moves.push((std::mem::replace(&mut step, seq), uci.clone()));
                    }
                    Event::Started { .. } | Event::TookBack { .. } => step = seq,
                    Event::Ended(_) => ends += 1,
                    Event::Rematched { .. } => rematches += 1,
                    _ => {}
                }
            }
        }
        assert!(ends <= 1 && rematches <= 1, "a game was settled twice");
        let mut acknowledged = self.acknowledged.clone();
        acknowledged.sort();
        acknowledged.dedup();
        assert_eq!(moves, acknowledged, "a move was lost or doubled");
    }
}
