//! Build orders that wait to be printed.
//!
//! Each is packed into stretches, in which one kind of robot is built minute after minute. A long
//! plan ends in a geode robot every minute, so 1,000 builds usually take about 100 bytes. What does
//! not fit in the spool's memory goes to a temporary file.

use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use geodes::{Build, Mineral};
use tempfile::SpooledTempFile;

use crate::failure::Failure;

/// The bytes of a stretch: its first minute in two, its robot in one and its length in one.
const STRETCH: usize = 4;

/// Where one build order lies.
#[derive(Clone, Copy)]
pub struct Slot {
    start: u64,
    len: u32,
}

impl Slot {
    /// Adds `builds` to the end of `packed`, and says where in it they lie.
    pub fn pack(builds: &[Build], packed: &mut Vec<u8>) -> Self {
        let start = packed.len();
        let unbroken = builds.chunk_by(|a, b| a.robot == b.robot && a.minute + 1 == b.minute);
        for stretch in unbroken.flat_map(|all| all.chunks(u8::MAX.into())) {
            let [low, high] = (stretch[0].minute as u16).to_le_bytes();
            packed.extend([low, high, stretch[0].robot as u8, stretch.len() as u8]);
        }
        Self { start: start as u64, len: (packed.len() - start) as u32 }
    }
}

pub struct Spool(Mutex<SpooledTempFile>);

impl Spool {
    /// A spool that keeps up to `memory` bytes in memory.
    pub fn new(memory: usize) -> Self {
        Self(Mutex::new(SpooledTempFile::new(memory)))
    }

    /// Takes in `packed`, and makes its `slots` point into the spool.
    pub fn store<'a>(
        &self,
        packed: &[u8],
        slots: impl Iterator<Item = &'a mut Slot>,
    ) -> Result<(), Failure> {
        if !packed.is_empty() {
            let mut file = self.file();
            let end = file.seek(SeekFrom::End(0)).map_err(failure)?;
            file.write_all(packed).map_err(failure)?;
            slots.for_each(|slot| slot.start += end);
        }
        Ok(())
    }

    /// The build order that was stored in `slot`.
    pub fn builds(&self, slot: Slot) -> Result<Vec<Build>, Failure> {
        let (mut file, mut packed) = (self.file(), vec![0; slot.len as usize]);
        file.seek(SeekFrom::Start(slot.start)).map_err(failure)?;
        file.read_exact(&mut packed).map_err(failure)?;
        let (stretches, _) = packed.as_chunks::<STRETCH>();
        let mut builds = Vec::with_capacity(stretches.iter().map(|&[.., len]| len as usize).sum());
        for &[low, high, robot, len] in stretches {
            let first = u32::from(u16::from_le_bytes([low, high]));
            let robot = Mineral::ALL[usize::from(robot)];
            builds.extend((first..first + u32::from(len)).map(|minute| Build { minute, robot }));
        }
        Ok(builds)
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
