//! Checking an amphipod plan.

use amphipod::pictures::{Attempt, Interruption, Picture};
use amphipod::{Burrow, Move, Plan, WrittenMove};
use puzzle_kit::Options;

use super::written::Written;
use crate::check::OnFinding;
use crate::check::finding::{Continuation, Finding, Halt, Mistake, Place, first_lost, proven};
use crate::failure::Result;
use crate::question::Question;

pub fn judge(
    question: &Question<Burrow>,
    written: &Written,
    options: &Options,
    report: &mut OnFinding,
) -> Result<()> {
    let mut finding = Finding::new(question);
    finding.dead_end = "no way home was left";
    finding.remarks.extend(written.remark.map(String::from));
    report(match &written.drawn {
        Some(attempt) => check_pictures(finding, attempt, options)?,
        None => check_moves(finding, &question.puzzle, &written.moves, options)?,
    })
}

fn check_moves(
    finding: Finding,
    start: &Burrow,
    written: &[WrittenMove],
    options: &Options,
) -> Result<Finding> {
    let (mut burrow, mut moves) = (*start, Vec::new());
    for (step, said) in (1..).zip(written) {
        match said.play(&burrow) {
            Ok((played, next)) => {
                burrow = next;
                moves.push(played);
            }
            Err(rule) => {
                return Ok(finding.illegal(
                    step,
                    said.to_string(),
                    rule.to_string(),
                    Place::default(),
                ));
            }
        }
    }
    finding.analysed(|finding| analyse(finding, start, &moves, &[], options))
}

fn check_pictures(mut finding: Finding, attempt: &Attempt, options: &Options) -> Result<Finding> {
    let trace = attempt.follow(options);
    let reached: Vec<(usize, &Picture)> =
        trace.arrivals.into_iter().zip(&attempt.pictures).collect();
    let unreached = attempt.pictures.get(reached.len());
    match unreached.zip(trace.interruption) {
        None => {
            finding.remarks.extend(remark_on_gaps(&reached));
            finding.analysed(|it| analyse(it, &attempt.start, &trace.moves, &reached, options))
        }
        Some((picture, Interruption::Illegal(rule))) => {
            Ok(finding.illegal(trace.moves.len() + 1, picture.to_string(), rule, place(picture)))
        }
        Some((picture, Interruption::Stopped(limit))) => {
            let from = reached.last().map_or("the start".into(), |(_, it)| it.to_string());
            finding.remarks.push(format!("The search for moves from {from} to {picture} gave up."));
            finding.analysed(|_| Err(Halt::Stopped(limit)))
        }
        Some((_, Interruption::Failed(fault))) => Err(fault.into()),
    }
}

fn place(picture: &Picture) -> Place {
    Place { picture: Some(picture.number), line: Some(picture.line), minute: None }
}

/// Says so if the pictures leave moves out, as the plan then gets credit for the best of them.
fn remark_on_gaps(reached: &[(usize, &Picture)]) -> Option<String> {
    let before = std::iter::once(0).chain(reached.iter().map(|&(moves, _)| moves));
    let (_, (_, first)) = before.zip(reached).find(|(before, (moves, _))| moves - before > 1)?;
    Some(format!(
        "Where pictures are several moves apart, the cheapest are taken; first before {first}."
    ))
}

/// Compares legal `moves` with the optimum. For a drawn plan, `pictures` has each picture with the
/// number of moves up to it.
fn analyse(
    finding: &mut Finding,
    start: &Burrow,
    moves: &[Move],
    pictures: &[(usize, &Picture)],
    options: &Options,
) -> Result<(), Halt> {
    let replay =
        |moves: &[Move]| amphipod::replay(start, moves).map_err(|it| Halt::Failed(it.into()));
    let (end, energy) = replay(moves)?;
    (finding.complete, finding.value) = (end.is_sorted(), Some(energy));

    // The best way to go on after `played` moves. Its energy includes theirs.
    let best_after = |played: usize| -> Result<Option<Plan>, Halt> {
        let (burrow, spent) = replay(&moves[..played])?;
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
    if !is_lost {
        return Ok(());
    }

    let step = first_lost(moves.len(), |played| Ok(reachable(played)? != finding.optimum))?;
    let better = best_after(step - 1)?.and_then(|plan| plan.moves.first().copied());
    let mut mistake = Mistake {
        step,
        text: format!("step {step} ({})", moves[step - 1]),
        reachable: reachable(step)?,
        better: better.map_or("stop, since everyone is home".into(), |it| it.to_string()),
        better_position: None,
        place: Place::default(),
    };
    let (before, after) = pictures.split_at(pictures.partition_point(|&(moves, _)| moves < step));
    if let Some(&(_, picture)) = after.first() {
        // The better moves start from the last picture before the mistake.
        let instead: Vec<Move> = moves[..step - 1].iter().copied().chain(better).collect();
        let shown = &instead[before.last().map_or(0, |&(moves, _)| moves)..];
        if better.is_some() {
            mistake.better = shown.iter().map(Move::to_string).collect::<Vec<_>>().join(", then ");
        }
        mistake.text =
            format!("picture {} (line {}, {})", picture.number, picture.line, moves[step - 1]);
        mistake.better_position = Some(replay(&instead)?.0.to_string());
        mistake.place = place(picture);
    }
    finding.mistake = Some(mistake);
    Ok(())
}
