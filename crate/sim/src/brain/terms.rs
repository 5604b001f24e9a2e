//! The parts of a score, each with the words that explain it.

use schemars::JsonSchema;
use serde::Serialize;

/// What one part of a score is called, and what it means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Term {
    pub name: &'static str,
    pub label: &'static str,
    pub meaning: &'static str,
    /// What a player thinks when this is what sets its choice apart.
    pub reason: &'static str,
}

/// One list gives the fields, their sum and their words, so that a new term cannot be left out of any.
macro_rules! terms {
    ($($name:ident $label:literal $meaning:literal $reason:literal;)*) => {
        /// In the order in which they are added up.
        pub const TERMS: &[Term] =
            &[$(Term { name: stringify!($name), label: $label, meaning: $meaning, reason: $reason }),*];

        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        pub(crate) struct Terms {
            $(#[doc = $meaning] pub $name: f32,)*
        }

        impl Terms {
            #[inline]
            pub fn sum(&self) -> f32 {
                -0.0 $(+ self.$name)*
            }

            pub fn values(&self) -> [f32; TERMS.len()] {
                [$(self.$name),*]
            }
        }
    };
}

terms! {
    appeal "Appeal" "How much the player likes it, which counts only from close by"
        "It's right here.";
    interest "Interest" "The pull of something that the player likes, which carries further"
        "It interests me.";
    curiosity "Curiosity" "Unexplored floor on the way, times the player's curiosity"
        "There's a lot that I haven't explored.";
    on_the_way "On the way" "Other things that lie that way: liked ones add, feared ones take away"
        "I like what lies that way better.";
    goal "Getting on" "The wish to get on: to explore, find a goal, reach one, or leave"
        "I want to get on.";
    left_behind "Left behind" "What the player would miss by leaving now"
        "I'm not ready to leave yet.";
    turning "Turning back" "The dislike of turning round, or of going back to a way passed earlier"
        "I'd rather not turn back.";
    hunch "Hunch" "How much worse it fits the player's whim about the way on than the direction that fits best"
        "I have a hunch.";
    commitment "Commitment" "The player is already going there"
        "I've made up my mind.";
    fight "Fight" "The urge to fight an enemy, by aggression and adrenaline; far stronger once it is after the player"
        "I'll stand and fight.";
    risk "Risk" "The damage expected on the way, against the health left, times the player's caution"
        "It's the safer way.";
    healing "Healing" "The need for health, which grows as the player is hurt"
        "I need to heal.";
    supplies "Supplies" "Ammunition when it runs low, gems, and a chest that the player can pay for"
        "I could use that.";
    distance "Distance" "From above: how far a spot is to walk"
        "It's close by.";
    straight_on "Clear line" "From above: whether the player can walk straight to the spot, against the best one"
        "It's a straight walk.";
    running_on "Running on" "From above: the spot lies past the first view of what is new, where the way ends"
        "That's far enough for a look.";
    wariness "Wariness" "From above: enemies and hazards that lie that way, unless the player relishes them"
        "Less trouble lies that way.";
}
