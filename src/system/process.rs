//! Starting, watching and ending processes on Unix. `portable.rs` has the same functions for other systems.
//!
//! Process groups do most of the work. Linux adds `/proc` for memory, and lets a process adopt its orphaned
//! descendants, which is how those that left their group are found.

use std::collections::HashMap;
use std::fs::{self, Metadata};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

/// The running binary. On Linux the path stays true when the file is rebuilt or removed.
pub(crate) fn own_binary() -> io::Result<PathBuf> {
    let pinned = PathBuf::from("/proc/self/exe");
    if cfg!(target_os = "linux") && pinned.exists() { Ok(pinned) } else { std::env::current_exe() }
}

pub(crate) fn is_executable(file: &Metadata) -> bool {
    file.is_file() && file.permissions().mode() & 0o111 != 0
}

/// Gives the process a group of its own, out of reach of Ctrl-C, and this name in lists of processes.
pub(crate) fn isolate(command: &mut Command, name: &str) {
    command.process_group(0).arg0(name);
}

/// Has the process die with the thread that starts it, and leave no core file.
///
/// This also makes the start a true `fork`, so that the peak memory which the process inherits is only the
/// few pages that its parent has written.
pub(crate) fn tether(command: &mut Command) {
    // SAFETY: the closure makes only system calls, which are safe between `fork` and `exec`.
    unsafe {
        command.pre_exec(|| {
            libc::setrlimit(libc::RLIMIT_CORE, &libc::rlimit { rlim_cur: 0, rlim_max: 0 });
            #[cfg(target_os = "linux")]
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
            Ok(())
        });
    }
}

/// Linux would call a process that was started through [`own_binary`] `exe`.
pub(crate) fn name_self() {
    #[cfg(target_os = "linux")]
    // SAFETY: the name is a C string.
    unsafe {
        libc::prctl(libc::PR_SET_NAME, c"statelab".as_ptr());
    }
}

/// Unlike ignoring a signal, this is not passed on to other programs.
extern "C" fn carry_on(_: libc::c_int) {}

/// Readies this process to clean up after another: it adopts orphans, and outlasts polite signals.
pub(crate) fn become_keeper() {
    handle_stops(carry_on);
    #[cfg(target_os = "linux")]
    // SAFETY: this sets a flag of the calling process.
    unsafe {
        libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1);
    }
}

/// Readies this process to run an experiment. Ctrl-C and its kin end it as usual, but say how to go on.
pub(crate) fn become_harness() {
    extern "C" fn explain(signal: libc::c_int) {
        const MESSAGE: &str = "\nnote: interrupted; finished runs are saved, and the same command resumes\n";
        // SAFETY: these three calls are allowed in a signal handler.
        unsafe {
            libc::write(libc::STDERR_FILENO, MESSAGE.as_ptr().cast(), MESSAGE.len());
            libc::signal(signal, libc::SIG_DFL);
            libc::raise(signal);
        }
    }
    handle_stops(explain);
    // SAFETY: the handler does nothing.
    unsafe {
        // A file that reaches its size limit is then an error like a full disk.
        libc::signal(libc::SIGXFSZ, carry_on as extern "C" fn(libc::c_int) as libc::sighandler_t);
        // If our parent ignored this one, the system would discard the status of each worker.
        libc::signal(libc::SIGCHLD, libc::SIG_DFL);
    }
}

/// A signal that is ignored, as under `nohup`, stays so.
fn handle_stops(handler: extern "C" fn(libc::c_int)) {
    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
        // SAFETY: the handlers in this file are async-signal-safe.
        unsafe {
            if libc::signal(signal, handler as libc::sighandler_t) == libc::SIG_IGN {
                libc::signal(signal, libc::SIG_IGN);
            }
        }
    }
}

/// Whether the child has ended, after waiting until it has. It is not reaped, so its id stays its own.
pub(crate) fn await_exit(id: u32) -> bool {
    // SAFETY: `siginfo_t` is plain data, and a valid place for the result.
    retry(|| unsafe {
        let mut info: libc::siginfo_t = std::mem::zeroed();
        libc::waitid(libc::P_PID, id as libc::id_t, &raw mut info, libc::WEXITED | libc::WNOWAIT)
    });
    true
}

/// For systems that have no [`await_exit`].
pub(crate) fn poll_exit(_: &mut Child) -> bool {
    false
}

pub(crate) fn kill_group(id: u32) {
    if let Ok(id @ 2..) = libc::pid_t::try_from(id) {
        // SAFETY: `kill` touches no memory.
        unsafe { libc::kill(-id, libc::SIGKILL) };
    }
}

/// Kills what is left of the child and its group. Gives its status, processor time and peak memory.
pub(crate) fn finish(mut child: Child) -> io::Result<(ExitStatus, Option<Duration>, Option<u64>)> {
    kill_group(child.id());
    _ = child.kill();
    let mut status = 0;
    // SAFETY: `rusage` is plain data.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are valid places for the results.
    if retry(|| unsafe { libc::wait4(child.id() as libc::pid_t, &raw mut status, 0, &raw mut usage) }) < 0 {
        return Err(io::Error::last_os_error());
    }
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let peak = usage.ru_maxrss as u64 * if cfg!(target_os = "macos") { 1 } else { 1024 };
    Ok((ExitStatus::from_raw(status), Some(time(usage.ru_utime) + time(usage.ru_stime)), Some(peak)))
}

/// Kills and reaps every descendant of a keeper. Each that dies hands its own children up to us.
pub(crate) fn kill_orphans() {
    // SAFETY: `waitpid` accepts a null status.
    let reap = || retry(|| unsafe { libc::waitpid(-1, std::ptr::null_mut(), libc::WNOHANG) });
    // One that we may not signal must not hold up the experiment.
    let give_up = std::time::Instant::now() + Duration::from_secs(2);
    while std::time::Instant::now() < give_up {
        match reap() {
            ..0 => return,
            0 => {
                for id in descendants(std::process::id()) {
                    // SAFETY: `kill` touches no memory.
                    unsafe { libc::kill(id as libc::pid_t, libc::SIGKILL) };
                }
                std::thread::sleep(Duration::from_micros(200));
            }
            _ => {}
        }
    }
}

/// Empty without Linux's `/proc`.
pub(crate) fn descendants(root: u32) -> Vec<u32> {
    let family = fs::read_dir("/proc").into_iter().flatten().filter_map(|entry| {
        let id: u32 = entry.ok()?.file_name().to_str()?.parse().ok()?;
        let stat = fs::read(format!("/proc/{id}/stat")).ok()?;
        let stat = String::from_utf8_lossy(&stat);
        Some((stat.rsplit_once(')')?.1.split_whitespace().nth(1)?.parse::<u32>().ok()?, id))
    });
    let mut children = HashMap::<u32, Vec<u32>>::new();
    family.for_each(|(parent, id)| children.entry(parent).or_default().push(id));
    let mut found = children.remove(&root).unwrap_or_default();
    let mut next = 0;
    while let Some(parent) = found.get(next) {
        found.extend(children.remove(parent).unwrap_or_default());
        next += 1;
    }
    found
}

/// The most memory that the process has had since its `exec`. Unlike `ru_maxrss`, it is not inherited.
pub(crate) fn peak_memory(id: u32) -> Option<u64> {
    status_bytes(id, "VmHWM:")
}

pub(crate) fn resident_memory(id: u32) -> Option<u64> {
    status_bytes(id, "VmRSS:")
}

fn status_bytes(id: u32, field: &str) -> Option<u64> {
    let status = fs::read(format!("/proc/{id}/status")).ok()?;
    let status = String::from_utf8_lossy(&status);
    Some(status.split_once(field)?.1.split_whitespace().next()?.parse::<u64>().ok()? << 10)
}

/// Whether someone asked the process to end, as opposed to its failing. Shells and the JVM say so in their
/// exit status.
pub(crate) fn was_told_to_stop(status: ExitStatus) -> bool {
    let signal = status.signal().or(status.code().map(|code| code - 128));
    matches!(signal, Some(libc::SIGINT | libc::SIGTERM | libc::SIGHUP | libc::SIGKILL))
}

fn retry(mut call: impl FnMut() -> libc::c_int) -> libc::c_int {
    loop {
        let result = call();
        if result >= 0 || io::Error::last_os_error().kind() != io::ErrorKind::Interrupted {
            return result;
        }
    }
}
