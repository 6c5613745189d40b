//! A blueprint's run, minute by minute.

use geodes::textbook::{Lost, Textbook};
use geodes::{Blueprint, Blueprints, Factory, Mineral, Scenario};
use search_core::Cost;

use crate::answer::Answer;
use crate::failure::Result;
use crate::view::table::align;
use crate::view::{BOLD, DIM, Explanation, plural};

/// The factory at the start and after each minute, with the robot that the minute paid for.
pub fn frames(
    answer: &Answer<Blueprints>,
    index: usize,
) -> Result<Vec<(Factory, Option<Mineral>)>> {
    let (Blueprints { all, scenario, .. }, builds) =
        (&answer.question.puzzle, answer.plans.builds(index)?);
    let factories = geodes::timeline(&all[index], scenario, &builds)?;
    let mut frames: Vec<(Factory, Option<Mineral>)> =
        factories.into_iter().map(|it| (it, None)).collect();
    builds.iter().for_each(|build| frames[build.minute as usize].1 = Some(build.robot));
    Ok(frames)
}

/// A table. If `with_loss`, it also has the textbook search's cost of each minute.
pub fn explain(answer: &Answer<Blueprints>, with_loss: bool) -> Result<Explanation> {
    const SHORT: [&str; 4] = ["ore", "clay", "obs", "geode"];
    let Blueprints { all, scenario, .. } = &answer.question.puzzle;
    let (blueprint, frames) = (&all[0], frames(answer, 0)?);
    let model = with_loss.then(|| Textbook::new(blueprint, scenario));
    let numbers = |amounts: [u32; 4]| amounts.map(|amount| amount.to_string());
    let row = |minute: String, build: &str, groups: &[[String; 4]]| -> Vec<String> {
        let groups = groups
            .iter()
            .take(2 + usize::from(with_loss))
            .flat_map(|it| ["|".into()].into_iter().chain(it.clone()));
        [minute, build.into()].into_iter().chain(groups).collect()
    };

    let (forwards, backwards) =
        (SHORT.map(String::from), [3, 2, 1, 0].map(|at| SHORT[at].to_owned()));
    let mut rows = vec![row("minute".into(), "build", &[forwards.clone(), forwards, backwards])];
    let (mut total, mut previous): (Lost, Option<Factory>) = (Lost::ZERO, None);
    for &(factory, robot) in &frames {
        let lost = model.zip(previous.replace(factory)).map(|(model, before)| model.lost(&before));
        total = lost.and_then(|lost| total.checked_add(lost)).unwrap_or(total);
        let groups = [
            numbers(factory.robots),
            numbers(factory.stock),
            lost.map(|lost| numbers([3, 2, 1, 0].map(|at| lost[Mineral::ALL[at]])))
                .unwrap_or_default(),
        ];
        rows.push(row(factory.minute.to_string(), robot.map_or("", Mineral::name), &groups));
    }
    let mut lines = align(&rows, &[1]);
    let columns = lines.remove(0);
    let names = columns.split('|').zip(["", "robots", "stock", "lost opportunity"]);
    let names: Vec<String> =
        names.map(|(above, name)| format!(" {name:0$}", above.len() - 1)).collect();
    let emphasise = |(line, (_, robot)): (String, &(Factory, Option<Mineral>))| {
        let style = if robot.is_some() { anstyle::Style::new() } else { DIM };
        format!("{style}{line}{style:#}")
    };
    let builds: String = answer.plans.builds(0)?.iter().map(|build| format!("{build}\n")).collect();
    Ok(Explanation {
        plan: format!("blueprint {}\n{builds}", blueprint.id()),
        heading: format!(
            "{}\n\n{BOLD}{}\n{columns}{BOLD:#}",
            prices(blueprint),
            names.join("|").trim_end()
        ),
        steps: lines.into_iter().zip(&frames).map(emphasise).collect(),
        replaces: false,
        ending: model.map_or("\n".into(), |model| totals_mined(&model, scenario, total)),
    })
}

/// What each robot costs, in one line.
pub fn prices(blueprint: &Blueprint) -> String {
    let [ore, clay, obsidian, geode] = Mineral::ALL.map(|robot| blueprint.cost(robot));
    format!(
        "Robots cost: ore {} ore; clay {} ore; obsidian {} ore + {} clay; geode {} ore + {} obsidian",
        ore[0], clay[0], obsidian[0], obsidian[1], geode[0], geode[2]
    )
}

/// How the totals mined follow from what was `lost`.
fn totals_mined(model: &Textbook, scenario: &Scenario, lost: Lost) -> String {
    let (ceiling, minutes, mined) = (model.ceiling(), scenario.minutes(), model.mined(lost));
    let rows = Mineral::ALL.into_iter().rev().map(|mineral| {
        vec![
            format!("  {mineral}"),
            format!("{} -", ceiling * minutes),
            format!("{} =", lost[mineral]),
            mined[mineral].to_string(),
        ]
    });
    format!(
        "\nEach minute loses what {ceiling} robots of each kind would have mined, less what it did mine.\n\
         So the total mined is {ceiling} x {minutes} {}, less the total lost:\n{}\n\n",
        plural("minute", minutes),
        align(&rows.collect::<Vec<_>>(), &[0]).join("\n")
    )
}
