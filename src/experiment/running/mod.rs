//! Doing runs, each in a process of its own.
//!
//! The harness starts this same binary as a worker, sends it a job and reads its reply. A worker either
//! searches, or keeps watch over another program. Its standard input stays open as a lifeline: however the
//! harness ends, the system closes the pipe, and the worker ends too, with all that it started.

mod keeper;
mod launch;
mod machine;
mod progress;
mod protocol;
mod schedule;
mod supervise;
mod worker;

pub(super) use launch::Launcher;
pub(super) use machine::Machine;
pub(super) use progress::duration;
pub(super) use schedule::execute;
pub(super) use worker::{WORKER, work};
