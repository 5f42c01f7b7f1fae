//! Questions that the window asks, one at a time.

mod about;
mod chooser;
mod commands;
mod curve;
mod endings;
mod export;
mod help;
mod loss;
mod member;
mod my_boards;
mod name;
mod number;
mod open;
mod other_rule;
mod parts;
mod photo;
mod point;
mod program;
mod replace;
mod rule;
mod rule_preview;
mod save;
mod size;

use egui::Context;

use self::about::AboutDialog;
pub(super) use self::chooser::FilePlaces;
use self::commands::CommandDialog;
use self::curve::CurveDialog;
use self::export::ExportDialog;
use self::help::HelpDialog;
pub(super) use self::loss::LossDialog;
pub(super) use self::member::MemberDialog;
pub(super) use self::my_boards::{DeleteDialog, LargeStoreDialog, RenameDialog};
use self::name::NameDialog;
use self::number::NumberDialog;
use self::open::OpenDialog;
pub(super) use self::other_rule::OtherRuleDialog;
pub(super) use self::parts::Dialog;
pub(super) use self::photo::PhotoDialog;
use self::point::PointDialog;
use self::program::ProgramDialog;
pub(super) use self::replace::ReplaceDialog;
use self::rule::RuleDialog;
use self::save::SaveDialog;
use self::size::SizeDialog;
use crate::controller::{Frame, Question, Request, TabCommand};
use crate::files::Recent;
use crate::model::{Lattice, Shape};
use crate::render::{Artwork, PictureStyle};

pub(super) fn open(
    question: Question,
    context: &Context,
    frame: &Frame,
    places: &FilePlaces,
) -> Box<dyn Dialog> {
    let status = &frame.status;
    match question {
        Question::Open => Box::new(OpenDialog::pattern(context, places, |path| {
            Request::Open(Recent::File(path))
        })),
        Question::OpenInTab => Box::new(OpenDialog::pattern(context, places, |path| {
            TabCommand::New(Some(path)).into()
        })),
        Question::AddFolder => Box::new(OpenDialog::folder(context, places)),
        Question::AddToOwn => Box::new(NameDialog::new(status)),
        Question::SavePatternAs => Box::new(SaveDialog::for_pattern(context, places, status)),
        Question::SaveAs => {
            let style = PictureStyle::plain(status.look);
            Box::new(SaveDialog::new(
                context,
                places,
                status,
                Artwork::Picture(style),
            ))
        }
        Question::ExportPicture => Box::new(ExportDialog::new(false, status, places)),
        Question::ExportAnimation => Box::new(ExportDialog::new(true, status, places)),
        Question::Curve => Box::new(CurveDialog),
        Question::ExportCurve => Box::new(SaveDialog::for_curve(context, places)),
        Question::AboutPattern => Box::new(AboutDialog),
        Question::Rule => Box::new(RuleDialog::new(status, &places.rules)),
        Question::CustomSize if status.rule.lattice() == Lattice::Hex => {
            Box::new(NumberDialog::hexagon(status))
        }
        Question::CustomSize => Box::new(SizeDialog::new(
            status.space.shape().unwrap_or(Shape::MEDIUM),
        )),
        Question::GoTo => Box::new(NumberDialog::go_to(status)),
        Question::GoToCell => Box::new(PointDialog::go_to_cell(status)),
        Question::MoveBy => Box::new(PointDialog::move_by()),
        Question::StepSize => Box::new(NumberDialog::step_size(status)),
        Question::FinaleAfter => Box::new(NumberDialog::finale_after(status)),
        Question::Music => Box::new(OpenDialog::music(context, places)),
        Question::Help => Box::new(HelpDialog),
        Question::Command => Box::new(CommandDialog::new(frame)),
        Question::AboutProgram => Box::new(ProgramDialog),
    }
}
