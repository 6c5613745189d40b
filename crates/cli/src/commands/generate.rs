//! `statewalk generate`.

use std::io::Write;

use amphipod::Shape;

use crate::args::{Generate, Generated};
use crate::failure::{Exit, Failure};

pub fn run(args: &Generate, out: &mut impl Write) -> Result<Exit, Failure> {
    match args.puzzle {
        Generated::Amphipod { rooms, depth, ends } => {
            let shape = Shape::new(rooms, depth, ends.map(|end| end as usize))?;
            write!(out, "{}", amphipod::generate(shape, args.seed))?;
        }
        Generated::Geodes { count } => {
            geodes::generate(args.seed)
                .take(count as usize)
                .try_for_each(|it| writeln!(out, "{it}"))?;
        }
    }
    Ok(Exit::Done)
}
