//! The population curve, large and with axes.

use std::ops::ControlFlow;

use egui::{Align, Align2, Context, Layout, Rect, Sense, TextStyle, Ui, vec2};

use super::parts::{Dialog, DialogState, title_and_buttons, wide_modal};
use crate::app::curve::CurvePlot;
use crate::app::request::DialogKind;
use crate::game::Status;
use crate::model::{counted, grouped};

pub(super) struct CurveDialog;

impl Dialog for CurveDialog {
    fn show(&mut self, context: &Context, status: &Status) -> DialogState {
        wide_modal(context, "Population", 820.0, |ui| {
            let height = (context.content_rect().height() - title_and_buttons(context) - 60.0)
                .clamp(110.0, 380.0);
            let (rect, response) =
                ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
            let inner =
                Rect::from_min_max(rect.min + vec2(64.0, 10.0), rect.max - vec2(30.0, 22.0));
            let plot = CurvePlot::new(inner, status);
            paint_axes(ui, &plot, inner, status);
            plot.paint(ui);
            ui.label(match response.hover_pos() {
                Some(at) => plot.point_out(ui, at.x),
                None => summary(&plot, status),
            });
            response.accessible_name("Population curve");
            let buttons = ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                if ui.button("Close").clicked() {
                    ControlFlow::Break(None)
                } else if ui.button("Export CSV...").clicked() {
                    ControlFlow::Break(Some(vec![DialogKind::ExportCurve.into()]))
                } else {
                    ControlFlow::Continue(())
                }
            });
            buttons.inner
        })
    }
}

fn summary(plot: &CurvePlot, status: &Status) -> String {
    let Some((generation, population)) = plot.peak() else {
        return "There have been no live cells".to_owned();
    };
    let peak = format!(
        "{}, at generation {}",
        counted(population, "cell"),
        grouped(generation)
    );
    match status.curve.stride() {
        _ if status.curve.first_gap(*status.span.start()).is_some() => {
            format!("The most so far: {peak}. What is dotted is not known yet")
        }
        1 => format!("The peak is {peak}"),
        stride => format!(
            "The highest point is {peak}. Points are {} generations apart",
            grouped(stride)
        ),
    }
}

fn paint_axes(ui: &Ui, plot: &CurvePlot, rect: Rect, status: &Status) {
    let (painter, font) = (ui.painter(), TextStyle::Small.resolve(ui.style()));
    let (ink, line) = (
        ui.visuals().weak_text_color(),
        (1.0, ui.visuals().widgets.hovered.bg_fill),
    );
    for population in round_numbers(0, plot.peak().map_or(1, |(_, population)| population), 6) {
        let y = plot.position_of((0, population)).y;
        painter.hline(rect.x_range(), y, line);
        painter.text(
            egui::pos2(rect.left() - 6.0, y),
            Align2::RIGHT_CENTER,
            short(population),
            font.clone(),
            ink,
        );
    }
    let count = (rect.width() / 90.0).max(2.0) as u128;
    for generation in round_numbers(
        (*status.span.start()).into(),
        (*status.span.end()).into(),
        count,
    ) {
        let foot = plot.position_of((generation as u64, 0));
        painter.vline(foot.x, foot.y..=foot.y + 4.0, line);
        painter.text(
            foot + vec2(0.0, 6.0),
            Align2::CENTER_TOP,
            short(generation),
            font.clone(),
            ink,
        );
    }
}

/// Up to about `count` round numbers in `first..=last`, in steps of 1, 2 or 5 times a power of ten.
fn round_numbers(first: u128, last: u128, count: u128) -> impl Iterator<Item = u128> {
    let least = (last - first).div_ceil(count).max(1);
    let steps = [1, 2, 5, 10].map(|digit| digit * 10_u128.pow(least.ilog10()));
    let step = steps
        .into_iter()
        .find(|&step| step >= least)
        .unwrap_or(least);
    (first.div_ceil(step)..=last / step).map(move |index| index * step)
}

fn short(number: u128) -> String {
    if number < 10_000_000 {
        grouped(number)
    } else {
        format!("{number:e}")
    }
}
