//! `solve`, `compare`, `report`, `generate` and `completions`.

use serde_json::json;

use crate::{BLUEPRINTS, BURROW, run};

#[test]
fn the_examples() {
    assert_eq!(run("solve", BURROW).out, "Part 1: 12521\nPart 2: 44169\n");
    assert_eq!(run("solve - --part 2 --algorithm astar", BLUEPRINTS).out, "Part 2: 3472\n");
    assert_eq!(run("solve --minutes 32", BLUEPRINTS).out, "32 minutes: 180\n");
}

#[test]
fn one_bad_file_does_not_stop_the_rest() {
    let ran = run("solve burrow-unsolvable.txt empty.txt blueprints-clean.txt", "");
    assert_eq!(ran.code, 2);
    insta::assert_snapshot!(ran.out);

    let ran = run("solve --json empty.txt burrow-sorted.txt", "");
    let lines: Vec<serde_json::Value> =
        ran.out.lines().map(|it| serde_json::from_str(it).unwrap()).collect();
    assert!(
        lines[0]["error"].as_str().unwrap().starts_with("line 1, column 1")
            && ran.err.contains("empty")
    );
    assert_eq!(lines[1]["results"][1]["answer"], 28188);
}

#[test]
fn json_records_the_question_and_the_plan() {
    let line = run("solve --json --part 1 --weights 1,10,100,1000", BURROW).json();
    assert_eq!(
        (&line["format"], &line["puzzle"], line.get("weights")),
        (&json!(1), &json!("amphipod"), None)
    );
    assert_eq!(
        line["results"][0]["moves"][0],
        json!({"amphipod": "B", "from": [2, 7], "to": [1, 4], "energy": 40})
    );

    let line = run("solve --json --minutes 2 --stock 9,0,7,0", BLUEPRINTS).json();
    assert_eq!((&line["stock"], line.get("robots")), (&json!([9, 0, 7, 0]), None));
    let result = &line["results"][0];
    assert_eq!(
        [&result["part"], &result["minutes"], &result["answer"]],
        [&json!(null), &json!(2), &json!(1)]
    );
    assert_eq!(
        result["blueprints"][0],
        json!({"id": 1, "geodes": 1, "builds": [{"minute": 1, "robot": "geode"}]})
    );
}

#[test]
fn a_stopped_search_is_no_answer() {
    for budget in ["--timeout 0", "--max-memory 1KiB"] {
        let ran = run(&format!("solve --json --part 2 {budget}"), BLUEPRINTS);
        let result = &ran.json()["results"][0];
        assert_eq!(
            (ran.code, &result["status"], &result["answer"]),
            (3, &json!("stopped"), &json!(null))
        );
        assert!(
            result["best"].as_u64().unwrap() <= 3472 && result["bound"].as_u64().unwrap() >= 3472
        );
        assert_eq!(run(&format!("solve --quiet {budget}"), BURROW).out, "stopped\nstopped\n");
    }
}

#[test]
fn threads_change_nothing() {
    let many = run("generate geodes --seed 1 --count 6000", "").out;
    let plans = |threads| run(&format!("solve --json --threads {threads}"), &many).json();
    assert_eq!(plans(1), plans(5));
    // Each thread's share is too small for these searches, but the whole is enough.
    let tight =
        run("solve -q --part 1 --algorithm astar --max-memory 3MiB --threads 8", BLUEPRINTS);
    assert_eq!(tight.out, "33\n");
}

#[test]
fn compare_shows_every_algorithm() {
    let table = run("compare - --part 1 --timeout 600", BURROW).out;
    let fixed =
        table.lines().map(|line| line.split_whitespace().take(4).collect::<Vec<_>>().join(" "));
    insta::assert_snapshot!(fixed.collect::<Vec<_>>().join("\n"));

    let ran = run("compare - --part 1 --json --max-memory 200KiB --timeout 600", BLUEPRINTS);
    let statuses: Vec<_> =
        ran.json()["results"].as_array().unwrap().iter().map(|it| it["status"].clone()).collect();
    assert_eq!((ran.code, json!(statuses)), (3, json!(["optimal", "stopped", "stopped"])));
}

#[test]
fn a_report_of_many_blueprints_stays_small() {
    let many = run("generate geodes --seed 1 --count 3000", "").out;
    let ran = run("report - -o - --part 1 --blueprint 2999", &many);
    assert!(ran.code == 0 && ran.out.len() < 100_000 && ran.out.contains(r#"{"id":2999,"#));
}

#[test]
fn generated_inputs_are_seeded_and_solvable() {
    for puzzle in ["amphipod", "geodes", "amphipod --rooms 3 --depth 5 --ends 1,3"] {
        let [one, again, other] =
            [1, 1, 2].map(|seed| run(&format!("generate {puzzle} --seed {seed}"), "").out);
        assert!(one == again && one != other);
        assert_eq!(run("solve", &one).code, 0);
    }
}

#[test]
fn help_and_completions() {
    insta::assert_snapshot!(run("--help", "").out.replace(".exe", ""));
    assert!(run("completions bash", "").out.contains("--max-memory"));
}
