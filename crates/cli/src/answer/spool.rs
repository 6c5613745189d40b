//! Packed plans that wait to be printed. What does not fit in memory goes to a temporary file.

use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::SpooledTempFile;

use crate::failure::{Failure, Result};

pub struct Spool(Mutex<SpooledTempFile>);

impl Spool {
    /// A spool that keeps up to `memory` bytes in memory.
    pub fn new(memory: usize) -> Self {
        Self(Mutex::new(SpooledTempFile::new(memory)))
    }

    /// Appends `bytes`, and returns the offset at which they start.
    pub fn append(&self, bytes: &[u8]) -> Result<u64> {
        let mut file = self.file();
        let start = file.seek(SeekFrom::End(0)).map_err(failure)?;
        file.write_all(bytes).map_err(failure)?;
        Ok(start)
    }

    pub fn read(&self, start: u64, len: usize) -> Result<Vec<u8>> {
        let (mut file, mut bytes) = (self.file(), vec![0; len]);
        file.seek(SeekFrom::Start(start)).map_err(failure)?;
        file.read_exact(&mut bytes).map_err(failure)?;
        Ok(bytes)
    }

    fn file(&self) -> MutexGuard<'_, SpooledTempFile> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn failure(error: io::Error) -> Failure {
    Failure::new(format_args!(
        "the plans outgrow --max-memory, and cannot be kept in a temporary file: {error}"
    ))
}
