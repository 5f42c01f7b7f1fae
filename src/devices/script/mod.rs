//! Runs a script in the user's own Python, in another process.

mod messages;
mod process;

pub(crate) use messages::{
    FromScript, ScriptLayer, ScriptQuestion, ScriptStart, ToScript, WantedFile, WindowView,
};
pub(crate) use process::{ScriptError, ScriptProcess, ScriptReader, usual_pythons};
