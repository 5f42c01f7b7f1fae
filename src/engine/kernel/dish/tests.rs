//! The dish against the reference.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use super::{Dish, Overflow};
use crate::engine::kernel::Kernel;
use crate::engine::reference::{self, Live};
use crate::model::{Point, Rect, Rule, Space};

proptest! {
    #![proptest_config(reference::seeded(120))]

    #[test]
    fn any_two_state_rule_matches_the_reference_through_edits_and_steps_of_any_length(
        rule in prop_oneof![reference::any_rule(), Just(Rule::LIFE), Just("B0123478/S01234678".parse().unwrap())]
            .prop_filter("it needs a board", |&rule| Dish::new(rule).is_some()),
        (seed, kernel) in (any::<u64>(), any::<Index>()),
        legs in vec((1..=Dish::STEP, 1..6, proptest::option::of((-20..20_i64, -20..20_i64))), 4),
    ) {
        let mut dish = Dish::new(rule).unwrap();
        let mut kernels = Kernel::on_every_instruction_set(rule);
        dish.kernel = kernels.swap_remove(kernel.index(kernels.len()));
        // Nothing of an earlier pattern may be left.
        dish.start_with(Rect::centred(50, 3).cells()).unwrap();
        dish.advance(3).unwrap();

        let mut live = reference::soup(Rect::centred(26, 22).cells(), rule, seed, 0.3);
        dish.start_with(live.keys().copied()).unwrap();
        for (length, steps, edit) in legs {
            for _ in 0..steps {
                for generation in dish.generation()..dish.generation() + length {
                    live = reference::next(&live, rule, Space::Plane, generation);
                }
                prop_assert_eq!(dish.advance(length), Ok(live.len()));
            }
            prop_assert_eq!(&Live::from_iter(dish.cells()), &live);
            prop_assert!(dish.cells().is_sorted_by_key(|(at, _)| (at.y, at.x)));
            if let Some(cell) = edit.map(|(x, y)| Point::new(x, y)) {
                dish.flip([cell].into_iter()).unwrap();
                if live.remove(&cell).is_none() {
                    live.insert(cell, 1);
                }
            }
        }
    }
}

#[test]
fn a_ship_in_any_direction_overflows_before_it_is_harmed() {
    let ship = [
        (1, 0),
        (4, 0),
        (0, 1),
        (0, 2),
        (4, 2),
        (0, 3),
        (1, 3),
        (2, 3),
        (3, 3),
    ];
    let mut dish = Dish::new(Rule::LIFE).unwrap();
    for (across, down) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
        let turned = ship.map(|(x, y)| Point::new(across * x + down * y, down * x + across * y));
        dish.start_with(turned.into_iter()).unwrap();
        let other = (0..1000)
            .map(|_| dish.advance(4))
            .find(|population| *population != Ok(9));
        assert_eq!(other, Some(Err(Overflow)));
        assert!(dish.generation() > 2900);
    }
}
