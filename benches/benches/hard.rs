//! `solve` and `par_solve` beside `rpid`, on scheduling, packing and routing problems.

use std::time::Duration;

use benches::hard::{Engine, Instance, provable, too_hard};
use benches::{best_times, geometric_mean};

const DEADLINE: Duration = Duration::from_secs(1);

/// Our speed against the better of `rpid`'s two searches; on two threads against one; and on two
/// against `rpid` on two.
fn time_to_proof(instance: &Instance) -> [f64; 3] {
    let engines =
        [Engine::Solve, Engine::AStar, Engine::Cabs, Engine::ParSolve, Engine::ParallelCabs];
    let searches = engines.map(|engine| move || instance.prove(engine));
    let times = best_times(&instance.name, searches.each_ref().map(|it| it as _));
    let [solve, astar, cabs, par_solve, parallel_cabs] = times;
    let ratios = [
        astar.min(cabs).div_duration_f64(solve),
        solve.div_duration_f64(par_solve),
        parallel_cabs.div_duration_f64(par_solve),
    ];
    let times: String = times.map(|time| format!("{time:>11.1?}")).concat();
    println!("{:28}{times}{}", instance.name, columns(ratios));
    ratios
}

fn columns(ratios: [f64; 3]) -> String {
    ratios.map(|ratio| format!("{ratio:>9.2}x")).concat()
}

fn main() {
    let Some(filter) = benches::filter() else { return };
    let chosen = |instance: &Instance| instance.name.contains(&filter);

    println!(
        "{:28}      solve    rpid A*       CABS  par_solve   par CABS   vs rpid   threads   vs par",
        "time to the proof"
    );
    let all: Vec<[f64; 3]> = provable().iter().filter(|it| chosen(it)).map(time_to_proof).collect();
    let means = [0, 1, 2].map(|at| geometric_mean(all.iter().map(|row| row[at])));
    println!("{:83}{}\n", "geometric mean", columns(means));

    println!("{:28}      solve       CABS", "cost after one second");
    for instance in too_hard().into_iter().filter(chosen) {
        let [ours, theirs] =
            [Engine::Solve, Engine::Cabs].map(|engine| instance.best_within(engine, DEADLINE));
        let [our_text, their_text] =
            [ours, theirs].map(|cost| cost.map_or("none".into(), |it| it.to_string()));
        let verdict = match ours.unwrap_or(i32::MAX).cmp(&theirs.unwrap_or(i32::MAX)) {
            std::cmp::Ordering::Less => "better",
            std::cmp::Ordering::Equal => "level",
            std::cmp::Ordering::Greater => "worse",
        };
        println!("{:28}{our_text:>11}{their_text:>11}  {verdict}", instance.name);
    }
}
