//! How safe a king is.

use khagan_rules::engine::Word;

use super::army::Sides;
use super::families::{COMPANY, EXPOSURE, RING, SHELTER};
use super::terrain::{ahead, beyond};
use super::{Scene, Sink, count};

impl<W: Word> Scene<'_, W> {
    /// For a side that has a king, from which `lines` are open.
    #[inline(always)]
    pub(super) fn king(self, Sides { own, enemy }: Sides<W>, lines: W, sink: &mut impl Sink) {
        let (terrain, first) = (&self.relations.terrain, self.relations.first_rows[own.side]);
        let [ring, zone] = terrain.near::<W>(own.king_square());
        let weak = ring & enemy.all.attacks & !own.twice;
        sink.add(first + RING.row([count(weak), count(ring & enemy.twice)]));

        let (open, attacked) = (lines & !self.position.occupied(), zone & enemy.all.attacks);
        sink.add(first + EXPOSURE.row([count(open) / 2, count(attacked).div_ceil(2)]));

        let abreast = own.king | terrain.beside(own.king);
        let (close, loose) = (ahead(own.side, abreast, 1), ahead(own.side, abreast, 2));
        let storm = (close | loose | ahead(own.side, abreast, 3)) & enemy.pawns;
        let shelter = [count(close & own.pawns), count(loose & own.pawns), count(storm)];
        sink.add(first + SHELTER.row(shelter));

        let bare = abreast & !(own.pawns | beyond(!own.side, own.pawns));
        let (ours, theirs) = (count(zone & own.pawns), count(zone & enemy.pawns));
        let guards = count(zone & own.officers & !own.king);
        sink.add(first + COMPANY.row([count(bare), ours, theirs, guards]));
    }
}
