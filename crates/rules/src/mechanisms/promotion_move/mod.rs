//! Promotion as a move of its own, as in sittuyin: in place, or by a step of the new piece.

use super::prelude::*;
use crate::engine::movegen::legality;
use crate::engine::moves::Special;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, rename_all = "kebab-case")]
pub(crate) struct PieceKeys {
    /// Promotion is a move of its own: the piece stays, or takes one move of the new piece to an
    /// empty square. The new piece may attack no enemy there, and the move may not give check.
    pub promotion_move: Option<PromotionKeys>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct PromotionKeys {
    /// The letter of the piece that it becomes.
    pub to: String,
    /// The squares from which it may do so. A side's last piece of this kind may do so anywhere.
    pub from: PerSide<String>,
}

pub(crate) struct PromotionMove {
    pawn: KindId,
    to: KindId,
    zone: [Region; 2],
    /// What each side's piece becomes.
    forms: [Form; 2],
    special: Special,
}

impl Keyed for PromotionMove {
    type Top = NoKeys;
    type Piece = PieceKeys;
    type Ends = NoKeys;

    fn check(keys: &KeysOf<Self>, spec: &mut Spec) -> Result<Option<Self>, Fault> {
        let pieces = spec.with_keys(&keys.pieces).into_iter();
        let mut rules = pieces.filter_map(|(id, piece)| Some((id, piece.promotion_move.as_ref()?)));
        let Some((pawn, written)) = rules.next() else { return Ok(None) };
        let key = spec.key(pawn, "promotion-move");
        let to = spec.find(&format!("{key}.to"), &written.to)?;
        let is_plain = |kind: &Kind| kind.royal.is_none() && kind.states.len() == 1;
        if rules.next().is_some() || spec.kinds[pawn].promotes() {
            return Err(fault(key, "expected it on one piece, which has no `promotes`"));
        } else if ![pawn, to]
            .iter()
            .all(|&id| is_plain(&spec.kinds[id]) && spec.kinds[id].file.side.is_none())
        {
            return Err(fault(
                key,
                "expected two pieces that both sides have, and that are not royal",
            ));
        }
        let zone = spec.regions(&format!("{key}.from"), Some(&written.from))?.unwrap_or_default();
        spec.marked.add(KindSet::of(pawn));
        let special = spec.allotment.special(&key)?;
        Ok(Some(PromotionMove { pawn, to, zone, forms: [Form::NONE; 2], special }))
    }

    fn follow(keys: &mut KeysOf<Self>, editing: &mut Editing) {
        for (_, piece) in keys.pieces.iter_mut() {
            piece.promotion_move.take_if(|rule| editing.removed().is(&rule.to));
            editing.move_regions(piece.promotion_move.as_mut().map(|rule| &mut rule.from));
        }
    }
}

impl Mechanism for PromotionMove {
    fn needs(&self) -> Needs {
        let does = Does::OFFER | Does::FORBID | Does::DRAW | Does::RELOCATE;
        Needs::new("promotion-move", does).excluding(Does::RECYCLE | Does::GUARD)
    }

    fn finish(&mut self, spec: &mut Spec) -> Result<(), Fault> {
        self.forms =
            Side::BOTH.map(|side| spec.form_of(Identity::plain(side, self.to)).unwrap_or_default());
        Ok(())
    }

    fn hash(&self, _: &Spec, lines: &mut Lines) {
        lines.add_for(self.pawn, 28, "promotion-move", Some((self.to, self.zone)));
    }

    fn page(&self, page: &mut Page) {
        let spec = page.spec;
        let (pawn, new) = (&spec.kinds[self.pawn].name, &spec.kinds[self.to].name);
        let zone = page::each_zone(spec, self.zone).unwrap_or_default();
        let text = [
            format!(
                "Promotion is a move of its own. {} on {zone} becomes {}, where it stands or on an empty square that the {new} could move to. A side's last {pawn} may do so anywhere.",
                capitalised(&a(pawn)),
                a(new)
            ),
            format!(
                "The new {new} may not attack an enemy piece, and the move may not give check."
            ),
        ];
        page.add("Promotion", text.map(Some));
        page.ends.push(format!("The game is drawn when a side has only its royal piece and {}, and no move but to promote.", a(pawn)));
    }
}

impl PromotionMove {
    fn pawns<W: Word>(&self, tables: &Tables<W>, position: &Position<W>) -> W {
        position.pieces_of(tables, position.side(position.turn), KindSet::of(self.pawn))
    }

    fn ready<W: Word>(&self, tables: &Tables<W>, position: &Position<W>) -> W {
        let pawns = self.pawns(tables, position);
        pawns & (W::narrow(self.zone[position.turn]) | W::all_if(!pawns.several()))
    }

    fn targets<W: Word>(&self, tables: &Tables<W>, position: &Position<W>, from: Square) -> W {
        tables.quiet_reach(self.forms[position.turn], from, position.blocked(tables)) | W::bit(from)
    }

    fn one(&self, side: Side, from: Square, to: Square) -> Move {
        Move::new(from, to, MoveKind::Special(self.special)).promoting(self.forms[side])
    }

    /// The enemy pieces that the new piece would attack.
    fn menaced<W: Word>(
        &self,
        tables: &Tables<W>,
        tried: Move,
        after: &Position<W>,
        side: Side,
    ) -> W {
        tables.capture_reach(self.forms[side], tried.to(), after.blocked(tables))
            & after.side(!side)
    }
}

impl<W: Word> Hooks<W> for PromotionMove {
    fn offer(&self, offers: &mut Offers<W>) {
        let (tables, position) = (offers.tables, offers.position);
        let ready =
            self.ready(tables, position) & W::all_if(offers.classes.contains(self.special.class()));
        if ready.any() && !legality::is_at_limit(tables, position, self.to) {
            for from in ready.squares() {
                let targets = self.targets(tables, position, from).squares();
                targets.for_each(|to| offers.add(self.one(position.turn, from, to)));
            }
        }
    }

    fn make(&self, change: &mut Change<W>) -> Option<Form> {
        let played = Some(change.played).filter(|played| played.is_special(self.special))?;
        if played.from() != played.to() {
            change.relocate(played.from(), played.to());
        }
        change.transform(played.to(), self.forms[change.before.turn]);
        Some(change.before.form_at(played.from()))
    }

    fn forbids(
        &self,
        tables: &Tables<W>,
        before: &Position<W>,
        tried: Move,
        after: &Position<W>,
    ) -> bool {
        tried.is_special(self.special)
            && (self.menaced(tables, tried, after, before.turn)
                | after.checkers(tables, !before.turn))
            .any()
    }

    /// Nobody has to promote.
    fn draw(&self, tables: &Tables<W>, position: &Position<W>) -> Option<Outcome> {
        (position.side(position.turn).count() == 2
            && self.pawns(tables, position).count() == 1
            && !position.in_check(tables)
            && position.moves(tables).iter().all(|one| one.is_special(self.special)))
        .then(|| Outcome::draw(Ending::Stalemate))
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Refusal {
    /// The piece on a square is not on one from which it may promote.
    NotReady(Square),
    AtLimit(KindId),
    Menaces(KindId, Square),
    PromotesWithCheck,
    PromotesByStep,
}

impl<W: Word> Objection<W> for Refusal {
    fn word(&self, scene: &Scene<W>) -> Note {
        let (name, mover) =
            (|kind: KindId| &scene.tables.spec.kinds[kind].name, scene.side(scene.position.turn));
        scene.say(&match *self {
            Refusal::NotReady(at) => {
                format!(
                    "That would take a capture or a promotion, and {} may not promote from there.",
                    scene.piece(at)
                )
            }
            Refusal::AtLimit(kind) => {
                format!(
                    "That would take a capture or a promotion, and {mover} already has {}.",
                    a(name(kind))
                )
            }
            Refusal::Menaces(kind, at) => {
                format!("The new {} may not attack {}.", name(kind), scene.piece(at))
            }
            Refusal::PromotesWithCheck => "A promotion may not give check.".into(),
            Refusal::PromotesByStep => {
                "Promotion is a move of its own here, not a part of this one.".into()
            }
        })
    }
}

impl<W: Word> Voice<W> for PromotionMove {
    fn lettered_moves(&self, tables: &Tables<W>, from: Square) -> Vec<(Form, W)> {
        self.forms.map(|form| (form, tables.destinations(form, from) | W::bit(from))).into()
    }

    fn write_san(
        &self,
        tables: &Tables<W>,
        _: &Position<W>,
        _: &[Move],
        one: Move,
    ) -> Option<String> {
        let (grid, letter) = (tables.spec.grid, &tables.spec.kinds[self.to].letter);
        let to = if one.from() == one.to() { String::new() } else { grid.name(one.to()) };
        one.is_special(self.special).then(|| format!("{}{to}={letter}", grid.name(one.from())))
    }

    fn refuse(&self, scene: &Scene<W>, attempt: Attempt) -> Option<Reason<W>> {
        let (tables, position) = (scene.tables, scene.position);
        let (pawns, side) = (self.pawns(tables, position), position.turn);
        match attempt {
            Attempt::Suffix { near, .. } if near.is_special(self.special) => {
                Some(Reason::Spelling(near))
            }
            Attempt::Suffix { near, letter: Some(_) } if pawns.has(near.from()) => {
                Some(Reason::rule(Refusal::PromotesByStep))
            }
            Attempt::Squares { from, to, bar }
                if pawns.has(from) && self.targets(tables, position, from).has(to) =>
            {
                let tried = self.one(side, from, to);
                Some(if legality::is_at_limit(tables, position, self.to) {
                    Reason::rule(Refusal::AtLimit(self.to))
                } else if !self.ready(tables, position).has(from) {
                    Reason::rule(Refusal::NotReady(from))
                } else if let Some(danger) = scene.danger(position, tried) {
                    Reason::Barred { from, to, bar: Bar::Unsafe(danger) }
                } else {
                    scene.restricted(tried)
                })
                .filter(|_| !matches!(bar, Bar::Unsafe(_)))
            }
            _ => None,
        }
    }

    fn object(&self, scene: &Scene<W>, tried: Move) -> Option<Box<dyn Objection<W>>> {
        scene.breaks(self, tried).then(|| {
            let after = scene.position.after(scene.tables, tried);
            let menaced =
                self.menaced(scene.tables, tried, &after, scene.position.turn).squares().next();
            Box::new(menaced.map_or(Refusal::PromotesWithCheck, |at| Refusal::Menaces(self.to, at)))
                as _
        })
    }

    fn ending(
        &self,
        tables: &Tables<W>,
        position: &Position<W>,
        outcome: Outcome,
    ) -> Option<String> {
        let stuck = tables.spec.side_name(position.turn);
        (outcome.ending == Ending::Stalemate && position.has_legal_move(tables))
            .then(|| format!("Draw by stalemate: {stuck} could only promote, which nobody has to."))
    }
}
