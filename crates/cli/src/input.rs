//! From a file, or standard input, to its text.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::failure::{Failure, Result};

const MAX_FILE_BYTES: u64 = 256 << 20;

pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Gives the text of a file, or of standard input, to `parse`. Any failure names the file.
pub fn read<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    let parsed = bytes(path).and_then(|bytes| {
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        match text.contains('\0') {
            true => {
                Err(Failure::new("this is a binary file, not text; save the input as UTF-8 text"))
            }
            false => parse(&text),
        }
    });
    parsed.map_err(|failure| failure.in_file(path))
}

fn bytes(path: &Path) -> Result<Vec<u8>> {
    let limit = MAX_FILE_BYTES >> 20;
    let too_large = || Failure::new(format!("the file is larger than the limit of {limit} MiB"));
    let unreadable = |error: io::Error| match error.kind() {
        io::ErrorKind::NotFound => Failure::new("there is no such file"),
        _ if path.is_dir() => Failure::new("this is a folder, not a file"),
        _ => Failure::new(format_args!("cannot read the file: {error}")),
    };
    let (source, len): (Box<dyn Read>, u64) = if is_standard_stream(path) {
        (Box::new(io::stdin()), 0)
    } else {
        let file = File::open(path).map_err(unreadable)?;
        let len = file.metadata().map_err(unreadable)?.len();
        (Box::new(file), len)
    };
    if len > MAX_FILE_BYTES {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(len as usize);
    source.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > MAX_FILE_BYTES { Err(too_large()) } else { Ok(bytes) }
}
