//! The rules that a file can turn on. Each has a folder, and one line in the list below.

pub(crate) mod bikjang;
pub(crate) mod both_colours;
pub(crate) mod castling;
pub(crate) mod castling_race;
pub(crate) mod chasing;
pub(crate) mod check_count;
pub(crate) mod copier;
pub(crate) mod counting;
pub(crate) mod cylinder;
pub(crate) mod duel;
pub(crate) mod en_passant;
pub(crate) mod explosions;
pub(crate) mod extinction;
pub(crate) mod facing;
pub(crate) mod first_leap;
pub(crate) mod flips;
pub(crate) mod fog;
pub(crate) mod full_board;
pub(crate) mod gating;
pub(crate) mod goal;
pub(crate) mod hands;
pub(crate) mod line;
pub(crate) mod look;
pub(crate) mod must_capture;
pub(crate) mod no_checks;
pub(crate) mod no_flight;
pub(crate) mod palace_lines;
pub(crate) mod passing;
mod prelude;
pub(crate) mod promotion;
pub(crate) mod promotion_move;
pub(crate) mod scoring;
pub(crate) mod shuffle;
pub(crate) mod shunning;
pub(crate) mod supers;
pub(crate) mod swap;
#[cfg(test)]
mod tests;
pub(crate) mod turns;
pub(crate) mod walls;

use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use toml::Table;

use crate::board::side::Side;
use crate::editing::forms::{Edit, Sheet};
use crate::editing::resize::Resize;
use crate::editing::{Editing, Remedy};
use crate::engine::spec::{Holdings, Lines, Needs, Spec};
use crate::format::keys::{self, Keys, Names};
use crate::format::{Common, Fault, Limited};
use crate::telling::page::Page;
use crate::telling::voice::Voice;
use crate::view::GameInfo;

/// How a mechanism is read from a file, and how the workshop's forms show and change its keys.
#[allow(unused_variables)]
pub(crate) trait Keyed: Mechanism + Sized + 'static {
    /// Its keys at the top of the file, in each `[pieces.X]` and in `[ends]`.
    type Top: Serialize + DeserializeOwned + Default;
    type Piece: Serialize + DeserializeOwned;
    type Ends: Serialize + DeserializeOwned + Default;

    /// Adds to the spec what the engine needs of it. `None` if the game does not use it.
    fn check(keys: &KeysOf<Self>, spec: &mut Spec) -> Result<Option<Self>, Fault>;

    /// The letters of the pieces that an option can limit, if the option is about this mechanism.
    fn letters(keys: &KeysOf<Self>, limited: Limited, side: Side) -> Vec<&str> {
        Vec::new()
    }

    /// Fills in its fields of the forms.
    fn show(keys: &KeysOf<Self>, sheet: &mut Sheet) {}

    /// Makes an edit that is to its own fields, or refuses one.
    fn edit(keys: &mut KeysOf<Self>, editing: &mut Editing) -> Result<(), Fault> {
        Ok(())
    }

    /// Keeps its keys true to any edit, such as its letters and regions. The designer is told what
    /// changes. It is also called for each choice of an option.
    fn follow(keys: &mut KeysOf<Self>, editing: &mut Editing) {}

    /// Answers for a fault that an edit has left at a key. With no answer, the key is removed.
    fn mend(keys: &mut KeysOf<Self>, path: &[&str]) -> Option<Remedy> {
        None
    }
}

pub(crate) type KeysOf<M> = Keys<<M as Keyed>::Top, <M as Keyed>::Piece, <M as Keyed>::Ends>;

/// A mechanism as one game uses it.
#[allow(unused_variables)]
pub(crate) trait Mechanism: Voice<u64> + Voice<u128> {
    fn needs(&self) -> Needs;

    /// What has to wait until the forms are listed, and the other mechanisms have been checked.
    fn finish(&mut self, spec: &mut Spec) -> Result<(), Fault> {
        Ok(())
    }

    /// Everything of it that affects play.
    fn hash(&self, spec: &Spec, lines: &mut Lines);

    fn page(&self, page: &mut Page);

    fn describe(&self, spec: &Spec, info: &mut GameInfo) {}
}

macro_rules! mechanisms {
    ($($module:ident::$name:ident,)*) => {
        /// Every key of a file.
        #[derive(Clone, Debug, Default)]
        pub(crate) struct Description {
            pub common: Common,
            $(pub $module: KeysOf<$module::$name>,)*
        }

        impl Description {
            pub fn read(table: &Table) -> Result<Description, Fault> {
                let mut names = Names::common();
                $(KeysOf::<$module::$name>::name(&mut names);)*
                names.refuse_unknown(table)?;
                let mut rest = table.clone();
                $(let $module = Keys::take(&mut rest)?;)*
                Ok(Description { common: keys::read(rest, &[])?, $($module,)* })
            }

            /// The inverse of `read`. It leaves out each key that has its default.
            pub fn write(&self) -> Table {
                let mut table = keys::write(&self.common);
                $(self.$module.put(&mut table);)*
                table
            }

            /// The letters of the pieces that an option can limit.
            pub fn letters(&self, limited: Limited, side: Side) -> Vec<&str> {
                [$($module::$name::letters(&self.$module, limited, side),)*].concat()
            }

            #[cfg_attr(not(feature = "workshop"), allow(dead_code))]
            pub fn show(&self, sheet: &mut Sheet) {
                $($module::$name::show(&self.$module, sheet);)*
            }

            #[cfg_attr(not(feature = "workshop"), allow(dead_code))]
            pub fn edit(&mut self, edit: &Edit, before: &Common, resize: Option<&Resize>) -> Result<(), Fault> {
                let editing = &mut Editing { edit, before, common: &mut self.common, resize };
                $($module::$name::edit(&mut self.$module, editing)?;)*
                Ok(())
            }

            #[cfg_attr(not(feature = "workshop"), allow(dead_code))]
            pub fn follow(&mut self, edit: &Edit, before: &Common, resize: Option<&Resize>) {
                let editing = &mut Editing { edit, before, common: &mut self.common, resize };
                $($module::$name::follow(&mut self.$module, editing);)*
            }

            #[cfg_attr(not(feature = "workshop"), allow(dead_code))]
            pub fn mend(&mut self, path: &[&str]) -> Option<Remedy> {
                None$(.or_else(|| $module::$name::mend(&mut self.$module, path)))*
            }

            fn check_each(&self, spec: &mut Spec) -> Result<Vec<Box<dyn Mechanism>>, Fault> {
                let mut used: Vec<Box<dyn Mechanism>> = Vec::new();
                $(if let Some(mechanism) = $module::$name::check(&self.$module, spec)? {
                    used.push(Box::new(mechanism));
                })*
                Ok(used)
            }

            /// Each mechanism's name, with the schemas of its keys in the three places.
            #[cfg(test)]
            pub fn schemas(generator: &mut schemars::SchemaGenerator) -> Vec<(&'static str, [serde_json::Value; 3])> {
                vec![$((stringify!($module), [
                    generator.subschema_for::<<$module::$name as Keyed>::Top>().to_value(),
                    generator.subschema_for::<<$module::$name as Keyed>::Piece>().to_value(),
                    generator.subschema_for::<<$module::$name as Keyed>::Ends>().to_value(),
                ]),)*]
            }
        }
    };
}

// They are checked, and their hooks are called, in this order.
mechanisms! {
    palace_lines::PalaceLines,
    cylinder::Cylinder,
    promotion::Promotion,
    swap::Swap,
    supers::Supers,
    copier::Copier,
    duel::Duel,
    castling::Castling,
    en_passant::EnPassant,
    hands::Hands,
    both_colours::BothColours,
    first_leap::FirstLeap,
    promotion_move::PromotionMove,
    shunning::Shunning,
    extinction::Extinction,
    must_capture::MustCapture,
    facing::Facing,
    no_checks::NoChecks,
    no_flight::NoFlight,
    explosions::Explosions,
    flips::Flips,
    gating::Gating,
    goal::Goal,
    check_count::CheckCount,
    line::Line,
    passing::Passing,
    bikjang::Bikjang,
    castling_race::CastlingRace,
    full_board::FullBoard,
    counting::Counting,
    chasing::Chasing,
    scoring::Scoring,
    walls::Walls,
    turns::Turns,
    fog::Fog,
    shuffle::Shuffle,
    look::Look,
}

/// A description that has passed every check.
pub(crate) struct Checked {
    pub spec: Spec,
    pub mechanisms: Vec<Arc<dyn Mechanism>>,
}

impl Description {
    pub fn check(&self, holdings: Holdings) -> Result<Checked, Fault> {
        let mut spec = Spec::check(self.common.clone(), holdings)?;
        let mut used = self.check_each(&mut spec)?;
        spec.complete(&used.iter().map(|mechanism| mechanism.needs()).collect::<Vec<_>>())?;
        used.iter_mut().try_for_each(|mechanism| mechanism.finish(&mut spec))?;
        Ok(Checked { spec, mechanisms: used.into_iter().map(Arc::from).collect() })
    }
}

impl Checked {
    pub fn play_hash(&self) -> u64 {
        let mut lines = self.spec.lines();
        self.mechanisms.iter().for_each(|mechanism| mechanism.hash(&self.spec, &mut lines));
        lines.hash()
    }
}
