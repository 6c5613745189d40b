//! `statewalk generate`.

use std::io::Write;

use amphipod::Shape;

use crate::args::{Generate, Generated};
use crate::ending::Ending;
use crate::failure::{Failure, written};

pub fn run(args: &Generate, out: &mut impl Write) -> Result<Ending, Failure> {
    match args.puzzle {
        Generated::Amphipod { rooms, depth, ends } => {
            let shape = Shape::new(rooms, depth, ends.map(|end| end as usize))?;
            written(write!(out, "{}", amphipod::generate(shape, args.seed)))?;
        }
        Generated::Geodes { count } => {
            let mut blueprints = geodes::generate(args.seed).take(count as usize);
            written(blueprints.try_for_each(|it| writeln!(out, "{it}")))?;
        }
    }
    Ok(Ending::default())
}
