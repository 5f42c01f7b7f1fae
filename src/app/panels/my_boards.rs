//! The date and the buttons that a row of My Boards adds to a folder's row.

use egui::{Label, RichText, Ui};

use super::parts::small_button;
use crate::app::platform::local_date;
use crate::app::request::{UiRequest, WindowRequest};
use crate::files::FoundFile;
use crate::model::grouped;

/// Shows the row's last line: the date and size, or else the buttons.
pub(super) fn show_date_or_buttons(
    ui: &mut Ui,
    file: &FoundFile,
    name: String,
    has_buttons: bool,
) -> Option<UiRequest> {
    if !has_buttons {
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
