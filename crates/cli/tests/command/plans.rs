//! `explain` and `check`.

use indoc::indoc;
use serde_json::{Value, json};

use crate::{BLUEPRINTS, BURROW, Ran, feed, run, statewalk};

fn check(input: &str, plan: &str) -> Ran {
    check_with("check -", input, plan)
}

fn check_with(command: &str, input: &str, plan: &str) -> Ran {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(file.path(), plan).unwrap();
    feed(statewalk(command).arg(file.path()), input)
}

#[test]
fn explain_a_burrow() {
    insta::assert_snapshot!(run("explain burrow-mid-game.txt", "").out);
}

#[test]
fn explain_a_blueprint_with_its_lost_opportunity() {
    insta::assert_snapshot!(
        run("explain - --part 1 --blueprint 2 --algorithm astar", BLUEPRINTS).out
    );
}

#[test]
fn colour_follows_the_environment() {
    let explain = |name| {
        feed(
            statewalk("explain -").env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1").env(name, "1"),
            BURROW,
        )
    };
    assert!(explain("OTHER").out.contains('\x1b') && !explain("NO_COLOR").out.contains('\x1b'));
    assert_eq!(run("explain - --animate", BURROW).out, run("explain -", BURROW).out);
}

#[test]
fn check_reads_what_solve_and_explain_write() {
    for (input, options) in [
        (BURROW, "--weights 5,4,3,2"),
        (BLUEPRINTS, "--robots 2,0,0,1"),
        (BLUEPRINTS, "--minutes 40 --stock 0,9,0,0"),
    ] {
        for command in ["solve - --json", "explain - --plan"] {
            let ran = check(input, &run(&format!("{command} {options}"), input).out);
            assert_eq!(ran.code, 0, "{}", ran.err);
            assert!(
                ran.out.lines().count() > 0
                    && ran.out.lines().all(|it| it.ends_with("which is optimal"))
            );
        }
    }
}

#[test]
fn one_minute_is_singular_and_check_reads_either_form() {
    assert_eq!(run("solve - --minutes 1", BLUEPRINTS).out, "1 minute: 0\n");
    for options in ["", " --plan", " --algorithm astar"] {
        let shown = run(&format!("explain - --minutes 1 --stock 9,0,0,3{options}"), BLUEPRINTS).out;
        assert!(shown.contains("1 minute, blueprint 1") && !shown.contains("1 minutes"), "{shown}");
        for plan in [shown.replace("1 minute", "1 minutes"), shown] {
            let ran = check(BLUEPRINTS, &plan);
            let optimal = "1 minute, blueprint 1: legal, 3 geodes, which is optimal\n";
            assert_eq!((ran.code, &*ran.out), (0, optimal), "{plan}{}", ran.err);
        }
    }
}

#[test]
fn plan_text_may_follow_the_command_that_printed_it() {
    let steps = run("explain - --plan --part 1", BURROW).out;
    let session = format!("$ statewalk explain a.txt --plan\n{steps}");
    for plan in [format!("Notes\n```\n{session}```\n"), session] {
        let ran = check(BURROW, &plan);
        assert_eq!((ran.code, ran.out.matches("is optimal").count()), (0, 1), "{}", ran.err);
    }
}

/// `stored/format-1.jsonl` is as format 1 was first written. Never regenerate it.
#[test]
fn stored_plans_still_open() {
    for (file, plans) in
        [("burrow-clean.txt", 2), ("blueprints-clean.txt", 4), ("blueprints-wrapped.txt", 7)]
    {
        let ran = run(&format!("check {file} ../stored/format-1.jsonl"), "");
        assert_eq!(
            (ran.code, ran.out.matches("which is optimal").count()),
            (0, plans),
            "{}",
            ran.err
        );
    }
}

#[test]
fn check_finds_its_line_by_any_path_to_the_file() {
    let lines = run("solve --json burrow-sorted.txt .//burrow-clean.txt empty.txt", "").out;
    let absolute = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/forms/burrow-clean.txt");
    for file in ["./burrow-sorted.txt", "burrow-clean.txt", "../forms/burrow-clean.txt", absolute] {
        let ran = feed(statewalk("check").args([file, "-"]), &lines);
        assert_eq!((ran.code, ran.out.matches("which is optimal").count()), (0, 2), "{}", ran.err);
    }
    assert!(run("check burrow-crlf.txt -", &lines).err.contains("none of these 3 lines"));
}

#[cfg(target_os = "linux")]
#[test]
fn names_that_are_not_utf_8_are_told_apart() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    let folder = tempfile::tempdir().unwrap();
    let names = [&b"a\xfe"[..], b"a\xff", "a\u{fffd}".as_bytes()].map(OsStr::from_bytes);
    for (seed, name) in names.iter().enumerate() {
        let burrow = run(&format!("generate amphipod --seed {seed}"), "").out;
        std::fs::write(folder.path().join(name), burrow).unwrap();
    }
    let solve =
        |names: &[&OsStr]| feed(statewalk("solve --json").current_dir(&folder).args(names), "").out;
    let check = |name: &OsStr, lines: &str| {
        feed(statewalk("check").current_dir(&folder).arg(name).arg("-"), lines)
    };
    for name in names {
        assert_eq!(check(name, &solve(&names)).code, 0, "{name:?}");
        assert_eq!(check(folder.path().join(name).as_ref(), &solve(&names)).code, 0, "{name:?}");
    }
    assert_eq!(check(names[0], &solve(&names[1..])).code, 2);

    // Format 1 does not require `file_bytes`. A line without it serves unless another reads the same.
    let without_bytes = |lines: String| lines.replace("file_bytes", "unknown");
    assert_eq!(check(names[1], &without_bytes(solve(&[OsStr::new("b"), names[1]]))).code, 0);
    let ran = check(names[1], &without_bytes(solve(&names)));
    assert!(ran.code == 2 && ran.err.contains("3 of these lines could be"), "{}", ran.err);
}

#[test]
fn what_check_says() {
    let detour = indoc! {"
        b 2,7 -> 1,4   # as in the best plan
        C (2, 5) to (2, 7)
        D 3,5->1,6
        B 1,4 -> 3,5
        B 2,3 -> 2,5
        D 2,9 -> 1,8
        A 3,9 -> 1,11
        D 1,8 -> 3,9
        D 1,6 -> 2,9
        A 1,11 -> 2,3
    "};
    let cases = [
        (BURROW, detour, 0),
        (BURROW, "B 2,7 -> 1,4\nC 2,5 -> 2,7 400", 1),
        (BURROW, "D 2,9 -> 1,6\nA 3,9 -> 1,8", 1),
        (BURROW, "part 2\nB 2,7 -> 1,4\nC 2,5 -> 1,7", 1),
        (BLUEPRINTS, "3 clay\n5 clay\n7 clay\n11 obsidian\n12 clay\n15 obsidian\n18 geode", 0),
        (BLUEPRINTS, "blueprint 2\nminute 3: ore\nminute 4: clay", 1),
        (BLUEPRINTS, "3 clay\n5 cly", 2),
        (BLUEPRINTS, "B 2,7 -> 1,4", 2),
        (BURROW, r#"{"format":2,"results":[]}"#, 2),
    ];
    let mut said = String::new();
    for (input, plan, code) in cases {
        let ran = check(input, plan);
        assert_eq!(ran.code, code, "{plan}\n{}{}", ran.out, ran.err);
        let without_file = if code == 2 { ran.err.splitn(3, ": ").last().unwrap() } else { "" };
        said += &format!("{}{without_file}\n", ran.out);
    }
    insta::assert_snapshot!(said);
}

#[test]
fn check_json_has_one_line_for_each_plan() {
    let lines = |command: &str, input: &str, plan: &str| -> Vec<Value> {
        let out = check_with(command, input, plan).out;
        out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    };
    let orders = indoc! {"
        blueprint 2
        3 ore
        4 clay
        blueprint 1
        3 clay
        5 clay
        7 clay
        11 obsidian
        12 clay
        15 obsidian
        18 geode
    "};
    let illegal = json!({
        "format": 1, "file": "-", "part": 1, "blueprint": 2,
        "illegal": {
            "step": 2,
            "text": "clay robot in minute 4",
            "rule": "the robot costs 3 ore, but the stock is 1",
        },
        "complete": false, "value": null, "optimum": null,
        "mistake": null, "continuation": null, "stopped": null,
    });
    let short_of_the_optimum = json!({
        "format": 1, "file": "-", "part": 1, "blueprint": 1,
        "illegal": null, "complete": true, "value": 6, "optimum": 9,
        "mistake": {
            "step": 21,
            "text": "minute 21 (waiting)",
            "reachable": 8,
            "better": "build the next geode robot in minute 21",
        },
        "continuation": {"steps": ["21 geode"], "total": 9},
        "stopped": null,
    });
    assert_eq!(lines("check - --json", BLUEPRINTS, orders), [illegal, short_of_the_optimum]);

    let stopped = json!({
        "format": 1, "file": "-", "part": 2,
        "illegal": null, "complete": false, "value": 40, "optimum": null,
        "mistake": null, "continuation": null, "stopped": "out of time",
    });
    assert_eq!(lines("check - --json --timeout 0", BURROW, "part 2\nB 2,7 -> 1,4"), [stopped]);
}
