//! Game > Rule. The text field holds the rule; the presets and toggles only write to it.

use egui::{Button, Context, RichText, ScrollArea, Ui, vec2};

use super::parts::{Dialog, DialogState, Field, buttons, verdict, wide_modal};
use crate::game::{BoardCommand, Status};
use crate::model::{Neighbourhood, RULE_PRESETS, Rule, RuleChoice};

pub(super) struct RuleDialog {
    field: Field,
    /// The last text that made sense.
    shown: RuleChoice,
}

impl RuleDialog {
    pub(super) fn new(status: &Status) -> Self {
        Self {
            field: Field::focused(status.rule),
            shown: RuleChoice {
                rule: status.rule,
                board: None,
            },
        }
    }
}

impl Dialog for RuleDialog {
    fn show(&mut self, context: &Context, _: &Status) -> DialogState {
        wide_modal(context, "Rule", 560.0, |ui| {
            let rule = self.shown.rule;
            let height = (context.content_rect().height() - 300.0).clamp(72.0, 290.0);
            let list = ScrollArea::vertical()
                .min_scrolled_height(height)
                .max_height(height)
                .auto_shrink([false, true]);
            let preset = list.show(ui, |ui| presets(ui, rule)).inner;
            ui.separator();
            if let Some(rule) = toggles(ui, rule).or(preset) {
                self.field.text = RuleChoice { rule, ..self.shown }.to_string();
            }
            ui.horizontal(|ui| self.field.show(ui, "Written as", f32::INFINITY));
            let typed = verdict(
                ui,
                self.field.text.parse::<RuleChoice>(),
                "Type a rule in any spelling, or its name: 23/3, B2-a/S12, HighLife.",
            );
            self.shown = typed.unwrap_or(self.shown);
            buttons(
                ui,
                "Use This Rule",
                typed.map(|rule| vec![BoardCommand::SetRule(rule).into()]),
            )
        })
    }
}

fn presets(ui: &mut Ui, current: Rule) -> Option<Rule> {
    ui.spacing_mut().item_spacing.y = 0.0;
    let mut chosen = None;
    for preset in &RULE_PRESETS {
        let rule = preset.rule.parse().ok();
        let button = Button::selectable(rule == Some(current), preset.name)
            .right_text(RichText::new(preset.line).weak())
            .truncate();
        if ui
            .add(button.min_size(vec2(ui.available_width() - 12.0, 0.0)))
            .on_hover_text(preset.rule)
            .clicked()
        {
            chosen = rule;
        }
    }
    chosen
}

fn toggles(ui: &mut Ui, rule: Rule) -> Option<Rule> {
    let mut changed = None;
    egui::Grid::new("toggles").show(ui, |ui| {
        ui.label("Neighbours");
        ui.horizontal(|ui| {
            let kinds = [
                ("All 8", Neighbourhood::Moore),
                ("4, no corners", Neighbourhood::VonNeumann),
                ("6, hexagonal", Neighbourhood::Hex),
            ];
            for (name, kind) in kinds {
                if ui
                    .add(Button::new(name).selected(rule.neighbourhood() == kind))
                    .clicked()
                {
                    changed = Some(rule.in_neighbourhood(kind));
                }
            }
        });
        ui.end_row();
        for (label, alive) in [("Born with", false), ("Survives with", true)] {
            ui.label(label);
            ui.horizontal(|ui| {
                for count in 0..=rule.neighbourhood().size() {
                    let toggle = ui.add(
                        Button::new(count.to_string()).selected(rule.lives_with(alive, count)),
                    );
                    if toggle.accessible_name(format!("{label} {count}")).clicked() {
                        changed = Some(rule.toggled(alive, count));
                    }
                }
            });
            ui.end_row();
        }
    });
    changed
}
