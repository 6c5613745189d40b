//! Checking an amphipod plan.

use amphipod::{Burrow, Move, Plan, WrittenMove};
use puzzle_kit::Options;

use crate::check::finding::{Continuation, Finding, Halt, Illegal, Mistake, first_lost, proven};
use crate::check::{Checkable, OnFinding};
use crate::failure::Failure;
use crate::question::Question;

impl Checkable for Burrow {
    type Steps = Vec<WrittenMove>;

    fn check_steps(
        question: &Question<Self>,
        steps: &Self::Steps,
        _: Option<u32>,
        options: &Options,
        report: &mut OnFinding,
    ) -> Result<(), Failure> {
        report(check(question, steps, options)?)
    }
}

fn check(
    question: &Question<Burrow>,
    written: &[WrittenMove],
    options: &Options,
) -> Result<Finding, Failure> {
    let (start, mut finding) = (&question.puzzle, Finding::new(question));
    finding.dead_end = "no way home was left";
    let mut moves: Vec<Move> = Vec::new();
    let (mut burrow, mut energy) = (*start, 0);
    for (step, said) in (1..).zip(written) {
        match said.play(&burrow) {
            Ok((played, next)) => {
                (burrow, energy) = (next, energy + played.energy);
                moves.push(played);
            }
            Err(rule) => {
                finding.illegal =
                    Some(Illegal { step, text: said.to_string(), rule: rule.to_string() });
                return Ok(finding);
            }
        }
    }
    (finding.complete, finding.value) = (burrow.is_sorted(), Some(energy));
    finding.analysed(|finding| analyse(finding, start, &moves, options))
}

fn analyse(
    finding: &mut Finding,
    start: &Burrow,
    moves: &[Move],
    options: &Options,
) -> Result<(), Halt> {
    // The best way to go on after `played` moves. Its energy includes theirs.
    let best_after = |played: usize| -> Result<Option<Plan>, Halt> {
        let (burrow, spent) = amphipod::replay(start, &moves[..played])
            .map_err(|it| Halt::Failed(Failure::new(it)))?;
        let rest = proven(amphipod::solve(&burrow, options).status)?;
        Ok(rest.map(|rest| Plan { energy: spent + rest.energy, ..rest }))
    };
    let reachable = |played: usize| Ok(best_after(played)?.map(|plan| plan.energy));

    finding.optimum = reachable(0)?;
    let in_the_end = best_after(moves.len())?;
    let is_lost = in_the_end.as_ref().map(|plan| plan.energy) != finding.optimum;
    finding.continuation = in_the_end.filter(|_| !finding.complete).map(|rest| Continuation {
        steps: rest.moves.iter().map(Move::to_string).collect(),
        total: rest.energy,
    });
    if is_lost {
        let step = first_lost(moves.len(), |played| Ok(reachable(played)? != finding.optimum))?;
        let better = best_after(step - 1)?.and_then(|plan| plan.moves.first().map(Move::to_string));
        finding.mistake = Some(Mistake {
            step,
            text: format!("step {step} ({})", moves[step - 1]),
            reachable: reachable(step)?,
            better: better.unwrap_or("stop, since everyone is home".into()),
        });
    }
    Ok(())
}
