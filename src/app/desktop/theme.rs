//! Follows the Linux desktop's choice of light or dark, which winit does not pass on.

use egui::{Context, Theme};
use zbus::blocking::{Connection, Proxy};
use zbus::zvariant::{OwnedValue, Value};

const SETTING: (&str, &str) = ("org.freedesktop.appearance", "color-scheme");

pub(super) fn follow(context: Context) {
    // With no desktop portal there is nothing to follow, and the window stays dark.
    std::thread::spawn(move || watch(&context));
}

fn watch(context: &Context) -> zbus::Result<()> {
    let service = "org.freedesktop.portal.Desktop";
    let path = "/org/freedesktop/portal/desktop";
    let portal = Proxy::new(
        &Connection::session()?,
        service,
        path,
        "org.freedesktop.portal.Settings",
    )?;
    let changes =
        portal.receive_signal_with_args("SettingChanged", &[(0, SETTING.0), (1, SETTING.1)])?;
    let value: OwnedValue = portal.call("Read", &SETTING)?;
    adopt(context, &value);
    for change in changes {
        let (_, _, value): (String, String, OwnedValue) = change.body().deserialize()?;
        adopt(context, &value);
    }
    Ok(())
}

fn adopt(context: &Context, value: &Value) {
    const PREFER_DARK: u32 = 1;
    match value {
        Value::Value(inner) => adopt(context, inner),
        _ => {
            let theme = if *value == Value::U32(PREFER_DARK) {
                Theme::Dark
            } else {
                Theme::Light
            };
            context.options_mut(|options| options.fallback_theme = theme);
            context.request_repaint();
        }
    }
}
