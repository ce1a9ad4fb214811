//! The functions of `process.rs` with the standard library alone. Only the child itself is ended, and
//! neither its processor time nor its memory is known.

use std::fs::Metadata;
use std::io;
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

pub(crate) fn own_binary() -> io::Result<PathBuf> {
    std::env::current_exe()
}

pub(crate) fn is_executable(file: &Metadata) -> bool {
    file.is_file()
}

pub(crate) fn isolate(_: &mut Command, _: &str) {}

pub(crate) fn tether(_: &mut Command) {}

pub(crate) fn name_self() {}

pub(crate) fn become_keeper() {}

pub(crate) fn become_harness() {}

pub(crate) fn await_exit(_: u32) -> bool {
    false
}

pub(crate) fn poll_exit(child: &mut Child) -> bool {
    !matches!(child.try_wait(), Ok(None))
}

pub(crate) fn kill_group(_: u32) {}

pub(crate) fn finish(mut child: Child) -> io::Result<(ExitStatus, Option<Duration>, Option<u64>)> {
    _ = child.kill();
    Ok((child.wait()?, None, None))
}

pub(crate) fn kill_orphans() {}

pub(crate) fn descendants(_: u32) -> Vec<u32> {
    Vec::new()
}

pub(crate) fn peak_memory(_: u32) -> Option<u64> {
    None
}

pub(crate) fn resident_memory(_: u32) -> Option<u64> {
    None
}

/// Ctrl-C reaches every process of a console, so any failure may be one.
pub(crate) fn was_told_to_stop(status: ExitStatus) -> bool {
    !status.success()
}
