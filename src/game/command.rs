//! Everything that can be asked of a game.

use std::time::Duration;

use super::pointer::Pointer;
use super::{Finding, Game, Notice, Progress, Setting, Speed, Tool, WhenLifeEnds};
use crate::model::{Edges, Lattice, Pattern, Point, RuleAndShape, Shape, Turn};
use crate::render::{Pixel, Viewport};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Command {
    Reset,
    Randomize,
    /// To no shape is to the unbounded plane.
    Resize(Option<Shape>),
    SetGrid(Lattice),
    SetEdges(Edges),
    /// Under a hexagonal rule, a square board becomes a rhombus of hexagons.
    SetRule(RuleAndShape),
    /// With the name by which the user knows it.
    Open(Box<Pattern>, String),

    StartStop,
    Step,
    StepBack,
    GoTo(u64),
    SkipToEnd,
    SkipFinale,
    SetSpeed(Speed),
    /// By this many notches of the speed control.
    ChangeSpeed(isize),

    Undo,
    Redo,
    SelectAll,
    Deselect,
    Copy,
    Cut,
    Delete,
    FillSelection,
    Turn(Turn),
    Nudge(Point),
    Paste(Box<Pattern>),
    /// Opens the pasted pattern that did not suit the board.
    OpenOffered,
    /// Calls off the innermost thing that is under way.
    Cancel,

    SetTool(Tool),
    Press(Pixel),
    /// A press of a button that pans, whatever the tool.
    Grab(Pixel),
    Point(Pixel),
    Release,
    Leave,
    MoveCursor(Point),
    ClickAtCursor,

    /// By a factor, about a pixel or else the middle.
    Zoom(f64, Option<Pixel>),
    /// Moves the picture by this many pixels.
    Pan(f64, f64),
    Scroll(Point),
    FitBoard,
    FitPattern,

    Set(Setting),
    SetDark(bool),
    SetViewport(Viewport),
    SetMusicLength(Duration),
    /// Shows the outcome of something that happened outside the game, such as saving a file.
    Announce(Notice),
    SetTask(Option<Progress>),
    Present(Finding),
    /// Turns the Why view on or off.
    Teach(bool),
}

impl Command {
    /// Whether it is an undo step of its own, even straight after another like it.
    fn stands_alone(&self) -> bool {
        use Command::*;
        matches!(
            self,
            Reset
                | Randomize
                | Resize(_)
                | SetGrid(_)
                | SetEdges(_)
                | SetRule(_)
                | Open(..)
                | OpenOffered
                | StartStop
                | Step
        ) || matches!(self, Cut | Delete | FillSelection | Turn(_) | Nudge(_))
    }
}

impl Game {
    pub(crate) fn apply(&mut self, command: Command) {
        if command.stands_alone() {
            self.settle_job();
            self.history.close();
        }
        match command {
            Command::Reset => self.reset(),
            Command::Randomize => self.randomize(),
            Command::Resize(shape) => self.resize(shape),
            Command::SetGrid(lattice) => self.set_grid(lattice),
            Command::SetEdges(edges) => self.set_edges(edges),
            Command::SetRule(rule) => self.set_rule(rule),
            Command::Open(pattern, name) => self.open(&pattern, &name),

            Command::StartStop => self.start_or_stop(),
            Command::Step => self.step(),
            Command::StepBack => self.step_back(),
            Command::GoTo(generation) => self.go_to(generation),
            Command::SkipToEnd => self.skip_to_end(),
            Command::SkipFinale => self.skip_finale(),
            Command::SetSpeed(speed) => self.set_speed(speed),
            Command::ChangeSpeed(notches) => self.set_speed(
                self.pace
                    .speed()
                    .moved(notches, &Speed::ladder(self.is_bounded())),
            ),

            Command::Undo => self.undo(),
            Command::Redo => self.redo(),
            Command::SelectAll => self.select_all(),
            Command::Deselect => self.select(None),
            Command::Copy => self.copy(),
            Command::Cut => {
                self.copy();
                self.delete("Cut", "Cut");
            }
            Command::Delete => self.delete("Delete", "Deleted"),
            Command::FillSelection => self.fill_selection(),
            Command::Turn(turn) => self.turn(turn),
            Command::Nudge(by) => self.nudge(by),
            Command::Paste(pattern) => self.paste(*pattern),
            Command::OpenOffered => self.open_offered(),
            Command::Cancel => self.cancel(),

            Command::SetTool(tool) => self.set_tool(tool),
            Command::Press(pixel) => self.press(Pointer::At(pixel)),
            Command::Grab(pixel) => self.grab(pixel),
            Command::Point(pixel) => self.point(Pointer::At(pixel)),
            Command::Release => self.release(),
            Command::Leave => self.point(Pointer::Away),
            Command::MoveCursor(by) => self.move_cursor(by),
            Command::ClickAtCursor => self.click_at_cursor(),

            Command::Zoom(factor, about) => self.zoom(factor, about),
            Command::Pan(x, y) => self.pan(x, y),
            Command::Scroll(step) => self.scroll(step),
            Command::FitBoard => self.fit_board(),
            Command::FitPattern => self.fit_pattern(),

            Command::Set(setting) => self.set(setting),
            Command::SetDark(dark) => self.dark = dark,
            Command::SetViewport(viewport) => self.set_viewport(viewport),
            Command::SetMusicLength(length) => self.music_length = length,
            Command::Announce(notice) => self.notice = Some(notice),
            Command::SetTask(progress) => self.task = progress,
            Command::Present(finding) => (self.finding, self.notice) = (Some(finding), None),
            Command::Teach(teaches) => self.teaches = teaches,
        }
    }

    fn cancel(&mut self) {
        if self.cancel_job() || self.finding.take().is_some() {
            return;
        } else if self.pace.is_running()
            && !self.is_bounded()
            && self.floating.is_none()
            && self.offer.is_none()
        {
            // One step here may take minutes, and Esc is what people reach for.
            return self.apply(Command::StartStop);
        }
        self.release();
        if self.floating.take().is_some() | self.offer.take().is_some() {
            self.say("Cancelled");
        } else {
            self.selection = None;
        }
    }

    fn set(&mut self, setting: Setting) {
        if let Some(answer) = self.settings.change(setting) {
            self.say(answer);
        }
        if self.when_life_ends() != WhenLifeEnds::Finale {
            self.finale = None;
        }
        self.follow_pattern();
    }
}
