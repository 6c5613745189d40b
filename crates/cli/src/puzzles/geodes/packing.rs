//! Build orders as bytes, for the time that they wait to be printed.
//!
//! An order is cut into stretches, in which one kind of robot is built minute after minute. A long
//! plan ends in a geode robot every minute, so 1,000 builds usually take about 100 bytes.

use geodes::{Build, Mineral};

/// A stretch has its first minute in two bytes, its robot in one and its length in one.
const STRETCH_BYTES: usize = 4;

/// Adds `builds` to the end of `packed`.
pub fn pack(builds: &[Build], packed: &mut Vec<u8>) {
    let unbroken = builds.chunk_by(|a, b| a.robot == b.robot && a.minute + 1 == b.minute);
    for stretch in unbroken.flat_map(|all| all.chunks(u8::MAX.into())) {
        let [low, high] = (stretch[0].minute as u16).to_le_bytes();
        packed.extend([low, high, stretch[0].robot as u8, stretch.len() as u8]);
    }
}

pub fn unpack(packed: &[u8]) -> Vec<Build> {
    let (stretches, _) = packed.as_chunks::<STRETCH_BYTES>();
    let mut builds = Vec::with_capacity(stretches.iter().map(|&[.., len]| len as usize).sum());
    for &[low, high, robot, len] in stretches {
        let first = u32::from(u16::from_le_bytes([low, high]));
        let robot = Mineral::ALL[usize::from(robot)];
        builds.extend((first..first + u32::from(len)).map(|minute| Build { minute, robot }));
    }
    builds
}
