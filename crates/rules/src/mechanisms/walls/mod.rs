//! A move also places a wall, or moves the one wall that there is, such as a duck.

mod words;

use super::prelude::*;
use crate::engine::movegen::castling;
use crate::engine::movegen::filter::walls::Walling;
use crate::engine::moves::IDLE;
use crate::engine::spec::{PlacedWalls, SetSlot};
use crate::view::WallInfo;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, rename_all = "kebab-case")]
pub(crate) struct TopKeys {
    /// Each move also puts a wall on an empty square. No piece can enter, pass or capture it, and it
    /// is no answer to a check.
    pub walls: Option<WallKeys>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct WallKeys {
    /// What it is called. The default is "wall".
    pub name: Option<String>,
    /// Its picture: one of the names in `web/icons.txt`.
    pub icon: Option<String>,
    /// There is only one, and each move must take it to another square.
    #[serde(default)]
    pub only_one: bool,
    /// Where it goes. The default is any empty square.
    pub placed: Option<Placed>,
    /// The only squares on which a side may put one.
    pub on: Option<PerSide<String>>,
    /// A player either moves or places a wall.
    #[serde(default)]
    pub instead_of_moving: bool,
}

/// Where a wall goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Placed {
    /// On a square to which the piece that has moved could move next.
    Shot,
    /// On the square that the piece has left.
    Behind,
    /// At the board's edge, or next to another wall on its rank or file.
    AtEdge,
    /// No move places one. They are the `*` of the position that a game is set up from.
    InSetUp,
}

pub(crate) struct Walls {
    keys: WallKeys,
    squares: SetSlot,
    zones: [Region; 2],
    edge: Region,
}

impl Keyed for Walls {
    type Top = TopKeys;
    type Piece = NoKeys;
    type Ends = NoKeys;

    fn check(keys: &KeysOf<Self>, spec: &mut Spec) -> Result<Option<Self>, Fault> {
        let Some(written) = &keys.top.walls else { return Ok(None) };
        if written.only_one && spec.has_check() {
            let message = "its leaving could uncover a check: expected `royal = \"capture\"`";
            return Err(fault("walls.only-one", message));
        } else if written.instead_of_moving
            && matches!(written.placed, Some(Placed::Shot | Placed::Behind | Placed::InSetUp))
        {
            return Err(fault("walls.instead-of-moving", "cannot be combined with this `placed`"));
        }
        let (grid, squares) = (spec.grid, spec.allotment.set("walls")?);
        let name = written.name.clone().unwrap_or("wall".into());
        let roams = written.only_one && written.placed.is_none() && !written.instead_of_moving;
        spec.placed_walls = Some(PlacedWalls { squares, name, roams });
        Ok(Some(Walls {
            keys: written.clone(),
            squares,
            zones: spec.regions("walls.on", written.on.as_ref())?.unwrap_or([grid.all(); 2]),
            edge: grid.region(|at| {
                [0, grid.files - 1].contains(&grid.file(at))
                    || [0, grid.ranks - 1].contains(&grid.rank(at))
            }),
        }))
    }

    fn follow(keys: &mut KeysOf<Self>, editing: &mut Editing) {
        editing.move_regions(keys.top.walls.as_mut().and_then(|walls| walls.on.as_mut()));
    }
}

impl Mechanism for Walls {
    fn needs(&self) -> Needs {
        let standing = Does::ROUTE | Does::HAMPER | Does::UPSET_MATERIAL;
        if self.is_fixed() {
            return Needs::new("walls", standing).excluding(Does::HIDE);
        }
        let does = standing | Does::WALL | Does::FOLLOW_UP;
        Needs::new("walls", does | Does::OFFER.when(self.keys.instead_of_moving))
            .excluding(Does::OFFER | Does::CARRY | Does::CONTINUE_TURN | Does::HIDE)
    }

    fn finish(&mut self, spec: &mut Spec) -> Result<(), Fault> {
        let has_duties = spec.duties.iter().any(|duties| !duties.is_empty());
        if self.is_fixed() {
            return Ok(());
        } else if spec.does(Does::HOP) && spec.has_check() {
            return Err(fault(
                "walls",
                "a hopper could give check over one: expected no hoppers, or `royal = \"capture\"`",
            ));
        } else if has_duties
            && (spec.does(Does::FORBID) || self.keys.placed.is_some() || self.keys.on.is_some())
        {
            return Err(fault(
                "walls",
                "cannot be judged together with both a duty to capture and these rules",
            ));
        }
        Ok(())
    }

    fn hash(&self, _: &Spec, lines: &mut Lines) {
        let keys = &self.keys;
        let terms =
            (keys.only_one, keys.placed.map(|it| it as u8), self.zones, keys.instead_of_moving);
        lines.add(61, "walls", Some(terms));
    }

    fn page(&self, page: &mut Page) {
        page.leads.push(words::topic(self, page.spec));
    }

    fn describe(&self, spec: &Spec, info: &mut GameInfo) {
        info.wall = Some(WallInfo { name: words::name(spec).into(), icon: self.keys.icon.clone() });
        info.passes |= self.keys.instead_of_moving;
    }
}

impl Walls {
    fn is_fixed(&self) -> bool {
        matches!(self.keys.placed, Some(Placed::InSetUp))
    }
}

/// The squares with a piece or a wall once a move is made, before anything that follows from it.
fn filled<W: Word>(tables: &Tables<W>, position: &Position<W>, bare: Move) -> W {
    let (from, to, before) = (bare.from(), bare.to(), position.blocked(tables));
    match bare.kind() {
        MoveKind::Castle => {
            let route = castling::route(tables, from, to);
            before & !W::of([from, to]) | W::of([route.king_to, route.rook_to])
        }
        MoveKind::EnPassant => {
            before & !W::of(position.en_passant().map(|it| it.1).chain([from])) | W::bit(to)
        }
        _ => before & !W::bit(from) | W::bit(to),
    }
}

impl<W: Word> Hooks<W> for Walls {
    /// A wall by itself is written as a move of the player's first piece to its own square.
    fn offer(&self, offers: &mut Offers<W>) {
        let first = offers.position.side(offers.position.turn).squares().next();
        if let Some(at) = first.filter(|_| offers.classes.contains(IDLE.class())) {
            offers.add(Move::new(at, at, MoveKind::Special(IDLE)));
        }
    }

    fn wall_squares(&self, tables: &Tables<W>, position: &Position<W>, bare: Move) -> Option<W> {
        if self.is_fixed() || self.keys.instead_of_moving && !bare.is_pass() {
            return None;
        }
        let filled = filled(tables, position, bare);
        let allowed = match self.keys.placed {
            None | Some(Placed::InSetUp) => W::ALL,
            Some(Placed::Shot) => {
                tables.quiet_reach(position.form_at(bare.from()), bare.to(), filled)
            }
            Some(Placed::Behind) => W::bit(bare.from()),
            Some(Placed::AtEdge) => {
                W::narrow(self.edge) | tables.spec.shifts.beside(position.walls(tables))
            }
        };
        Some(allowed & W::narrow(self.zones[position.turn]) & !filled)
    }

    fn add_walls(&self, moves: &[Move], walling: &mut Walling<W>) {
        let (tables, position) = (walling.tables, walling.position);
        let is_trail = self.keys.placed == Some(Placed::Behind);
        let trail = W::narrow(self.zones[position.turn]) & W::all_if(is_trail);
        for &bare in moves {
            // Nothing fills the square that a simple move leaves.
            if bare.is_simple() && trail.has(bare.from()) {
                walling.one(bare.walling(bare.from()));
            } else if let Some(squares) = self.wall_squares(tables, position, bare) {
                walling.each(bare, squares);
            } else {
                walling.one(bare);
            }
        }
    }

    fn follow_up(&self, change: &mut Change<W>) {
        if let Some(at) = change.played.wall() {
            let walls = change.next.set_mut(self.squares);
            *walls = *walls & W::all_if(!self.keys.only_one) | W::bit(at);
        }
    }
}
