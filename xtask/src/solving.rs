//! One input's answers, each worked out in two ways.

use std::time::{Duration, Instant};

use geodes::{Scenario, Scoring};
use puzzle_kit::Options;

use crate::Result;

/// One part's answer, or `None` if it is unsolvable.
type Answer = Option<u64>;

/// One part's answer as an `.expected` file spells it, and the time that `part1` or `part2` took.
pub type Timed = (String, Duration);

/// The answers of `part1` and `part2`, each confirmed by replaying a plan from `solve`.
pub fn answers(text: &str) -> Result<Vec<Timed>> {
    if amphipod::recognise(text).is_some() {
        let drawn = amphipod::parse(text)?;
        let part1 = confirmed(|| solvable(amphipod::part1(&drawn)), sort(&drawn)?)?;
        let Ok(unfolded) = drawn.unfold() else { return Ok(vec![part1]) };
        Ok(vec![part1, confirmed(|| solvable(amphipod::part2(&drawn)), sort(&unfolded)?)?])
    } else if geodes::recognise(text).is_some() {
        let all = geodes::parse(text)?;
        let part1 = mine(&all, &Scenario::PART1, Scoring::QualitySum)?;
        let part2 = mine(&all, &Scenario::PART2, Scoring::Product)?;
        Ok(vec![
            confirmed(|| Ok(Some(geodes::part1(&all)?)), part1)?,
            confirmed(|| Ok(Some(geodes::part2(&all)?)), part2)?,
        ])
    } else {
        Err(puzzle_kit::ParseError::nothing_found(text, "burrow or blueprint").into())
    }
}

/// Times `part`, which must give the answer that was `replayed`.
fn confirmed(part: impl FnOnce() -> Result<Answer>, replayed: Answer) -> Result<Timed> {
    let start = Instant::now();
    let (answer, time) = (part()?, start.elapsed());
    let [answer, replayed] =
        [answer, replayed].map(|it| it.map_or("unsolvable".into(), |it| it.to_string()));
    match answer == replayed {
        true => Ok((answer, time)),
        false => Err(format!("`part1` or `part2` gives {answer}, but `solve` {replayed}").into()),
    }
}

fn solvable(energy: std::result::Result<u64, amphipod::Error>) -> Result<Answer> {
    match energy {
        Err(amphipod::Error::Unsolvable) => Ok(None),
        energy => Ok(Some(energy?)),
    }
}

fn sort(burrow: &amphipod::Burrow) -> Result<Answer> {
    match amphipod::solve(burrow, &Options::default()).status {
        amphipod::Status::Optimal(plan) => match amphipod::replay(burrow, &plan.moves)? {
            (end, energy) if end.is_sorted() && energy == plan.energy => Ok(Some(energy)),
            _ => Err("the plan does not replay to its answer".into()),
        },
        amphipod::Status::Unsolvable => Ok(None),
        _ => Err("the search stopped".into()),
    }
}

fn mine(blueprints: &[geodes::Blueprint], scenario: &Scenario, scoring: Scoring) -> Result<Answer> {
    let options = Options::default();
    let mut solver = geodes::Solver::new(scenario, &options);
    let mut total = scoring.empty();
    for blueprint in scoring.counted(blueprints) {
        let solution = solver.solve(blueprint);
        let plan = solution.optimal().ok_or("the search stopped")?;
        if geodes::replay(blueprint, scenario, &plan.builds)?.geodes() != plan.geodes {
            return Err("a plan does not replay to its answer".into());
        }
        total = scoring.add(total, blueprint, plan.geodes)?;
    }
    Ok(Some(total))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_two_ways_must_agree() {
        assert_eq!(confirmed(|| Ok(Some(9)), Some(9)).unwrap().0, "9");
        assert!(confirmed(|| Ok(Some(9)), Some(8)).is_err());
        assert!(confirmed(|| Ok(None), Some(0)).is_err());
    }
}
