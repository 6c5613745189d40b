//! Checking a build order.

use std::collections::HashMap;

use geodes::{Blueprint, Blueprints, Build, Factory, Plan, Scenario};
use puzzle_kit::Options;

use super::plan::BuildOrder;
use crate::check::finding::{Continuation, Finding, Halt, Illegal, Mistake, first_lost, proven};
use crate::check::{Checkable, OnFinding, may_match};
use crate::failure::Failure;
use crate::question::Question;

impl Checkable for Blueprints {
    type Steps = Vec<BuildOrder>;

    fn check_steps(
        question: &Question<Self>,
        orders: &Self::Steps,
        only: Option<u32>,
        options: &Options,
        report: &mut OnFinding,
    ) -> Result<(), Failure> {
        let Question { part, puzzle } = question;
        let by_id: HashMap<u32, &Blueprint> = puzzle.all.iter().map(|it| (it.id(), it)).collect();
        let build_nothing = [BuildOrder::default()];
        let orders = if orders.is_empty() { &build_nothing[..] } else { orders };
        for order in orders.iter().filter(|order| may_match(order.blueprint, only)) {
            let id = order.blueprint.or(only).unwrap_or(puzzle.all[0].id());
            let Some(&&blueprint) = by_id.get(&id) else {
                return Err(Failure::new(format_args!("the input has no blueprint {id}")));
            };
            let question = Question { part: *part, puzzle: puzzle.with_only(blueprint) };
            report(check(&question, &order.builds, options)?)?;
        }
        Ok(())
    }
}

/// Checks `builds` against the one blueprint of `question`.
fn check(
    question: &Question<Blueprints>,
    builds: &[Build],
    options: &Options,
) -> Result<Finding, Failure> {
    let (blueprint, scenario) = (&question.puzzle.all[0], &question.puzzle.scenario);
    let mut finding = Finding::new(question);
    match geodes::timeline(blueprint, scenario, builds) {
        Err(illegal) => {
            let Build { minute, robot } = builds[illegal.index];
            let text = format!("{robot} robot in minute {minute}");
            finding.illegal =
                Some(Illegal { step: illegal.index + 1, text, rule: illegal.rule.to_string() });
            Ok(finding)
        }
        Ok(factories) => {
            (finding.complete, finding.value) = (true, factories.last().map(Factory::geodes));
            finding.analysed(|finding| {
                analyse(finding, blueprint, scenario, builds, &factories, options)
            })
        }
    }
}

/// Waiting can be the mistake too, so the steps here are the minutes.
fn analyse(
    finding: &mut Finding,
    blueprint: &Blueprint,
    scenario: &Scenario,
    builds: &[Build],
    factories: &[Factory],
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
    finding.mistake = Some(Mistake {
        step,
        text: format!(
            "minute {minute} ({})",
            did.map_or("waiting".into(), |it| format!("the {} robot", it.robot))
        ),
        reachable: Some(best_after(step)?.geodes),
        better: match best_after(step - 1)?.builds.first() {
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
