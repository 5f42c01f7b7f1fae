//! Offers a rule file that differs from the copy of it inside a pattern.

use egui::Context;

use super::parts::{Dialog, DialogState, answers, modal};
use crate::game::{BoardCommand, Status};
use crate::model::{Rule, RuleChoice, excerpt};

pub(in crate::app) struct OtherRuleDialog {
    /// The rule as the rule file defines it.
    pub rule: Rule,
}

impl Dialog for OtherRuleDialog {
    fn show(&mut self, context: &Context, _: &Status) -> DialogState {
        modal(context, "Use the rule file?", |ui| {
            let name = excerpt(&self.rule.to_string());
            ui.label(format!(
                "This pattern has the rule {name} inside, and your rule file of that name differs from it."
            ));
            let change = BoardCommand::SetRule(RuleChoice {
                rule: self.rule,
                space: None,
            });
            answers(
                ui,
                [
                    ("Use the File", Some(change.into())),
                    ("Keep the Pattern's Rule", None),
                ],
            )
        })
    }
}
