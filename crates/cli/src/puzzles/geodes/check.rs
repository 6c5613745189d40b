//! Checking a build order.

use geodes::records::Reading;
use geodes::{Blueprint, Blueprints, Build, Factory, Mineral, Plan, Scenario};
use puzzle_kit::Options;

use super::plan::BuildOrder;
use super::recorded::{self, ById};
use crate::check::finding::{Continuation, Finding, Halt, Illegal, Mistake, Place};
use crate::check::finding::{first_lost, proven};
use crate::check::{Checkable, OnFinding, Plans, Request, may_match};
use crate::failure::Failure;
use crate::question::Question;

impl Checkable for Blueprints {
    type Steps = Vec<BuildOrder>;

    const FORMS: &str = "a log by minute, a table of robot counts, builds such as `3 clay`";

    fn read_own_forms(&self, source: &str, request: &Request) -> Plans<Self> {
        recorded::claims(self, source, request)
    }

    fn why_no_plan(source: &str) -> Option<(&str, String)> {
        recorded::why_no_plan(source)
    }

    fn check_steps(
        question: &Question<Self>,
        orders: &Self::Steps,
        only: Option<u32>,
        options: &Options,
        report: &mut OnFinding,
    ) -> Result<(), Failure> {
        let Question { part, puzzle } = question;
        let about =
            |blueprint: Blueprint| Question { part: *part, puzzle: puzzle.with_only(blueprint) };
        let by_id = ById::new(&puzzle.all);
        let build_nothing = [BuildOrder::default()];
        let orders = if orders.is_empty() { &build_nothing[..] } else { orders };
        for order in orders.iter().filter(|order| may_match(order.blueprint, only)) {
            report(match order.recorded.as_deref() {
                Some((blueprint, reading)) => check_reading(&about(*blueprint), reading, options)?,
                None => {
                    let blueprint = by_id.get(order.blueprint.or(only)).map_err(Failure::new)?;
                    check_builds(&about(blueprint), &order.builds, None, options)?
                }
            })?;
        }
        Ok(())
    }
}

/// Checks a log or a table against the one blueprint of `question`.
fn check_reading(
    question: &Question<Blueprints>,
    reading: &Reading,
    options: &Options,
) -> Result<Finding, Failure> {
    let mut finding = match &reading.mistake {
        None => check_builds(question, &reading.builds, Some(reading), options)?,
        Some(mistake) => {
            let robot = mistake.robot.map_or(String::new(), |robot| format!("{robot} robot in "));
            let mut finding = Finding::new(question);
            finding.illegal = Some(Illegal {
                step: reading.builds.len() + 1,
                text: format!("{robot}minute {}", mistake.minute),
                rule: mistake.cause.clone(),
                place: Place {
                    minute: Some(mistake.minute),
                    line: Some(mistake.line),
                    picture: None,
                },
            });
            finding
        }
    };
    finding.remarks.clone_from(&reading.remarks);
    Ok(finding)
}

/// Checks `builds`, which may come from a `reading`, against the one blueprint of `question`.
fn check_builds(
    question: &Question<Blueprints>,
    builds: &[Build],
    reading: Option<&Reading>,
    options: &Options,
) -> Result<Finding, Failure> {
    let (blueprint, scenario) = (&question.puzzle.all[0], &question.puzzle.scenario);
    let mut finding = Finding::new(question);
    match geodes::timeline(blueprint, scenario, builds) {
        Err(illegal) => {
            let Build { minute, robot } = builds[illegal.index];
            finding.illegal = Some(Illegal {
                step: illegal.index + 1,
                text: format!("{robot} robot in minute {minute}"),
                rule: illegal.rule.to_string(),
                place: Place::default(),
            });
            Ok(finding)
        }
        Ok(factories) => {
            (finding.complete, finding.value) = (true, factories.last().map(Factory::geodes));
            finding.analysed(|finding| {
                analyse(finding, blueprint, scenario, builds, &factories, reading, options)
            })
        }
    }
}

/// Compares legal `builds` with the optimum. Waiting can be the mistake too, so the steps here are
/// the minutes.
fn analyse(
    finding: &mut Finding,
    blueprint: &Blueprint,
    scenario: &Scenario,
    builds: &[Build],
    factories: &[Factory],
    reading: Option<&Reading>,
    options: &Options,
) -> Result<(), Halt> {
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
