//! The population curve under the board, which is also the slider for rewinding.

use egui::{EventFilter, Key, Mesh, Pos2, Rect, Sense, Shape, Ui, WidgetInfo, pos2, vec2};

use crate::controller::Request;
use crate::game::{PlayCommand, Status};

const HEIGHT: f32 = 34.0;

pub(super) fn show(ui: &mut Ui, status: &Status, requests: &mut Vec<Request>) {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::click_and_drag());
    let plot = Rect::from_min_max(rect.min + vec2(6.0, 4.0), rect.max - vec2(6.0, 5.0));
    let start = *status.span.start();
    let end = *status.span.end();
    let x_of = |generation: u64| {
        plot.lerp_inside(vec2(
            (generation.saturating_sub(start) as f64 / (end - start).max(1) as f64) as f32,
            0.0,
        ))
        .x
    };
    response.widget_info(|| WidgetInfo::slider(true, status.generation as f64, "Timeline"));

    let has_moved = ui.input(|input| input.pointer.any_pressed() || input.pointer.delta().x != 0.0);
    if let Some(at) = response.interact_pointer_pos().filter(|_| has_moved) {
        let share = f64::from((at.x - plot.left()) / plot.width()).clamp(0.0, 1.0);
        requests.push(
            PlayCommand::GoTo((start + (share * (end - start) as f64).round() as u64).min(end))
                .into(),
        );
    }
    if response.has_focus() {
        ui.memory_mut(|memory| {
            memory.set_focus_lock_filter(
                response.id,
                EventFilter {
                    horizontal_arrows: true,
                    ..Default::default()
                },
            )
        });
        let keys = [
            (Key::ArrowLeft, PlayCommand::StepBack),
            (
                Key::ArrowRight,
                PlayCommand::GoTo((status.generation + 1).min(end)),
            ),
            (Key::End, PlayCommand::GoTo(end)),
        ];
        for (key, command) in keys {
            if ui.input(|input| input.key_pressed(key)) {
                requests.push(command.into());
            }
        }
    }

    let painter = ui.painter_at(rect);
    let curve_ink = ui.visuals().weak_text_color();
    painter.hline(
        plot.x_range(),
        plot.bottom(),
        (1.0, ui.visuals().widgets.hovered.bg_fill),
    );
    if start == end {
        let font = egui::TextStyle::Small.resolve(ui.style());
        let ink = ui.visuals().weak_text_color();
        painter.text(
            plot.left_center(),
            egui::Align2::LEFT_CENTER,
            "The population will be drawn here; drag along it to rewind.",
            font,
            ink,
        );
        return;
    }
    let mut points: Vec<(u64, f32)> = status
        .curve
        .points()
        .iter()
        .copied()
        .filter(|&(at, _)| at >= start)
        .collect();
    points.extend(points.last().map(|&(_, population)| (end, population)));
    let highest = points
        .iter()
        .fold(1.0_f32, |highest, &(_, population)| highest.max(population));
    let line: Vec<Pos2> = points
        .iter()
        .map(|&(at, population)| {
            pos2(
                x_of(at),
                plot.bottom() - plot.height() * population / highest,
            )
        })
        .collect();
    let mut area = Mesh::default();
    for (point, index) in line.iter().zip((0..).step_by(2)) {
        area.colored_vertex(*point, curve_ink.gamma_multiply(0.22));
        area.colored_vertex(pos2(point.x, plot.bottom()), curve_ink.gamma_multiply(0.05));
        if index > 0 {
            area.add_triangle(index - 2, index - 1, index);
            area.add_triangle(index - 1, index, index + 1);
        }
    }
    painter.add(Shape::mesh(area));
    painter.line(line, (1.2, curve_ink));

    let x = x_of(status.generation);
    let ink = ui.visuals().strong_text_color();
    painter.vline(x, plot.y_range(), (1.5, ink));
    painter.circle_filled(
        pos2(x, plot.bottom()),
        if response.hovered() || response.has_focus() {
            5.0
        } else {
            4.0
        },
        ink,
    );
    response
        .on_hover_cursor(egui::CursorIcon::ResizeHorizontal)
        .on_hover_text("The population so far. Drag to rewind.");
}
