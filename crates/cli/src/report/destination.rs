//! Where the page goes, without harm to the input or to an older page.

use std::fs::{self, File, OpenOptions, Permissions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::NamedTempFile;

use crate::failure::{Failure, Result};
use crate::input::is_standard_stream;
use crate::output::Output;

/// A place to which the page can be written.
pub struct Destination<'a> {
    name: &'a Path,
    target: Target,
}

enum Target {
    StandardOutput,
    /// A device, a pipe or an open descriptor such as `/dev/stdout`, which cannot be replaced.
    Stream(File),
    /// An ordinary file, with its permissions if it exists. It is replaced by a rename.
    File(PathBuf, Option<Permissions>),
}

impl<'a> Destination<'a> {
    /// Checks that `output` can be written and is not the `input`. It changes no file.
    pub fn open(output: &'a Path, input: &Path) -> Result<Self> {
        let target = Target::open(output, input).map_err(|error| unwritable(output, error))?;
        Ok(Self { name: output, target })
    }

    pub fn write(self, page: &str, out: &mut Output) -> Result<()> {
        let result = match self.target {
            Target::StandardOutput => return write!(out, "{page}"),
            Target::Stream(mut stream) => stream.write_all(page.as_bytes()),
            Target::File(path, permissions) => replace(&path, permissions, page),
        };
        match result {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                Err(unwritable(self.name, error))
            }
            _ => Ok(()),
        }
    }
}

impl Target {
    fn open(output: &Path, input: &Path) -> io::Result<Self> {
        if is_standard_stream(output) {
            Handle::stdout().iter().try_for_each(|handle| refuse_input(handle, input))?;
            return Ok(Self::StandardOutput);
        }
        let existing = match OpenOptions::new().append(true).open(output) {
            Ok(file) => Some(file),
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let (path, permissions) = match existing {
            None => (follow_links(output)?.ok_or(ErrorKind::NotFound)?, None),
            Some(file) => {
                let Some(metadata) = file.metadata().ok().filter(fs::Metadata::is_file) else {
                    return Ok(Self::Stream(file));
                };
                refuse_input(&Handle::from_file(file.try_clone()?)?, input)?;
                let Some(path) = follow_links(output)? else { return Ok(Self::Stream(file)) };
                (path, Some(metadata.permissions()))
            }
        };
        // This only tests that the folder is writable. The file is removed at once, so that none is
        // left behind if the search is killed.
        temporary_file_beside(&path)?;
        Ok(Self::File(path, permissions))
    }
}

/// Fails if `output` is the same ordinary file as `input`. Anything else is left unopened, since
/// opening a pipe would disturb its writer.
fn refuse_input(output: &Handle, input: &Path) -> io::Result<()> {
    let input = match is_standard_stream(input) {
        true => Handle::stdin().ok(),
        false => input.is_file().then(|| Handle::from_path(input).ok()).flatten(),
    };
    match input.as_ref() == Some(output) && output.as_file().metadata()?.is_file() {
        true => Err(io::Error::other("this is the input file; give the page another name")),
        false => Ok(()),
    }
}

/// The file that `path` leads to, which need not exist; `None` if it leads to an open descriptor.
fn follow_links(path: &Path) -> io::Result<Option<PathBuf>> {
    const MAX_LINKS: usize = 64;
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        // `file_name` overlooks a final `/` or `/.`.
        let is_last = |name: &[u8]| path.as_os_str().as_encoded_bytes().ends_with(name);
        let name = path.file_name().filter(|name| is_last(name.as_encoded_bytes()));
        let name = name.ok_or_else(|| io::Error::other("this is not the name of a file"))?;
        let parent = path.parent().filter(|parent| !parent.as_os_str().is_empty());
        let folder = fs::canonicalize(parent.unwrap_or(Path::new(".")))?;
        if folder.starts_with("/proc") || folder == Path::new("/dev/fd") {
            return Ok(None);
        }
        match fs::read_link(&path) {
            Ok(next) => path = folder.join(next),
            Err(_) => return Ok(Some(folder.join(name))),
        }
    }
    Err(io::Error::other("its symbolic links form a loop"))
}

/// A hidden file in the folder of `path`, with the permissions of any new file.
fn temporary_file_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(path);
    tempfile::Builder::new()
        .prefix(".statewalk")
        .make_in(folder, |temporary| File::create_new(temporary))
}

fn replace(path: &Path, permissions: Option<Permissions>, page: &str) -> io::Result<()> {
    let temporary = temporary_file_beside(path)?;
    let mut file = temporary.as_file();
    permissions.into_iter().try_for_each(|permissions| file.set_permissions(permissions))?;
    file.write_all(page.as_bytes())?;
    file.sync_all()?;
    temporary.persist(path)?;
    Ok(())
}

fn unwritable(name: &Path, error: io::Error) -> Failure {
    Failure::new(format_args!("cannot write the page: {error}")).in_file(name)
}
