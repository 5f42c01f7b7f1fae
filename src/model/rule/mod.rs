//! What a cell becomes, given the cells around it.

mod background;
mod error;
mod file;
mod interned;
mod letters;
mod loss;
mod map;
mod names;
mod nearby;
mod nearby_notation;
mod notation;
mod presets;
mod ranged;
mod ranged_notation;
mod states;
mod super_states;
mod whole;
mod with_space;

pub use self::error::RuleError;
#[cfg(test)]
pub(crate) use self::file::tests::{any_table, rule_of_table};
pub(crate) use self::file::{
    LARGEST_RULE_FILE, RuleFile, RulePlace, RuleTree, extension_of_bare_rule, name_in_rule_file,
    rule_name_from,
};
pub(crate) use self::loss::StateLoss;
pub(crate) use self::nearby::{NearbyRule, Neighbourhood};
pub(crate) use self::presets::{FAMILIES, Family};
pub(crate) use self::ranged::{LivingTotals, Ranged};
pub(crate) use self::states::States;
pub(crate) use self::whole::Base;
pub use self::whole::Rule;
pub(crate) use self::with_space::RuleChoice;
