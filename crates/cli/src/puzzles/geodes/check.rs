//! Checking a build order.

use geodes::{Blueprints, Build, Factory, IllegalBuild, Mineral, Plan};
use puzzle_kit::Options;

use super::written::{BuildOrder, ById};
use crate::check::finding::{Continuation, Finding, Halt, Mistake, Place, first_lost, proven};
use crate::check::{OnFinding, may_match};
use crate::failure::{Failure, Result};
use crate::question::Question;

/// Checks each of `orders`, or `only` those for that blueprint.
pub fn judge(
    Question { part, puzzle }: &Question<Blueprints>,
    orders: &[BuildOrder],
    only: Option<u32>,
    options: &Options,
    report: &mut OnFinding,
) -> Result<()> {
    let by_id = ById::new(&puzzle.all);
    let build_nothing = [BuildOrder::default()];
    let orders = if orders.is_empty() { &build_nothing[..] } else { orders };
    for order in orders.iter().filter(|order| may_match(order.blueprint, only)) {
        let blueprint = match order.recorded.as_deref() {
            Some(&(blueprint, _)) => blueprint,
            None => by_id.get(order.blueprint.or(only)).map_err(Failure::new)?,
        };
        let question = Question { part: *part, puzzle: puzzle.with_only(blueprint) };
        report(check_order(&question, order, options)?)?;
    }
    Ok(())
}

/// Checks `order` against the one blueprint of `question`.
fn check_order(
    question: &Question<Blueprints>,
    order: &BuildOrder,
    options: &Options,
) -> Result<Finding> {
    let (puzzle, mut finding) = (&question.puzzle, Finding::new(question));
    if let Some((_, reading)) = order.recorded.as_deref() {
        finding.remarks.clone_from(&reading.remarks);
        if let Some(mistake) = &reading.mistake {
            let robot = mistake.robot.map_or(String::new(), |robot| format!("{robot} robot in "));
            let (minute, rule) = (mistake.minute, mistake.cause.clone());
            let text = format!("{robot}minute {minute}");
            let place = Place { minute: Some(minute), line: Some(mistake.line), picture: None };
            return Ok(finding.illegal(order.builds.len() + 1, text, rule, place));
        }
    }
    match geodes::timeline(&puzzle.all[0], &puzzle.scenario, &order.builds) {
        Err(IllegalBuild { index, rule }) => {
            let Build { minute, robot } = order.builds[index];
            let text = format!("{robot} robot in minute {minute}");
            Ok(finding.illegal(index + 1, text, rule.to_string(), Place::default()))
        }
        Ok(factories) => {
            (finding.complete, finding.value) = (true, factories.last().map(Factory::geodes));
            finding.analysed(|finding| analyse(finding, puzzle, order, &factories, options))
        }
    }
}

/// Compares a legal `order` with the optimum. Waiting can be the mistake too, so the steps here are
/// the minutes.
fn analyse(
    finding: &mut Finding,
    Blueprints { all, scenario, .. }: &Blueprints,
    order: &BuildOrder,
    factories: &[Factory],
    options: &Options,
) -> Result<(), Halt> {
    let (blueprint, builds) = (&all[0], &order.builds);
    let reading = order.recorded.as_deref().map(|(_, reading)| reading);
    // The best way to go on after `minutes`. Its builds count minutes from the very start.
    let best_after = |minutes: usize| -> Result<Plan, Halt> {
        let rest = scenario.rest(&factories[minutes]);
        let plan = proven(geodes::solve(blueprint, &rest, options).status)?;
        let mut plan = plan.unwrap_or(Plan { builds: Vec::new(), geodes: rest.given_geodes() });
        plan.builds.iter_mut().for_each(|build| build.minute += minutes as u32);
        Ok(plan)
    };
    let optimum = best_after(0)?.geodes;
    finding.optimum = Some(optimum);
    if finding.value == finding.optimum {
        return Ok(());
    }

    let step =
        first_lost(factories.len() - 1, |minutes| Ok(best_after(minutes)?.geodes < optimum))?;
    let minute = step as u32;
    let did = builds.iter().find(|build| build.minute == minute);
    let did = did.map_or("waiting".into(), |it| format!("the {} robot", it.robot));
    let line = reading.and_then(|reading| reading.line(minute));
    let better = best_after(step - 1)?.builds.first().copied();
    // A log or a table shows the factory in each minute, so the better one is shown too.
    let better_position = reading.and_then(|_| {
        let earlier = builds.iter().copied().filter(|build| build.minute < minute);
        let instead: Vec<Build> = earlier.chain(better).collect();
        let factories = geodes::timeline(blueprint, scenario, &instead).ok()?;
        Some(describe(&factories[better.map_or(step, |build| build.minute as usize)]))
    });
    finding.mistake = Some(Mistake {
        step,
        text: match line {
            Some(line) => format!("minute {minute} (line {line}, {did})"),
            None => format!("minute {minute} ({did})"),
        },
        reachable: Some(best_after(step)?.geodes),
        better_position,
        place: Place { minute: reading.map(|_| minute), line, picture: None },
        better: match better {
            Some(next) if next.minute == minute => {
                format!("build the next {} robot in minute {minute}", next.robot)
            }
            Some(next) => {
                format!("wait, and build the next {} robot in minute {}", next.robot, next.minute)
            }
            None => "build nothing more".into(),
        },
    });
    let rest = best_after(builds.last().map_or(0, |last| last.minute as usize))?;
    finding.continuation = (Some(rest.geodes) > finding.value).then(|| Continuation {
        steps: rest.builds.iter().map(Build::to_string).collect(),
        total: rest.geodes,
    });
    Ok(())
}

/// The robots and the stock of `factory`, in three lines.
fn describe(factory: &Factory) -> String {
    let list =
        |amounts: [u32; 4]| Mineral::ALL.map(|it| format!("{} {it}", amounts[it])).join(", ");
    let Factory { minute, robots, stock, .. } = *factory;
    format!("after minute {minute}\nrobots: {}\nstock:  {}\n", list(robots), list(stock))
}
