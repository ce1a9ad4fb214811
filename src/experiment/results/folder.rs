//! Taking a folder for our own, and writing to it safely.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::read_journal;
use crate::experiment::running::Machine;
use crate::experiment::{Error, Result, note};
use crate::record::{self, RUNS_FILE, Record};

/// The layout that this version writes, and the newest that it takes up.
const FORMAT: u32 = 1;
/// The file that makes a folder ours.
const MANIFEST: &str = "statelab.json";
const LOCK: &str = ".lock";
const SUPERSEDED: &str = "superseded.csv";
const UNFINISHED: &str = "unfinished";

/// What the rows can't say for themselves.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(in crate::experiment) struct Manifest {
    format: u32,
    /// In the default folder, the experiment file that it is for; empty for `compare`.
    #[serde(default)]
    pub(in crate::experiment) experiment: String,
    /// That of the latest session.
    #[serde(default)]
    pub(in crate::experiment) warmup: u32,
    /// The fingerprint of each other program, by its `strategy`.
    #[serde(default)]
    pub(in crate::experiment) programs: BTreeMap<String, String>,
    /// Every memory limit that the user has set. A row with any other had its machine's default.
    #[serde(default)]
    pub(in crate::experiment) stated_memory_limits: BTreeSet<u64>,
    #[serde(default)]
    pub(in crate::experiment) sessions: Vec<Machine>,
}

impl Manifest {
    pub(in crate::experiment) fn is_in(folder: &Path) -> bool {
        folder.join(MANIFEST).exists()
    }

    /// That of a result folder, or a new one if `folder` is free: missing, or empty but for the `experiment`.
    pub(in crate::experiment) fn of(folder: &Path, experiment: Option<&Path>) -> Result<Self> {
        let path = folder.join(MANIFEST);
        if !path.exists() {
            return check_free(folder, experiment).map(|()| Self { format: FORMAT, ..Self::default() });
        }
        let unreadable = |cause| {
            Error(format!("{} is damaged, or not statelab's: {cause}", path.display()))
                .help("choose another folder with --out")
        };
        let json: serde_json::Value =
            serde_json::from_slice(&fs::read(&path).map_err(Error::io("read", &path))?)
                .map_err(unreadable)?;
        match json["format"].as_u64() {
            Some(format) if format > FORMAT.into() => {
                let newer = format!(
                    "{} has format {format}, but this statelab knows up to format {FORMAT}",
                    folder.display()
                );
                Err(Error(newer).help("upgrade statelab, or choose another folder with --out"))
            }
            _ => serde_json::from_value(json).map_err(unreadable),
        }
    }
}

fn check_free(folder: &Path, experiment: Option<&Path>) -> Result<()> {
    let entries = match fs::read_dir(folder) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(()),
        entries => entries.map_err(Error::io("keep results in", folder))?,
    };
    let experiment = experiment.and_then(|file| file.canonicalize().ok());
    let harmless =
        [LOCK, MANIFEST, &format!(".{MANIFEST}.{UNFINISHED}"), ".DS_Store", ".gitkeep"].map(str::to_owned);
    let is_foreign = |entry: &fs::DirEntry| {
        !harmless.iter().any(|name| entry.file_name() == **name)
            && (experiment.is_none() || entry.path().canonicalize().ok() != experiment)
    };
    // Another harness may be filling it at this moment; then the lock has the say.
    match entries.flatten().find(is_foreign).filter(|_| !Manifest::is_in(folder)) {
        Some(entry) => Err(Error(format!(
            "{} is not a result folder of statelab, and it holds {}; nothing was changed",
            folder.display(),
            entry.file_name().display()
        ))
        .help("choose a new or empty folder with --out")),
        None => Ok(()),
    }
}

/// A result folder that no other harness can have until this is dropped.
pub(in crate::experiment) struct Folder {
    pub(in crate::experiment) path: PathBuf,
    pub(in crate::experiment) manifest: Manifest,
    _lock: File,
}

impl Folder {
    pub(in crate::experiment) fn claim(path: &Path, experiment: Option<&Path>) -> Result<Self> {
        Manifest::of(path, experiment)?;
        fs::create_dir_all(path).map_err(Error::io("create", path))?;
        let folder =
            Self { _lock: lock(path)?, manifest: Manifest::of(path, experiment)?, path: path.to_owned() };
        folder.save_manifest()?;
        if !path.join(".gitignore").exists() {
            replace(&path.join(".gitignore"), format!("/{LOCK}\n/slurm/\n").as_bytes())?;
        }
        Ok(folder)
    }

    pub(in crate::experiment) fn save_manifest(&self) -> Result<()> {
        let json = serde_json::to_string_pretty(&self.manifest).expect("a manifest is plain data");
        replace(&self.path.join(MANIFEST), (json + "\n").as_bytes())
    }

    pub(in crate::experiment) fn runs_file(&self) -> PathBuf {
        self.path.join(RUNS_FILE)
    }

    /// We rewrite `runs.csv`, so one with columns of the user's own is copied first.
    pub(in crate::experiment) fn read_runs(&self) -> Result<Vec<Record>> {
        let (records, edited) = read_journal(&self.runs_file())?;
        if edited {
            let copy = first_free(|number| self.path.join(format!("runs.edited-{number}.csv")));
            fs::copy(self.runs_file(), &copy).map_err(Error::io("write", &copy))?;
            note(format_args!("{RUNS_FILE} was edited; it is kept as {}", copy.display()));
        }
        Ok(records)
    }

    /// Keeps rows that are about to leave `runs.csv`.
    pub(in crate::experiment) fn supersede(&self, rows: Vec<Record>) -> Result<()> {
        if rows.is_empty() {
            return Ok(());
        }
        let path = self.path.join(SUPERSEDED);
        let (mut all, _) = read_journal(&path)?;
        all.extend(rows);
        replace(&path, &record::to_bytes(&all))
    }

    /// Where the results of this experiment file went when they had to make way.
    pub(in crate::experiment) fn shelved(path: &Path, experiment: &str) -> Option<PathBuf> {
        let places = fs::read_dir(shelf(path)).ok().filter(|_| !experiment.is_empty())?;
        let is_its = |place: &PathBuf| {
            Manifest::of(place, None).is_ok_and(|manifest| manifest.experiment == experiment)
        };
        places.flatten().map(|entry| entry.path()).find(is_its)
    }

    /// Moves the whole folder to the shelf in one step. In its place comes the one that `experiment` left
    /// there, or an empty one.
    pub(in crate::experiment) fn make_way_for(self, experiment: &str) -> Result<Self> {
        let shelf = shelf(&self.path);
        fs::create_dir_all(&shelf).map_err(Error::io("create", &shelf))?;
        let place = first_free(|number| shelf.join(number.to_string()));
        // Windows can't move a folder with an open file.
        let held = cfg!(unix).then_some(self._lock);
        fs::rename(&self.path, &place).map_err(Error::io("move", &self.path))?;
        drop(held);
        note(format_args!("the earlier results are now in {}", place.display()));
        if let Some(own) = Self::shelved(&self.path, experiment) {
            let _held = cfg!(unix).then_some(lock(&own)?);
            fs::rename(&own, &self.path).map_err(Error::io("move", &own))?;
            note(format_args!("this experiment's results are back from {}", own.display()));
        }
        Self::claim(&self.path, None)
    }
}

fn shelf(folder: &Path) -> PathBuf {
    folder.with_added_extension("earlier")
}

fn first_free(path: impl Fn(u32) -> PathBuf) -> PathBuf {
    (1..).map(path).find(|path| !path.exists()).expect("the numbers don't run out")
}

/// The system frees the lock however its holder ends.
fn lock(folder: &Path) -> Result<File> {
    let file = File::options()
        .create(true)
        .append(true)
        .open(folder.join(LOCK))
        .map_err(Error::io("write in", folder))?;
    // A harness that was just killed may take a moment to let go.
    for _ in 0..50 {
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(5)),
            Err(TryLockError::Error(cause)) => {
                note(format_args!(
                    "{} can't be locked ({cause}); start no second statelab on it",
                    folder.display()
                ));
                return Ok(file);
            }
        }
    }
    Err(Error(format!("another statelab is using {}", folder.display()))
        .help("wait for it, or choose another folder with --out"))
}

/// Gives the file these contents, all at once or not at all.
pub(in crate::experiment) fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let is_same = path.metadata().is_ok_and(|file| file.len() == bytes.len() as u64)
        && fs::read(path).is_ok_and(|present| present == bytes);
    if is_same {
        return Ok(());
    }
    let draft =
        path.with_file_name(format!(".{}.{UNFINISHED}", path.file_name().unwrap_or_default().display()));
    let written =
        File::create(&draft).and_then(|mut file| file.write_all(bytes).and_then(|()| file.sync_data()));
    written.and_then(|()| fs::rename(&draft, path)).map_err(|cause| {
        _ = fs::remove_file(&draft);
        Error::io("write", path)(cause)
    })
}
