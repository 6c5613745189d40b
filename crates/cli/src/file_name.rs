//! The name of the input in a JSON line, and how surely it means a given file.

use std::fs;
use std::path::{Component, Path, PathBuf};

use serde::Serialize;

use crate::input::is_standard_stream;

/// A path as JSON holds it.
#[derive(Serialize)]
pub struct FileName {
    /// With U+FFFD for whatever is not UTF-8.
    pub file: String,
    /// The exact name, wherever `file` could stand for several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file_bytes: Option<Vec<u8>>,
}

/// How surely a stored name means a file, from the least sure to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Match {
    Other,
    /// Both names are not UTF-8 and read the same, but the exact bytes were not stored.
    Alike,
    /// It is another path to the file.
    SameFile,
    Exact,
}

impl FileName {
    pub fn new(path: &Path) -> Self {
        let file: String = path.to_string_lossy().into();
        let file_bytes = is_lossy(&file).then(|| path.as_os_str().as_encoded_bytes().to_vec());
        Self { file, file_bytes }
    }

    pub fn compare(&self, path: &Path) -> Match {
        if self.file_bytes.is_none() && is_lossy(&self.file) {
            let is_alike =
                is_spelt_alike(self.file.as_ref(), path.to_string_lossy().as_ref().as_ref());
            return if is_alike { Match::Alike } else { Match::Other };
        }
        let bytes = self.file_bytes.as_deref().unwrap_or(self.file.as_bytes());
        if bytes == path.as_os_str().as_encoded_bytes() {
            return Match::Exact;
        }
        match path_of(bytes) {
            Some(stored) if is_same_file(&stored, path) => Match::SameFile,
            _ => Match::Other,
        }
    }
}

fn is_lossy(name: &str) -> bool {
    name.contains(char::REPLACEMENT_CHARACTER)
}

/// Whether two paths differ at most in `./` and doubled slashes.
fn is_spelt_alike(one: &Path, other: &Path) -> bool {
    let counts = |part: &Component| *part != Component::CurDir;
    one.components().filter(counts).eq(other.components().filter(counts))
}

/// Whether two paths lead to one file. It opens neither, since a stored name could be anything.
fn is_same_file(one: &Path, other: &Path) -> bool {
    let real = |path: &Path| fs::canonicalize(path).ok().filter(|_| !is_standard_stream(path));
    real(one).is_some_and(|one| Some(one) == real(other))
}

#[cfg(unix)]
fn path_of(bytes: &[u8]) -> Option<PathBuf> {
    use std::os::unix::ffi::OsStrExt;
    Some(std::ffi::OsStr::from_bytes(bytes).into())
}

#[cfg(not(unix))]
fn path_of(bytes: &[u8]) -> Option<PathBuf> {
    str::from_utf8(bytes).ok().map(PathBuf::from)
}
