//! Icons, painted as shapes since the fonts have none, and the button that carries one.

use std::f32::consts::PI;

use egui::{
    Color32, Painter, Pos2, Rect, Response, Role, Sense, Shape, Stroke, StrokeKind, TextStyle, Ui,
    Vec2, WidgetInfo, vec2,
};

use super::theme;

const HEIGHT: f32 = 28.0;
/// The width of a button with no word, in points.
const WIDTH: f32 = 30.0;

#[derive(Clone, Copy)]
pub(super) enum Icon {
    ToStart,
    StepBack,
    Start,
    Stop,
    Step,
    Die,
    Bin,
    Pencil,
    Marquee,
    Move,
    Flag,
    Undo,
    ZoomOut,
    Fit,
    ZoomIn,
    Why,
    Census,
    Glider,
    Close,
    Plus,
    Tick,
    Arrow,
}

/// Draws in points from the middle of an icon, which is about 14 across.
struct Pen<'a> {
    painter: &'a Painter,
    middle: Pos2,
    stroke: Stroke,
}

impl Pen<'_> {
    fn at(&self, [x, y]: [f32; 2]) -> Pos2 {
        self.middle + vec2(x, y)
    }

    fn line(&self, points: &[[f32; 2]]) {
        self.painter.line(
            points.iter().map(|&point| self.at(point)).collect(),
            self.stroke,
        );
    }

    fn solid(&self, points: &[[f32; 2]]) {
        let points = points.iter().map(|&point| self.at(point)).collect();
        self.painter.add(Shape::convex_polygon(
            points,
            self.stroke.color,
            Stroke::NONE,
        ));
    }

    fn bar(&self, [left, right]: [f32; 2], half_height: f32) {
        let bar = Rect::from_min_max(self.at([left, -half_height]), self.at([right, half_height]));
        self.painter.rect_filled(bar, 0.5, self.stroke.color);
    }

    fn dots(&self, points: &[[f32; 2]], radius: f32) {
        for &point in points {
            self.painter
                .circle_filled(self.at(point), radius, self.stroke.color);
        }
    }

    /// The angles are in half turns, clockwise from the right.
    fn arc(&self, [x, y]: [f32; 2], radius: f32, [from, to]: [f32; 2]) {
        let points = (0..=16_u8).map(|step| {
            let along = Vec2::angled((from + (to - from) * f32::from(step) / 16.0) * PI) * radius;
            [x + along.x, y + along.y]
        });
        self.line(&points.collect::<Vec<_>>());
    }

    /// Draws the line four times, each a quarter turn further.
    fn four_times(&self, points: &[[f32; 2]]) {
        let mut points = points.to_vec();
        for _ in 0..4 {
            self.line(&points);
            points = points.iter().map(|&[x, y]| [-y, x]).collect();
        }
    }

    fn lens(&self) {
        self.painter
            .circle_stroke(self.at([-1.0, -1.0]), 5.5, self.stroke);
        self.line(&[[3.0, 3.0], [7.0, 7.0]]);
        self.line(&[[-4.0, -1.0], [2.0, -1.0]]);
    }
}

impl Icon {
    pub(super) fn paint(self, painter: &Painter, middle: Pos2, ink: Color32) {
        let pen = Pen {
            painter,
            middle,
            stroke: Stroke::new(1.4, ink),
        };
        match self {
            Self::ToStart => {
                pen.bar([-7.0, -5.0], 5.0);
                pen.solid(&[[-5.0, 0.0], [1.0, -5.0], [1.0, 5.0]]);
                pen.solid(&[[1.0, 0.0], [7.0, -5.0], [7.0, 5.0]]);
            }
            Self::StepBack => {
                pen.bar([3.0, 5.0], 5.0);
                pen.solid(&[[-6.0, 0.0], [1.0, -5.0], [1.0, 5.0]]);
            }
            Self::Start => pen.solid(&[[-4.0, -6.0], [6.0, 0.0], [-4.0, 6.0]]),
            Self::Stop => {
                pen.bar([-4.0, -1.0], 6.0);
                pen.bar([2.0, 5.0], 6.0);
            }
            Self::Step => {
                pen.bar([-5.0, -3.0], 5.0);
                pen.solid(&[[-1.0, -5.0], [6.0, 0.0], [-1.0, 5.0]]);
            }
            Self::Die => {
                painter.rect_stroke(
                    Rect::from_center_size(middle, Vec2::splat(14.0)),
                    3,
                    pen.stroke,
                    StrokeKind::Inside,
                );
                pen.dots(&[[-3.0, -3.0], [0.0, 0.0], [3.0, 3.0]], 1.3);
            }
            Self::Bin => {
                pen.line(&[[-6.0, -4.5], [6.0, -4.5]]);
                pen.line(&[[-2.0, -4.5], [-2.0, -6.5], [2.0, -6.5], [2.0, -4.5]]);
                pen.line(&[[-4.5, -4.5], [-3.5, 6.5], [3.5, 6.5], [4.5, -4.5]]);
            }
            Self::Pencil => {
                pen.line(&[[-5.0, 2.0], [3.5, -6.5], [6.5, -3.5], [-2.0, 5.0]]);
                pen.solid(&[[-5.5, 1.5], [-1.5, 5.5], [-7.0, 7.0]]);
            }
            Self::Marquee => {
                pen.four_times(&[[-6.5, -4.0], [-6.5, -6.5], [-4.0, -6.5]]);
                pen.four_times(&[[-2.0, -6.5], [2.0, -6.5]]);
            }
            Self::Move => {
                pen.four_times(&[[0.0, 0.0], [0.0, -7.0]]);
                pen.four_times(&[[-2.5, -4.5], [0.0, -7.0], [2.5, -4.5]]);
            }
            Self::Flag => {
                pen.line(&[[-4.5, 7.0], [-4.5, -7.0]]);
                pen.solid(&[[-4.5, -7.0], [6.5, -3.0], [-4.5, 1.0]]);
            }
            Self::Undo => {
                pen.line(&[[-3.0, -6.0], [-6.0, -2.5], [-3.0, 1.0]]);
                pen.line(&[[-6.0, -2.5], [2.0, -2.5]]);
                pen.arc([2.0, 1.5], 4.0, [-0.5, 0.5]);
                pen.line(&[[2.0, 5.5], [-1.0, 5.5]]);
            }
            Self::ZoomOut => pen.lens(),
            Self::Fit => pen.four_times(&[[-6.5, -2.0], [-6.5, -6.5], [-2.0, -6.5]]),
            Self::ZoomIn => {
                pen.lens();
                pen.line(&[[-1.0, -4.0], [-1.0, 2.0]]);
            }
            Self::Why => {
                painter.circle_stroke(middle, 7.0, pen.stroke);
                pen.arc([0.0, -1.8], 2.2, [1.0, 2.5]);
                pen.line(&[[0.0, 0.2], [0.0, 1.8]]);
                pen.dots(&[[0.0, 3.8]], 0.9);
            }
            Self::Census => {
                pen.dots(&[[-5.5, -5.0], [-5.5, 0.0], [-5.5, 5.0]], 1.5);
                for (y, end) in [(-5.0, 7.0), (0.0, 4.0), (5.0, 1.0)] {
                    pen.line(&[[-2.0, y], [end, y]]);
                }
            }
            Self::Glider => pen.dots(
                &[[0.0, -5.0], [5.0, 0.0], [-5.0, 5.0], [0.0, 5.0], [5.0, 5.0]],
                2.2,
            ),
            Self::Close => pen.four_times(&[[0.0, 0.0], [4.5, 4.5]]),
            Self::Plus => pen.four_times(&[[0.0, 0.0], [0.0, 5.5]]),
            Self::Tick => pen.line(&[[-5.0, 0.0], [-1.5, 4.0], [5.5, -4.5]]),
            Self::Arrow => {
                pen.line(&[[-7.0, 0.0], [7.0, 0.0]]);
                pen.line(&[[3.0, -4.0], [7.0, 0.0], [3.0, 4.0]]);
            }
        }
    }

    pub(super) fn show(self, ui: &mut Ui) {
        let (rect, _) = ui.allocate_exact_size(Vec2::splat(18.0), Sense::hover());
        self.paint(
            ui.painter(),
            rect.center(),
            ui.visuals().strong_text_color(),
        );
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Emphasis {
    Plain,
    /// A switch or a choice, and whether it is on.
    Switch(bool),
    /// The one button that has the accent.
    Main,
}

#[derive(Clone, Copy)]
pub(super) struct IconButton {
    pub icon: Icon,
    pub name: &'static str,
    pub has_word: bool,
    pub emphasis: Emphasis,
}

impl IconButton {
    pub(super) fn new(icon: Icon, name: &'static str) -> Self {
        Self {
            icon,
            name,
            has_word: false,
            emphasis: Emphasis::Plain,
        }
    }

    pub(super) fn width(self, ui: &Ui) -> f32 {
        match self.emphasis {
            // The main button keeps its size when its word changes.
            Emphasis::Main => 74.0,
            _ if !self.has_word => theme::target(ui, WIDTH),
            _ => {
                let font = TextStyle::Button.resolve(ui.style());
                WIDTH
                    + ui.painter()
                        .layout_no_wrap(self.name.to_owned(), font, Color32::PLACEHOLDER)
                        .size()
                        .x
                    + 7.0
            }
        }
    }

    pub(super) fn show(self, ui: &mut Ui) -> Response {
        let (rect, response) = ui.allocate_exact_size(
            vec2(self.width(ui), theme::target(ui, HEIGHT)),
            Sense::click(),
        );
        response.widget_info(|| match self.emphasis {
            Emphasis::Switch(is_on) => {
                WidgetInfo::selected(Role::Button, ui.is_enabled(), is_on, self.name)
            }
            _ => WidgetInfo::labeled(Role::Button, ui.is_enabled(), self.name),
        });
        let visuals = ui.visuals();
        let (fill, ink) = match self.emphasis {
            Emphasis::Main => theme::accent(visuals),
            Emphasis::Switch(true) => (visuals.selection.bg_fill, visuals.selection.stroke.color),
            _ if response.hovered() => {
                (visuals.widgets.hovered.bg_fill, visuals.strong_text_color())
            }
            _ => (Color32::TRANSPARENT, visuals.text_color()),
        };
        let painter = ui.painter();
        painter.rect_filled(rect, 6, fill);
        if response.has_focus() {
            painter.rect_stroke(
                rect,
                6,
                (1.5, visuals.strong_text_color()),
                StrokeKind::Outside,
            );
        }
        let icon_room = if self.has_word { WIDTH } else { rect.width() };
        self.icon.paint(
            painter,
            rect.left_center() + vec2(icon_room / 2.0, 0.0),
            ink,
        );
        if self.has_word {
            let font = TextStyle::Button.resolve(ui.style());
            painter.text(
                rect.left_center() + vec2(WIDTH - 2.0, 0.0),
                egui::Align2::LEFT_CENTER,
                self.name,
                font,
                ink,
            );
        }
        response
    }
}
