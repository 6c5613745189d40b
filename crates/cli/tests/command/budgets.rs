//! Many searches under one budget of memory and time.

use serde_json::Value;

use crate::{feed, run, statewalk};

fn blueprints(count: usize) -> String {
    run(&format!("generate geodes --seed 1 --count {count}"), "").out
}

/// The first result of a `solve --json`, without the figures about its work.
fn result(options: &str, input: &str) -> Value {
    let mut result = run(&format!("solve --json {options}"), input).json()["results"][0].take();
    result["stats"].take();
    result
}

#[test]
fn plans_that_outgrow_the_budget_still_come_out_whole() {
    let many = blueprints(4000);
    let tight = result("--part 1 --max-memory 256KiB", &many);
    assert_eq!(tight["status"], "optimal");
    assert!(tight == result("--part 1", &many));

    let missing = tempfile::tempdir().unwrap().path().join("missing");
    let ran = feed(statewalk("solve --json --max-memory 256KiB").env("TMPDIR", missing), &many);
    assert!(cfg!(windows) || ran.code == 2 && ran.err.contains("temporary file"), "{}", ran.err);
}

#[test]
fn long_plans_survive_their_packing() {
    let ran = run("solve --json --minutes 1000 blueprints-clean.txt", "");
    let checked = run("check blueprints-clean.txt -", &ran.out);
    assert_eq!(checked.out.matches("which is optimal").count(), 4, "{}", checked.out);
}

/// By the time that the first byte is printed, every plan has been made.
#[cfg(target_os = "linux")]
#[test]
fn the_plans_of_stopped_searches_do_not_pile_up() {
    use std::io::{Read, Write};

    let peak_kib = |count: usize| -> usize {
        let command = "solve --json --minutes 1000 --max-memory 1KiB --threads 2";
        let mut child = statewalk(command).spawn().unwrap();
        child.stdin.take().unwrap().write_all(blueprints(count).as_bytes()).unwrap();
        child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        drop(child.stdout.take());
        assert_eq!(child.wait().unwrap().code(), Some(3));
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
        peak.trim_end_matches("kB").trim().parse().unwrap()
    };
    // As lists of builds, the further plans would take 11 MiB.
    let (few, many) = (peak_kib(100), peak_kib(1600));
    assert!(many < few + 3000, "{few} KiB, then {many} KiB");
}

#[test]
fn threads_change_nothing_near_the_budget() {
    let many = blueprints(200);
    for memory in ["8KiB", "24KiB", "64KiB", "600KiB"] {
        let options = format!("--minutes 100 --max-memory {memory} --threads");
        let [one, two] = [1, 2].map(|threads| result(&format!("{options} {threads}"), &many));
        assert!(one == two, "{memory}: {} and {}", one["best"], two["best"]);
    }
}

/// Each search outgrows a thread's share at once, and together they take far longer than allowed.
#[test]
fn a_timeout_is_not_reported_as_a_lack_of_memory() {
    let many = blueprints(20_000);
    for threads in [1, 2] {
        let options = "--part 1 --algorithm dijkstra --max-memory 1MiB --timeout 0.3";
        let ran = run(&format!("solve {options} --threads {threads}"), &many);
        assert!(ran.out.contains("stopped (out of time)"), "{}", ran.out);
    }
}

/// No test has the time to prove the first blueprint. The others each need a search, but a tiny one.
#[test]
fn a_hard_blueprint_does_not_starve_those_after_it() {
    let hard = geodes::Blueprint::new(99, [4, 18, 97, 100, 75, 42]).unwrap();
    let (easy, options) = (blueprints(40), "--minutes 100 --timeout 2 --threads");
    let alone = result("--minutes 100", &easy);
    for threads in [1, 2] {
        let all = result(&format!("{options} {threads}"), &format!("{hard}\n{easy}"));
        assert_eq!(all["reason"], "out of time");
        let after = &all["blueprints"].as_array().unwrap()[1..];
        assert_eq!(after, alone["blueprints"].as_array().unwrap());
    }
}
