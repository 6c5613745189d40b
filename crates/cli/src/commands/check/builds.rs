//! Checking a build order.

use geodes::{Blueprint, Build, Factory, Plan, Scenario};
use puzzle_kit::Options;

use super::finding::{Continuation, Finding, Halt, Illegal, Mistake, first_lost, proven};
use crate::failure::Failure;
use crate::question::Question;

pub fn check(
    question: &Question,
    blueprint: &Blueprint,
    scenario: &Scenario,
    builds: &[Build],
    options: &Options,
) -> Result<Finding, Failure> {
    let mut finding = Finding::new(question, Some(blueprint.id()));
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
    // The best way on after so many minutes, with minutes counted from the very start.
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
