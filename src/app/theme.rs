//! The quiet frame around the board, in light and dark.

use egui::{
    Color32, Context, CornerRadius, FontId, Label, Response, Stroke, TextStyle, Theme, Ui,
    WidgetText, vec2,
};

use crate::render::Colour;

pub(super) fn colour(Colour([red, green, blue]): Colour) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub(super) fn install(context: &Context) {
    for (theme, codes) in [
        (
            Theme::Dark,
            [
                0x171b23, 0x2a313d, 0x39424f, 0xc3c9d4, 0xf2f4f8, 0x3b5a96, 0xff8f85, 0x0e1116,
            ],
        ),
        (
            Theme::Light,
            [
                0xf6f7f9, 0xe1e5eb, 0xd0d6df, 0x353b47, 0x11151c, 0xc3d4fa, 0xb3261e, 0xffffff,
            ],
        ),
    ] {
        let [panel, button, hovered, text, strong, selected, error, field] =
            codes.map(|code| colour(Colour::hex(code)));
        context.style_mut_of(theme, |style| {
            for text_style in [TextStyle::Body, TextStyle::Button] {
                style
                    .text_styles
                    .insert(text_style, FontId::proportional(14.0));
            }
            style
                .text_styles
                .insert(TextStyle::Small, FontId::proportional(12.0));
            style.spacing.button_padding = vec2(10.0, 4.0);
            style.spacing.item_spacing = vec2(6.0, 6.0);
            style.spacing.interact_size.y = 24.0;
            style.spacing.slider_width = 92.0;
            style.spacing.slider_rail_height = 5.0;
            style.interaction.selectable_labels = false;

            let visuals = &mut style.visuals;
            visuals.panel_fill = panel;
            visuals.window_fill = panel;
            visuals.extreme_bg_color = field;
            visuals.window_stroke = Stroke::new(1.0, hovered);
            visuals.error_fg_color = error;
            visuals.weak_text_alpha = 0.72;
            visuals.selection.bg_fill = selected;
            visuals.selection.stroke = Stroke::new(1.0, strong);
            let widgets = &mut visuals.widgets;
            widgets.noninteractive.fg_stroke.color = text;
            widgets.noninteractive.bg_stroke.color = button;
            for (widget, fill, ink) in [
                (&mut widgets.inactive, button, text),
                (&mut widgets.hovered, hovered, strong),
                (&mut widgets.active, hovered, strong),
                (&mut widgets.open, hovered, strong),
            ] {
                widget.bg_fill = fill;
                widget.weak_bg_fill = fill;
                widget.fg_stroke.color = ink;
                widget.corner_radius = CornerRadius::same(5);
            }
        });
    }
}

/// The fill and the text colour of the one button that matters most.
pub(super) fn accent(ui: &Ui) -> (Color32, Color32) {
    let fill = if ui.visuals().dark_mode {
        0x3d6fd6
    } else {
        0x2c56b8
    };
    (colour(Colour::hex(fill)), Color32::WHITE)
}

/// A label at least `width` wide, so that a changing number does not shake its neighbours.
pub(super) fn steady_label(ui: &mut Ui, text: impl Into<WidgetText>, width: f32) -> Response {
    let response = ui.add(Label::new(text).extend());
    ui.add_space((width - response.rect.width()).max(0.0));
    response
}
