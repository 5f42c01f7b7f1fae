//! Gives the Windows programs their icon, version and manifest.

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=assets/windows");
    let target_has = |key, value| std::env::var(key).is_ok_and(|own| own == value);
    if !target_has("CARGO_CFG_TARGET_OS", "windows") {
        return Ok(());
    }
    if target_has("CARGO_CFG_TARGET_ENV", "msvc") && !cfg!(windows) {
        // So that this target can be type-checked anywhere.
        println!("cargo::warning=no icon or manifest: that takes Windows, or the -gnu target");
        return Ok(());
    }
    winresource::WindowsResource::new()
        .set_icon("assets/windows/gameolife.ico")
        .set_manifest_file("assets/windows/gameolife.manifest")
        .set("FileDescription", "gameolife")
        .set("LegalCopyright", "The gameolife contributors, MIT licence")
        .compile()
}
