//! Asks for one whole number.

use egui::Context;

use super::parts::{Dialog, DialogState, Field, TypingError, buttons, modal, verdict};
use crate::controller::Request;
use crate::game::{BoardCommand, PlayCommand, Setting, Status, WhenLifeEnds};
use crate::model::Shape;

pub(super) struct NumberDialog {
    title: &'static str,
    label: &'static str,
    verb: &'static str,
    remark: &'static str,
    field: Field,
    /// What to do with the number, or why it will not do.
    meaning: fn(u64, &Status) -> Result<Vec<Request>, TypingError>,
}

impl NumberDialog {
    pub(super) fn hexagon(status: &Status) -> Self {
        Self {
            title: "Custom hexagon",
            label: "Cells on a side",
            verb: "Resize",
            remark: "The cells that fit stay, centred.",
            field: Field::focused(
                status
                    .space
                    .shape()
                    .and_then(Shape::hexagon_side)
                    .unwrap_or(5),
            ),
            meaning: |side, _| {
                Ok(vec![
                    BoardCommand::Resize(Some(Shape::hexagon(side)?)).into(),
                ])
            },
        }
    }

    pub(super) fn go_to(status: &Status) -> Self {
        Self {
            title: "Go to generation",
            label: "Generation",
            verb: "Go",
            remark: "Forwards or back. Esc cancels a long journey.",
            field: Field::focused(status.generation),
            meaning: |generation, status| match *status.span.start() {
                first if generation < first => Err(TypingError::BeforeThePast { first }),
                _ => Ok(vec![PlayCommand::GoTo(generation).into()]),
            },
        }
    }

    pub(super) fn finale_after(status: &Status) -> Self {
        Self {
            title: "Finale after a while",
            label: "Generations",
            verb: "Set",
            remark: "Large hexagons may never loop. With this, the finale comes anyway; 0 turns it off.",
            field: Field::focused(status.settings.finale_after.unwrap_or(300)),
            meaning: |generations, status| {
                if generations == 0 {
                    return Ok(vec![Setting::FinaleAfter(None).into()]);
                }
                let finale = Setting::WhenLifeEnds(status.rule.lattice(), WhenLifeEnds::Finale);
                Ok(vec![
                    finale.into(),
                    Setting::FinaleAfter(Some(generations)).into(),
                ])
            },
        }
    }
}

impl Dialog for NumberDialog {
    fn show(&mut self, context: &Context, status: &Status) -> DialogState {
        modal(context, self.title, |ui| {
            ui.horizontal(|ui| self.field.show(ui, self.label, 180.0));
            let meant = self
                .field
                .number()
                .and_then(|number| (self.meaning)(number, status));
            let requests = verdict(ui, meant, self.remark);
            buttons(ui, self.verb, requests)
        })
    }
}
