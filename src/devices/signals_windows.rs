//! Handles Windows ending the program: by Ctrl+C, by closing its console, or by logging off.
//!
//! The last two kill the program as soon as its handler returns, so the handler blocks and the
//! program exits when it is ready.

use std::future::poll_fn;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};
use std::task::{Context, Poll};
use std::{panic, process, thread};

use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close};
use winsafe::prelude::*;
use winsafe::{co, gui};

/// The exit status with which Windows itself answers Ctrl+C.
const ENDED_BY_CTRL_C: i32 = 0xC000_013A_u32.cast_signed();
const LOGOFF_THREAD: &str = "logoff";

/// Returns a flag that a signal sets. A second Ctrl+C ends a program that is stuck.
pub(crate) fn quit_on_signals() -> io::Result<Arc<AtomicBool>> {
    let quit = Arc::new(AtomicBool::new(false));
    let flag = Arc::clone(&quit);
    at_first_signal(move || flag.store(true, Ordering::Relaxed))?;
    Ok(quit)
}

/// Calls `prepare` on another thread before a signal ends the program.
pub(crate) fn before_ending_by_signal(prepare: impl FnOnce() + Send + 'static) -> io::Result<()> {
    at_first_signal(move || {
        prepare();
        process::exit(ENDED_BY_CTRL_C)
    })
}

fn at_first_signal(act: impl FnOnce() + Send + 'static) -> io::Result<()> {
    let (sender, signals) = mpsc::channel();
    hear_console(sender.clone())?;
    // Without a desktop, winsafe panics when it makes the window. Hide that, as nobody can log off.
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if thread::current().name() != Some(LOGOFF_THREAD) {
            report(info);
        }
    }));
    thread::Builder::new()
        .name(LOGOFF_THREAD.to_owned())
        .spawn(move || drop(hear_logoff(sender)))?;
    thread::spawn(move || signals.recv().map(|()| act()));
    Ok(())
}

fn hear_console(signals: Sender<()>) -> io::Result<()> {
    let mut interrupt = ctrl_c()?;
    let mut pause = ctrl_break()?;
    let mut close = ctrl_close()?;
    let mut poll = move |context: &mut Context<'_>| {
        if interrupt.poll_recv(context).is_ready() || pause.poll_recv(context).is_ready() {
            return Poll::Ready(Some(()));
        }
        close.poll_recv(context)
    };
    thread::spawn(move || {
        pollster::block_on(poll_fn(&mut poll));
        let _ = signals.send(());
        pollster::block_on(poll_fn(&mut poll));
        process::exit(ENDED_BY_CTRL_C)
    });
    Ok(())
}

/// Listens for a logoff with a hidden window: only windows are told, and winit does not pass it on.
fn hear_logoff(signals: Sender<()>) -> winsafe::AnyResult<i32> {
    let window = gui::WindowMain::new(gui::WindowMainOpts {
        style: co::WS::POPUP,
        ..Default::default()
    });
    window.on().wm_end_session(move |session| {
        if session.is_session_being_ended {
            let _ = signals.send(());
            loop {
                thread::park();
            }
        }
        Ok(())
    });
    window.run_main(Some(co::SW::HIDE))
}
