//! A link as a QR code.

use egui::{Color32, ColorImage, Context, Image, TextureHandle, TextureOptions, Ui, Vec2};
use qrcodegen::{QrCode, QrCodeEcc};

/// The white border that a scanner needs, in modules.
const QUIET_ZONE: i32 = 4;

/// The code for `link`, with a pixel for each module. None if the link is too long for one.
pub(super) fn texture_of_code(context: &Context, link: &str) -> Option<TextureHandle> {
    let code = QrCode::encode_text(link, QrCodeEcc::Low).ok()?;
    let side = code.size() + 2 * QUIET_ZONE;
    let pixels = (0..side * side).map(|at| {
        let is_dark = code.get_module(at % side - QUIET_ZONE, at / side - QUIET_ZONE);
        if is_dark {
            Color32::BLACK
        } else {
            Color32::WHITE
        }
    });
    let image = ColorImage::new([side as usize; 2], pixels.collect());
    Some(context.load_texture("code", image, TextureOptions::NEAREST))
}

/// Shows `code` at most `side` points wide, with whole pixels for each module.
pub(super) fn show_code(ui: &mut Ui, code: &TextureHandle, side: f32) {
    let (modules, scale) = (code.resolution_vec2().x, ui.pixels_per_point());
    let side = (side * scale / modules).floor().max(1.0) * modules / scale;
    ui.add(Image::new((code.id(), Vec2::splat(side))).alt_text("QR code"));
}
