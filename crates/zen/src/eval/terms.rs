//! The numbers in the derived evaluator. They are the same for every game, and are fitted to what
//! the nets of the whole library think: see `fit`.

macro_rules! terms {
    ($($(#[$doc:meta])* $name:ident = $value:literal,)*) => {
        /// In centipawns, unless it says otherwise.
        #[derive(Clone, Copy)]
        pub(crate) struct Terms {
            $($(#[$doc])* pub $name: f32,)*
        }

        pub(crate) const FITTED: Terms = Terms { $($name: $value,)* };

        #[cfg(test)]
        impl Terms {
            pub(super) fn each(&mut self) -> Vec<(&'static str, &mut f32)> {
                vec![$((stringify!($name), &mut self.$name),)*]
            }
        }
    };
}

terms! {
    /// A piece's strength is a sum of the squares that it reaches, each sort with its weight.
    moving = 0.121,
    capturing = 0.748,
    /// Its worth is a parabola in its strength.
    base = 15.7,
    linear = 51.6,
    square = 1.837,
    /// The same where a captured piece changes sides.
    square_with_drops = 0.619,
    /// Added for a piece like a pawn.
    pawn = -12.8,
    /// The part of what it promotes to that it is worth already.
    prospect = 0.038,
    /// The parts of its worth that a piece in hand has, with and without changing sides.
    recycled = 0.974,
    reserve = 1.031,
    /// One move from promoting for a gain of a queen, and the part that is left a move further off.
    promotion = 331.3,
    promotion_fading = 0.176,
    /// The same for a royal piece and its goal.
    goal = 860.3,
    goal_fading = 0.738,
    /// With one check still to give, and the part that is left with one more.
    last_check = 1090.4,
    check_fading = 0.599,
    /// For reaching twice its usual number of squares, early and late.
    scope_early = 23.1,
    scope_late = 48.1,
    first_rank = -9.7,
    pawn_centre = 10.4,
    pawn_late = 1.528,
    royal_wing = 23.0,
    royal_forward = -21.4,
    royal_edge = -11.8,
    mobility = 4.2,
    defended_pawn = 7.1,
    /// For each of its own pieces beside a royal one.
    shield = 10.1,
    /// For each attacked square beside it, and for their number squared.
    siege = 11.7,
    siege_square = 1.989,
    /// How many times as much those three count where attacks on a king are sharp.
    sharpness = 1.393,
    tempo = 27.1,
}
