//! Questions that the window asks, one at a time.

mod about;
mod chooser;
mod export;
mod help;
mod number;
mod open;
mod parts;
mod quit;
mod rule;
mod save;
mod size;

use egui::Context;

use self::about::AboutDialog;
pub(super) use self::chooser::FilePlaces;
use self::export::ExportDialog;
use self::help::HelpDialog;
use self::number::NumberDialog;
use self::open::OpenDialog;
pub(super) use self::parts::Dialog;
pub(super) use self::quit::QuitDialog;
use self::rule::RuleDialog;
use self::save::{SaveDialog, Saving};
use self::size::SizeDialog;
use crate::controller::Question;
use crate::game::Status;
use crate::model::{Lattice, Shape};
use crate::render::PictureStyle;

pub(super) fn open(
    question: Question,
    context: &Context,
    status: &Status,
    places: &FilePlaces,
) -> Box<dyn Dialog> {
    match question {
        Question::Open => Box::new(OpenDialog::pattern(context, places)),
        Question::SaveAs => {
            let style = PictureStyle {
                look: status.look,
                cell_size: None,
            };
            Box::new(SaveDialog::new(context, places, Saving::Board(style)))
        }
        Question::ExportPicture => Box::new(ExportDialog::new(false, status, places)),
        Question::ExportAnimation => Box::new(ExportDialog::new(true, status, places)),
        Question::AboutPattern => Box::new(AboutDialog),
        Question::Rule => Box::new(RuleDialog::new(status)),
        Question::CustomSize if status.rule.lattice() == Lattice::Hex => {
            Box::new(NumberDialog::hexagon(status))
        }
        Question::CustomSize => Box::new(SizeDialog::new(status.shape.unwrap_or(Shape::MEDIUM))),
        Question::GoTo => Box::new(NumberDialog::go_to(status)),
        Question::FinaleAfter => Box::new(NumberDialog::finale_after(status)),
        Question::Music => Box::new(OpenDialog::music(context, places)),
        Question::Help => Box::new(HelpDialog),
    }
}
