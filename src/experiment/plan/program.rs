//! Finding another solver on disk, and knowing when it has changed.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::experiment::{Error, External, Result, file_fingerprint, fingerprint, paths};
use crate::system::process::is_executable;

/// An argument with one of these is part of the solver. Other files may be its logs.
const CODE_EXTENSIONS: [&str; 16] = [
    "py", "sh", "bash", "awk", "jar", "java", "class", "js", "ts", "rb", "pl", "lua", "jl", "php", "dll",
    "exe",
];

#[derive(Clone)]
pub(in crate::experiment) struct Program {
    pub(in crate::experiment) external: External,
    /// Both are absolute.
    pub(in crate::experiment) path: PathBuf,
    pub(in crate::experiment) directory: PathBuf,
    /// Of the command, the program and its scripts.
    pub(in crate::experiment) fingerprint: String,
    files: Vec<(PathBuf, Option<Stamp>)>,
}

type Stamp = (u64, SystemTime);

fn stamp(path: &Path) -> Option<Stamp> {
    path.metadata().and_then(|file| Ok((file.len(), file.modified()?))).ok()
}

impl Program {
    pub(super) fn find(external: &External, base: &Path) -> Result<Self> {
        let directory = base.join(paths::expand(&external.directory).map_err(Error)?);
        let directory = paths::canonical(&directory).map_err(Error::io("enter", &directory))?;
        let path = locate(&external.command[0], &directory)?;
        let is_code = |file: &PathBuf| {
            let by_name =
                file.extension().is_some_and(|own| CODE_EXTENSIONS.iter().any(|known| own == *known));
            file.metadata().is_ok_and(|file| file.is_file() && by_name || is_executable(&file))
        };
        // `java Main` runs Main.class.
        let named = external.command[1..].iter().flat_map(|word| [word.clone(), format!("{word}.class")]);
        let files = [path.clone()].into_iter().chain(named.map(|word| directory.join(word)).filter(is_code));
        let files: Vec<_> = files.map(|file| (file.clone(), stamp(&file))).collect();
        // A program that may be run but not read is known by its command alone.
        let contents: Vec<_> = files.iter().map(|(file, _)| file_fingerprint(file).ok()).collect();
        let facts = serde_json::json!([external.command, external.optimal, external.threads, contents]);
        Ok(Self {
            external: external.clone(),
            path,
            directory,
            fingerprint: fingerprint(facts.to_string()),
            files,
        })
    }

    /// Fails if the program was rebuilt since the experiment began.
    pub(in crate::experiment) fn check_unchanged(&self) -> Result<()> {
        match self.files.iter().find(|(file, then)| stamp(file) != *then) {
            Some((file, _)) => Err(Error(format!("{} changed while the experiment ran", file.display()))),
            None => Ok(()),
        }
    }
}

fn locate(word: &str, directory: &Path) -> Result<PathBuf> {
    let name = PathBuf::from(paths::expand(word).map_err(Error)?);
    let folders: Vec<PathBuf> = match std::env::var_os("PATH") {
        Some(path) if !name.to_string_lossy().contains(std::path::is_separator) => {
            std::env::split_paths(&path).collect()
        }
        _ => vec![PathBuf::new()],
    };
    let spellings = |folder: &PathBuf| {
        let path = directory.join(folder).join(&name);
        [path.clone(), path.with_added_extension(std::env::consts::EXE_EXTENSION)]
    };
    let runs = |path: &PathBuf| path.metadata().is_ok_and(|file| is_executable(&file));
    folders.iter().flat_map(spellings).find(runs).ok_or_else(|| {
        let here = directory.join(&name);
        if runs(&here) {
            Error(format!("`{word}` is not on the PATH")).help(format!("write ./{word}"))
        } else if here.is_file() {
            Error(format!("`{word}` is not executable"))
                .help("compile it, name its interpreter first, or chmod +x it")
        } else {
            Error(format!("there is no program `{word}`"))
                .help("a path with spaces needs quotation marks inside the command")
        }
    })
}
