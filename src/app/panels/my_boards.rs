//! The date and the buttons that a row of My Boards adds to a folder's row.

use std::time::SystemTime;

use egui::{Label, RichText, Ui};

use super::parts::small_button;
use crate::app::request::{UiRequest, WindowRequest};
use crate::files::FoundFile;
use crate::model::grouped;

/// Shows the row's last line: the date and size, or the buttons while the row is pointed at.
pub(super) fn show_date_or_buttons(
    ui: &mut Ui,
    file: &FoundFile,
    name: String,
    is_lit: bool,
) -> Option<UiRequest> {
    if !is_lit {
        let size = (file.bytes >= 1 << 20).then(|| format!("{} MiB", grouped(file.bytes >> 20)));
        let facts = [file.modified.and_then(local_date), size]
            .into_iter()
            .flatten();
        let text = RichText::new(Vec::from_iter(facts).join("; "));
        ui.add(Label::new(text.small().weak()).truncate());
        return None;
    }
    let row = ui.horizontal(|ui| {
        let is_renamed = small_button(ui, "Rename", &name).clicked();
        let is_deleted = small_button(ui, "Delete", &name).clicked();
        if is_renamed {
            Some(WindowRequest::AskToRename(file.path.clone(), name))
        } else {
            is_deleted.then(|| WindowRequest::AskToDelete(file.path.clone(), name))
        }
    });
    row.inner.map(UiRequest::from)
}

/// A local date such as `31 Dec 2026, 14:05`.
fn local_date(time: SystemTime) -> Option<String> {
    let time = jiff::ZonedDateTime::try_from(time).ok()?;
    Some(time.strftime("%-d %b %Y, %H:%M").to_string())
}
