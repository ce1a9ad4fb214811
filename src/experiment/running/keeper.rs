//! A worker that runs another program.
//!
//! The harness could start the program itself, but then nobody would be left to end it after a `kill -9`.

use std::ffi::OsStr;
use std::path::{MAIN_SEPARATOR, Path};
use std::process::Command;
use std::sync::atomic::AtomicBool;

use super::protocol::{Job, Message, Reply};
use super::supervise::{Ended, Watch, supervise};
use crate::experiment::answers;
use crate::record::Status;
use crate::system::process;

/// For standard output, which should hold one number, and for standard error, where people debug.
const OUTPUT_CAPS: [usize; 2] = [1 << 20, 64 << 20];

pub(super) fn keep(
    path: &OsStr,
    words: &[String],
    directory: &Path,
    job: &Job,
    instance: String,
    abandoned: &AtomicBool,
) -> Reply {
    process::become_keeper();
    let mut command = Command::new(path);
    command.args(&words[1..]).current_dir(directory);
    // Interpreters find their libraries by this name.
    process::isolate(&mut command, &path.to_string_lossy());
    process::tether(&mut command);
    let watch = Watch { time: job.time, memory: job.memory, output: OUTPUT_CAPS, keeper: Some(abandoned) };
    let mut ended = match supervise(&mut command, instance.into_bytes(), &watch, |id| {
        Message::Started(id).send()
    }) {
        Ok(ended) => ended,
        Err(cause) => return verdict(Status::Crashed, format!("`{}` could not start: {cause}", words[0])),
    };
    if directory.parent().is_some() {
        ended.errors = ended.errors.replace(&format!("{}{MAIN_SEPARATOR}", directory.display()), "");
    }
    let peak_bytes = ended.final_peak.max(ended.seen_peak);
    let reply = match ended.cut {
        None if peak_bytes > Some(job.memory) => {
            verdict(Status::MemoryLimit, "ended above the memory limit".into())
        }
        None if job.time.is_some_and(|limit| ended.wall > limit) => {
            verdict(Status::TimeLimit, "ended after the time limit".into())
        }
        None if ended.status.success() => answer(&ended, job),
        _ => ended.failure(),
    };
    Reply { wall: Some(ended.wall), cpu: ended.cpu, peak_bytes, ..reply }
}

fn verdict(status: Status, detail: String) -> Reply {
    Reply { status: status.to_string(), detail, ..Reply::default() }
}

fn answer(ended: &Ended, job: &Job) -> Reply {
    let printed = ended.output.trim_start_matches('\u{feff}').trim();
    match answers::parse(printed) {
        Some(Some(cost)) => Reply { cost: Some(cost), ..verdict(Status::Solved, String::new()) },
        Some(None) if job.max_cost.is_some() => verdict(Status::OverBound, String::new()),
        Some(None) => verdict(Status::Unsolvable, String::new()),
        None if printed.is_empty() => verdict(Status::Wrong, "printed nothing".to_owned()),
        None => {
            let start: String = printed.chars().take(80).collect();
            verdict(Status::Wrong, format!("printed `{start}`, not one cost"))
        }
    }
}
