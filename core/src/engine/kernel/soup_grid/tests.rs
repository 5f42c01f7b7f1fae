//! The soup grid against the reference.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use super::{Overflow, SoupGrid};
use crate::engine::kernel::Kernel;
use crate::engine::reference::{self, Live};
use crate::model::{Point, Rect, Rule, Space};

proptest! {
    #![proptest_config(reference::seeded(120))]

    #[test]
    fn any_two_state_rule_matches_the_reference_through_edits_and_steps_of_any_length(
        rule in prop_oneof![reference::any_rule(), Just(Rule::LIFE), Just("B0123478/S01234678".parse().unwrap())]
            .prop_filter("it needs a board", |&rule| SoupGrid::new(rule).is_some()),
        (seed, kernel) in (any::<u64>(), any::<Index>()),
        legs in vec((1..=SoupGrid::STEP, 1..6, proptest::option::of((-20..20_i64, -20..20_i64))), 4),
    ) {
        let mut soup_grid = SoupGrid::new(rule).unwrap();
        let mut kernels = Kernel::on_every_instruction_set(rule);
        soup_grid.kernel = kernels.swap_remove(kernel.index(kernels.len()));
        // Nothing of an earlier pattern may be left.
        soup_grid.start_with(Rect::centred(50, 3).cells()).unwrap();
        soup_grid.advance(3).unwrap();

        let mut live = reference::soup(Rect::centred(26, 22).cells(), rule, seed, 0.3);
        soup_grid.start_with(live.keys().copied()).unwrap();
        for (length, steps, edit) in legs {
            for _ in 0..steps {
                for generation in soup_grid.generation()..soup_grid.generation() + length {
                    live = reference::next(&live, rule, Space::Plane, generation);
                }
                prop_assert_eq!(soup_grid.advance(length), Ok(live.len()));
            }
            prop_assert_eq!(&Live::from_iter(soup_grid.cells()), &live);
            prop_assert!(soup_grid.cells().is_sorted_by_key(|(at, _)| (at.y, at.x)));
            if let Some(cell) = edit.map(|(x, y)| Point::new(x, y)) {
                soup_grid.flip([cell].into_iter()).unwrap();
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
    let mut soup_grid = SoupGrid::new(Rule::LIFE).unwrap();
    for (across, down) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
        let turned = ship.map(|(x, y)| Point::new(across * x + down * y, down * x + across * y));
        soup_grid.start_with(turned.into_iter()).unwrap();
        let other = (0..1000)
            .map(|_| soup_grid.advance(4))
            .find(|population| *population != Ok(9));
        assert_eq!(other, Some(Err(Overflow)));
        assert!(soup_grid.generation() > 2900);
    }
}
