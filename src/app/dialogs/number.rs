//! Asks for one whole number.

use egui::Context;

use super::{Dialog, Field, Outcome, buttons, modal, verdict};
use crate::app::worker::Request;
use crate::game::{Command, Setting, Status, WhenLifeEnds};
use crate::model::{Shape, grouped};

pub(in crate::app) struct NumberDialog {
    title: &'static str,
    label: &'static str,
    verb: &'static str,
    remark: &'static str,
    field: Field,
    /// What to do with the number, or why it will not do.
    meaning: fn(u64, &Status) -> Result<Vec<Command>, String>,
}

impl NumberDialog {
    pub(in crate::app) fn hexagon(status: &Status) -> Self {
        Self {
            title: "Custom hexagon",
            label: "Cells on a side",
            verb: "Resize",
            remark: "The cells that fit stay, centred.",
            field: Field::focused(status.shape.and_then(Shape::hexagon_side).unwrap_or(5)),
            meaning: |side, _| {
                Ok(vec![Command::Resize(Some(
                    Shape::hexagon(side).map_err(|error| error.to_string())?,
                ))])
            },
        }
    }

    pub(in crate::app) fn go_to(status: &Status) -> Self {
        Self {
            title: "Go to generation",
            label: "Generation",
            verb: "Go",
            remark: "Forwards or back. Esc cancels a long journey.",
            field: Field::focused(status.generation),
            meaning: |generation, status| match *status.span.start() {
                start if generation < start => Err(format!(
                    "the past goes back to generation {} only",
                    grouped(start)
                )),
                _ => Ok(vec![Command::GoTo(generation)]),
            },
        }
    }

    pub(in crate::app) fn finale_after(status: &Status) -> Self {
        Self {
            title: "Finale after a while",
            label: "Generations",
            verb: "Set",
            remark: "Large hexagons may never loop. With this, the finale comes anyway; 0 turns it off.",
            field: Field::focused(status.settings.finale_after.unwrap_or(300)),
            meaning: |generations, status| {
                let after = Some(generations).filter(|&generations| generations > 0);
                let finale = after
                    .map(|_| Setting::WhenLifeEnds(status.rule.lattice(), WhenLifeEnds::Finale));
                Ok(finale
                    .into_iter()
                    .chain([Setting::FinaleAfter(after)])
                    .map(Command::Set)
                    .collect())
            },
        }
    }
}

impl Dialog for NumberDialog {
    fn show(&mut self, context: &Context, status: &Status) -> Outcome {
        modal(context, self.title, |ui| {
            ui.horizontal(|ui| self.field.show(ui, self.label, 180.0));
            let commands = verdict(
                ui,
                self.field
                    .number()
                    .and_then(|number| (self.meaning)(number, status)),
                self.remark,
            );
            buttons(
                ui,
                self.verb,
                commands.map(|commands| commands.into_iter().map(Request::Game).collect()),
            )
        })
    }
}
