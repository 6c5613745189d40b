//! The burrow as a [`Puzzle`].

use puzzle_kit::Puzzle;

use crate::{Burrow, Error, Options, ParseError, Plan, Solution, Status};

impl Puzzle for Burrow {
    const NAME: &str = "amphipod";
    const ITEM: &str = "burrow";
    const UNIT: &str = "energy";

    type Plan = Plan;
    type Error = Error;

    fn recognise(text: &str) -> Option<&str> {
        crate::recognise(text)
    }

    fn parse(text: &str) -> Result<Self, ParseError> {
        crate::parse(text)
    }

    fn part(&self, number: u8) -> Result<Self, Error> {
        if number == 1 { Ok(*self) } else { self.unfold() }
    }

    fn solve(&self, options: &Options) -> Result<Solution<Plan>, Error> {
        Ok(crate::solve(self, options))
    }

    fn value(plan: &Plan) -> u64 {
        plan.energy
    }

    fn replay(&self, plan: &Plan) -> Result<u64, Error> {
        let (end, energy) = crate::replay(self, &plan.moves)?;
        end.is_sorted().then_some(energy).ok_or(Error::Incomplete)
    }

    fn answer(&self, number: u8) -> Result<Status<u64>, Error> {
        match if number == 1 { crate::part1(self) } else { crate::part2(self) } {
            Err(Error::Unsolvable) => Ok(Status::Unsolvable),
            energy => energy.map(Status::Optimal),
        }
    }
}
