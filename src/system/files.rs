//! Writing a file so that a full disk leaves the old one, not half of the new.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::time::SystemTime;

/// Makes a file that doesn't exist yet, whole or not at all.
pub(crate) fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let written = File::create_new(path)?.write_all(bytes);
    written.inspect_err(|_| _ = fs::remove_file(path))
}

/// Like [`fs::write`], but a failure changes nothing. A link or a device is written through, as is a file in
/// a folder that takes no new ones.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = match path.symlink_metadata() {
        Ok(old) if old.is_file() => old,
        Ok(_) => return fs::write(path, bytes),
        Err(_) => return create(path, bytes),
    };
    // Renaming would replace even a file that is read-only.
    File::options().append(true).open(path)?;
    let moment = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
    let draft = path.with_file_name(format!(".statelab-{}-{moment}.tmp", std::process::id()));
    match create(&draft, bytes) {
        Err(cause) if cause.kind() == ErrorKind::PermissionDenied => return fs::write(path, bytes),
        drafted => drafted?,
    }
    // Some file systems have no permissions to copy.
    _ = fs::set_permissions(&draft, old.permissions());
    fs::rename(&draft, path).inspect_err(|_| _ = fs::remove_file(&draft))
}
