//! The colours and styles of the controls around the board, in light and dark.

use egui::style::ScrollStyle;
use egui::{
    Color32, Context, CornerRadius, FontId, Id, Label, Response, Stroke, TextStyle, Theme,
    ThemePreference, Ui, WidgetText, vec2,
};

use crate::game;
use crate::render::Colour;

pub(super) fn colour(Colour([red, green, blue]): Colour) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// Every ink has a contrast of 4.5 to 1 on every fill that it is written on.
struct Scheme {
    panel: u32,
    field: u32,
    button: u32,
    hovered: u32,
    selected: u32,
    accent: u32,
    weak: u32,
    text: u32,
    strong: u32,
    error: u32,
}

const DARK: Scheme = Scheme {
    panel: 0x171b23,
    field: 0x0e1116,
    button: 0x272d39,
    hovered: 0x353d4a,
    selected: 0x485265,
    accent: 0x3868cf,
    weak: 0xbfc6d2,
    text: 0xdde1e9,
    strong: 0xffffff,
    error: 0xff8f85,
};
const LIGHT: Scheme = Scheme {
    panel: 0xf6f7f9,
    field: 0xffffff,
    button: 0xe4e7ed,
    hovered: 0xd5dae2,
    selected: 0xbcc3cf,
    accent: 0x2c56b8,
    weak: 0x464d5a,
    text: 0x232832,
    strong: 0x05070a,
    error: 0xb3261e,
};

fn hex(code: u32) -> Color32 {
    colour(Colour::hex(code))
}

pub(super) fn install(context: &Context) {
    // The table of actions handles the keys that scale the interface.
    context.options_mut(|options| options.zoom_with_keyboard = false);
    for (theme, scheme) in [(Theme::Dark, DARK), (Theme::Light, LIGHT)] {
        let [panel, button, hovered] = [scheme.panel, scheme.button, scheme.hovered].map(hex);
        let [text, strong] = [scheme.text, scheme.strong].map(hex);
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
            style.spacing.scroll = ScrollStyle {
                floating_width: 4.0,
                dormant_handle_opacity: 0.6,
                foreground_color: true,
                ..ScrollStyle::thin()
            };
            style.interaction.selectable_labels = false;

            let visuals = &mut style.visuals;
            visuals.panel_fill = panel;
            visuals.window_fill = panel;
            visuals.extreme_bg_color = hex(scheme.field);
            visuals.window_stroke = Stroke::new(1.0, hovered);
            visuals.error_fg_color = hex(scheme.error);
            visuals.weak_text_color = Some(hex(scheme.weak));
            visuals.selection.bg_fill = hex(scheme.selected);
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

/// The least width and height of something that a finger is to hit, in points.
const FINGER: f32 = 44.0;

/// Makes every control large enough for a finger.
#[allow(dead_code, reason = "only a browser asks for this")]
pub(super) fn suit_fingers(context: &Context) {
    context.data_mut(|data| data.insert_temp(Id::unique("for fingers"), true));
    context.all_styles_mut(|style| {
        style.spacing.interact_size.y = FINGER;
        style.spacing.button_padding.y = 13.0;
        style.spacing.icon_width = 22.0;
        style.spacing.combo_height = 5.0 * FINGER;
    });
}

pub(super) fn is_for_fingers(context: &Context) -> bool {
    context.data(|data| data.get_temp(Id::unique("for fingers")).unwrap_or_default())
}

/// Whether the user may have no pointer to hover with, and no keys.
pub(super) fn is_touched(context: &Context) -> bool {
    is_for_fingers(context) || context.input(|input| input.has_touch_screen())
}

/// The side of a control that has `usual` points for a mouse.
pub(super) fn target(ui: &Ui, usual: f32) -> f32 {
    if is_for_fingers(ui.ctx()) {
        usual.max(FINGER)
    } else {
        usual
    }
}

/// Whether the window is as narrow as a phone, with no room for anything beside the board.
pub(super) fn is_narrow(context: &Context) -> bool {
    context.content_rect().width()
        < if is_for_fingers(context) {
            600.0
        } else {
            400.0
        }
}

/// Whether the window is a phone on its side, with room for only one row above the board.
pub(super) fn is_low(context: &Context) -> bool {
    is_for_fingers(context) && !is_narrow(context) && context.content_rect().height() < 480.0
}

pub(super) fn is_phone(context: &Context) -> bool {
    is_narrow(context) || is_low(context)
}

pub(super) fn follow(context: &Context, chosen: game::Theme) {
    let theme = match chosen {
        game::Theme::System => ThemePreference::System,
        game::Theme::Light => ThemePreference::Light,
        game::Theme::Dark => ThemePreference::Dark,
    };
    if context.options(|options| options.theme_preference) != theme {
        context.set_theme(theme);
        context.request_repaint();
    }
}

/// The fill and the text colour of the one button that matters most.
pub(super) fn accent(visuals: &egui::Visuals) -> (Color32, Color32) {
    let scheme = if visuals.dark_mode { DARK } else { LIGHT };
    (hex(scheme.accent), Color32::WHITE)
}

/// A label at least `width` wide, so that a changing number does not shake its neighbours.
pub(super) fn steady_label(ui: &mut Ui, text: impl Into<WidgetText>, width: f32) -> Response {
    let response = ui.add(Label::new(text).extend());
    ui.add_space((width - response.rect.width()).max(0.0));
    response
}
