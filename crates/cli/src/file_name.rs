//! The name of the input in a JSON line, and which stored lines are for a given file.

use std::fs;
use std::path::{Component, Path, PathBuf};

use puzzle_kit::text::quote;
use serde::Serialize;

use crate::failure::{Failure, Result};
use crate::input::is_standard_stream;

/// The most lines for the input that are read.
const MAX_LINES: usize = 1_000;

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
enum Match {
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
}

/// Picks the lines, each a `T`, that name a file most surely.
pub struct Choice<'a, T> {
    path: &'a Path,
    /// The path with every link resolved, if it leads to a file.
    real_path: Option<PathBuf>,
    /// How surely the `chosen` lines name it.
    best: Match,
    chosen: Vec<T>,
    /// How many lines were offered, and how many of those name any file.
    count: usize,
    named: usize,
}

impl<'a, T> Choice<'a, T> {
    pub fn new(path: &'a Path) -> Self {
        let real_path = real_path(path);
        Self { path, real_path, best: Match::Other, chosen: Vec::new(), count: 0, named: 0 }
    }

    pub fn offer(&mut self, name: Option<FileName>, line: T) {
        (self.count, self.named) = (self.count + 1, self.named + usize::from(name.is_some()));
        let found = name.map_or(Match::Other, |name| self.compare(&name));
        if found > self.best {
            (self.best, self.chosen) = (found, Vec::new());
        }
        if found == self.best && self.chosen.len() <= MAX_LINES {
            self.chosen.push(line);
        }
    }

    /// The lines for the input. If there is only one line, or none names a file, those are all.
    pub fn lines(self) -> Result<Vec<T>> {
        let (file, count) = (quote(&self.path.to_string_lossy()), self.count);
        let message = match (self.best, self.chosen.len()) {
            (Match::Other, _) if count > 1 && self.named > 0 => {
                format!("none of these {count} lines is for the file {file}")
            }
            (_, chosen) if chosen > MAX_LINES => {
                format!("this is past the limit of {MAX_LINES} JSON lines for one input")
            }
            (Match::Alike, alike @ 2..) => format!(
                "{alike} of these lines could be for the file {file}, as their names are not \
                 UTF-8; give the right line alone"
            ),
            _ => return Ok(self.chosen),
        };
        Err(Failure::new(message))
    }

    /// How surely `name` means this file. If the best name so far is exact, another path to the
    /// file cannot beat it, so the file system is not asked.
    fn compare(&self, name: &FileName) -> Match {
        if name.file_bytes.is_none() && is_lossy(&name.file) {
            let lossy = self.path.to_string_lossy();
            let is_alike = is_spelt_alike(name.file.as_ref(), lossy.as_ref().as_ref());
            return if is_alike { Match::Alike } else { Match::Other };
        }
        let bytes = name.file_bytes.as_deref().unwrap_or(name.file.as_bytes());
        if bytes == self.path.as_os_str().as_encoded_bytes() {
            return Match::Exact;
        }
        let is_same_file = self.best < Match::Exact
            && self.real_path.is_some()
            && path_of(bytes).and_then(|stored| real_path(&stored)) == self.real_path;
        if is_same_file { Match::SameFile } else { Match::Other }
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

/// `path` with every link resolved. It does not open the file, since a stored name could be anything.
fn real_path(path: &Path) -> Option<PathBuf> {
    fs::canonicalize(path).ok().filter(|_| !is_standard_stream(path))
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
