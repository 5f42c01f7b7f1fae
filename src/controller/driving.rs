//! The loop that drives a controller, for the window and for the terminal alike.

use std::ops::ControlFlow;
use std::time::Duration;

use super::Controller;
use super::output::Output;
use super::panic::catch_panic;
use crate::game::Notice;

/// The pause after a panic. Whatever panicked may do so again, but autosave must go on.
const AFTER_PANIC: Duration = Duration::from_secs(2);

/// The side of the loop that faces the user.
pub(crate) trait Driver {
    /// How long the game may work before the driver has its turn again.
    const SLICE: Duration;

    /// Waits for the user, or until the clock shows `next_tick`. `Break` ends the loop.
    fn wait(&mut self, next_tick: Option<Duration>) -> ControlFlow<()>;

    /// Hands the user's requests to `controller`, and carries out what they answer.
    fn pass_requests(&mut self, controller: &mut Controller);

    /// Carries `outputs` out, and shows the game if it is time to.
    fn show(&mut self, controller: &mut Controller, outputs: Vec<Output>);

    /// Tells the user of a panic, after which the game stands still on its last good board.
    fn tell_of_panic(&mut self, notice: Notice);
}

impl Controller {
    /// Runs until `driver` ends the loop, and then saves. Returns what went wrong with the files.
    pub(crate) fn drive(
        mut self,
        driver: &mut impl Driver,
        clock: impl Fn() -> Duration + Sync,
    ) -> Vec<Notice> {
        let mut next_tick = Some(Duration::ZERO);
        while driver.wait(next_tick).is_continue() {
            next_tick = self.take_turn(driver, &clock);
        }
        self.close()
    }

    /// One round of the loop. Returns when the next is due, unless something happens sooner.
    pub(super) fn take_turn<D: Driver>(
        &mut self,
        driver: &mut D,
        clock: &(impl Fn() -> Duration + Sync),
    ) -> Option<Duration> {
        let turn = self.guarded(|controller| {
            driver.pass_requests(controller);
            let start = clock();
            let outputs = controller.tick(start, &|| clock() >= start + D::SLICE);
            driver.show(controller, outputs);
            controller.next_tick()
        });
        turn.unwrap_or_else(|notice| {
            driver.tell_of_panic(notice);
            // The first panic has been reported, so ignore a second one in showing the board.
            let _ = self.guarded(|controller| driver.show(controller, Vec::new()));
            Some(clock() + AFTER_PANIC)
        })
    }

    /// Lets `work` use the controller. After a panic the game stands still on its last good board,
    /// and the error is what the user is told.
    pub(super) fn guarded<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Result<T, Notice> {
        catch_panic(|| work(self)).map_err(|panic| {
            // If even this fails, the board is still there to be saved.
            let _ = catch_panic(|| self.tabs.game_mut().halt());
            let notice = Notice::problem(panic);
            self.announce(notice.clone());
            notice
        })
    }
}
