//! Walls that are placed in play.

use super::Source;
use crate::Side;
use crate::import::{Refusal, refuse_together, regions};
use crate::mechanisms::walls::{Placed, WallKeys};

impl Source<'_> {
    pub(super) fn places_walls(&self) -> bool {
        self.keys.word("wallingRule") != "none"
    }

    pub(super) fn walls(&self) -> Result<Option<WallKeys>, Refusal> {
        let (name, placed) = match self.keys.word("wallingRule") {
            "duck" => (Some("duck"), None),
            "arrow" => (Some("arrow"), Some(Placed::Shot)),
            "past" => (None, Some(Placed::Behind)),
            "edge" => (None, Some(Placed::AtEdge)),
            "static" => (None, None),
            _ => return Ok(None),
        };
        let only_one = name == Some("duck");
        self.refuse_beside(
            "wallingRule",
            &[
                "pieceDrops",
                "gating",
                "flipEnclosedPieces",
                "checkCounting",
                "flyingGeneral",
                "adjudicateFullBoard",
            ],
        )?;
        self.refuse_beside("wallOrMove", &["immobilityIllegal"])?;
        refuse_together(self.may_castle() && self.flag("chess960"), &["wallingRule", "chess960"])?;
        refuse_together(self.has_passes(), &["wallingRule", "pass"])?;
        // There a check is forbidden even if the move's own wall would stop it.
        refuse_together(self.has_king() && !self.flag("checking"), &["wallingRule", "checking"])?;
        // The duck would take the other walls away with it.
        refuse_together(only_one && self.start.walls != 0, &["wallingRule", "startFen"])?;
        let zones = Side::BOTH.map(|side| self.keys.region_for("wallingRegion", side));
        Ok(Some(WallKeys {
            name: name.map(String::from),
            icon: only_one.then(|| "plastic-duck".into()),
            only_one,
            placed,
            on: (zones != [self.grid.all(); 2])
                .then(|| regions::per_side(self.grid, zones.map(Some))),
            instead_of_moving: self.flag("wallOrMove"),
        }))
    }
}
