//! `check` on plans as people keep them.

use serde_json::Value;

use crate::{Ran, feed, run, statewalk};

const BURROW: &str = "../plans/burrow.txt";
const BLUEPRINTS: &str = "../plans/blueprints.txt";

fn sample(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/plans/{name}.txt", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

fn json_lines(ran: &Ran) -> Vec<Value> {
    ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The exit code of `check` with `args`, and the value of each plan that has one.
fn values(args: &str, plan: &str) -> (i32, Vec<u64>) {
    let ran = run(&format!("check {args} - --json"), plan);
    (ran.code, json_lines(&ran).iter().filter_map(|line| line["value"].as_u64()).collect())
}

#[test]
fn every_sample_plan_gets_its_verdict() {
    let mut said = String::new();
    for line in include_str!("../plans/expected.tsv").lines().skip(1) {
        let fields: Vec<&str> = line.split('\t').collect();
        let (input, plan) =
            (format!("../plans/{}", fields[0]), sample(fields[1].trim_end_matches(".txt")));
        let expected =
            (fields[2].parse().unwrap(), fields[3].split(' ').flat_map(str::parse).collect());
        assert_eq!(values(&input, &plan), expected, "{line}");
        let quoted = format!("> My plan:\r\n> ```\r\n> {}```\r\n", plan.replace('\n', "\r\n> "));
        assert_eq!(values(&input, &quoted), expected, "{line}");

        let ran = run(&format!("check {input} -"), &plan);
        said +=
            &format!("{}:\n{}{}\n", fields[1], ran.out, if ran.code == 2 { &ran.err } else { "" });
    }
    insta::assert_snapshot!(said);
}

#[test]
fn check_reads_whatever_explain_prints() {
    let cases = [
        (BURROW, ""),
        (BURROW, " --weights 7,5,3,2"),
        (BURROW, " --part 2 --algorithm astar"),
        ("burrow-sorted.txt", ""),
        ("burrow-mid-game.txt", ""),
        ("burrow-longer-hallway.txt", ""),
        (BLUEPRINTS, ""),
        (BLUEPRINTS, " --blueprint 2 --part 1 --algorithm astar"),
        (BLUEPRINTS, " --robots 0,2,0,1 --stock 1,0,0,0"),
        (BLUEPRINTS, " --minutes 23 --stock 9,30,9,4"),
        (BLUEPRINTS, " --minutes 0 --stock 1,2,3,4 --algorithm dijkstra"),
        (BLUEPRINTS, " --minutes 1 --stock 1,2,3,4 --algorithm dijkstra"),
        (BLUEPRINTS, " --minutes 100"),
        ("blueprints-no-geodes.txt", ""),
    ];
    for (input, options) in cases {
        let explain = |more: &str, colour: &str| {
            let mut command = statewalk(&format!("explain {input}{options}{more}"));
            feed(command.env("CLICOLOR_FORCE", "1").env("NO_COLOR", colour), "").out
        };
        let expected = run(&format!("check {input} -"), &explain(" --plan", "1")).out;
        assert!(expected.ends_with("which is optimal\n"), "{input}{options}: {expected}");
        for text in [explain("", "1"), explain("", "")] {
            for options in ["", options] {
                let ran = run(&format!("check {input} -{options}"), &text);
                assert_eq!((ran.code, &ran.out), (0, &expected), "{options}\n{text}{}", ran.err);
            }
        }
    }
    for more in ["", " --plan"] {
        let text = run(&format!("explain burrow-unsolvable.txt{more}"), "").out;
        let ran = run("check burrow-unsolvable.txt -", &text);
        assert!(ran.code == 1 && ran.out.ends_with("the burrow is unsolvable\n"), "{}", ran.err);
    }
}

#[test]
fn an_edited_explanation_is_judged_by_the_rules() {
    let cases = [
        (
            BURROW,
            "explain-burrow",
            "energy 3, total 203",
            "energy 6, total 203",
            "the caption of picture 3",
        ),
        (BURROW, "explain-burrow", "[C] * ", " . [C]", "no legal moves lead from picture 1"),
        (
            BLUEPRINTS,
            "explain-blueprint",
            " 3            |    1",
            " 3  ore       |    2",
            "costs 3 ore",
        ),
        (BLUEPRINTS, "explain-blueprint", " 6  clay", " 6  ore ", "the row builds ore robot"),
    ];
    for (input, name, old, new, expected) in cases {
        let ran = run(&format!("check {input} -"), &sample(name).replacen(old, new, 1));
        assert!(ran.code == 1 && ran.out.contains(expected), "{new}: {}{}", ran.out, ran.err);
    }
}

#[test]
fn json_and_plan_text_may_stand_in_other_text() {
    let line = run(&format!("solve --json {BURROW}"), "").out;
    let pretty = format!("{:#}", serde_json::from_str::<Value>(&line).unwrap());
    let text = run(&format!("explain --plan {BURROW}"), "").out;
    let both = [8344, 35890];
    let forms = [
        pretty.replace('\n', "\r\n"),
        format!("[{pretty}]"),
        format!("The {{best}} plan:\n```json\n{pretty}\n```\nThanks!"),
        format!("// {}", pretty.replace('\n', "\n// ")),
        format!("My input:\n```\n{}```\nMy moves:\n~~~text\n{text}~~~", sample("burrow")),
        format!("{}{text}", sample("diagrams-not-optimal")),
    ];
    for form in forms {
        assert_eq!(values(BURROW, &form), (0, both.into()), "{form}");
    }
    let mixed = format!("{line}{}```\n{text}```\n{pretty}", sample("diagrams-not-optimal"));
    assert_eq!(values(BURROW, &mixed), (0, [&both[..], &[10522], &both, &both].concat()));

    let ran = run(&format!("check {BURROW} -"), &format!("Notes\n\n{}", &line[..60]));
    assert!(ran.code == 2 && ran.err.contains("at line 3 column 60"), "{}", ran.err);
    let ran = run(&format!("check {BURROW} -"), "Notes\n```\nC 2,7 -> 1,6\nA 3,7\n```");
    assert!(ran.code == 2 && ran.err.contains("line 4, column 1: expected a move"), "{}", ran.err);
}

#[test]
fn moves_between_pictures_may_be_captions_in_other_coordinates() {
    let captioned = sample("diagrams").replace("\n\n", "\nA (7,2) -> (6,1)\n");
    assert_eq!(values(BURROW, &captioned), (0, vec![8344]));
    let weighted = format!("weights 2,20,200,2000\n{}", sample("diagrams"));
    assert_eq!(values(BURROW, &weighted), (0, vec![2 * 8344]));
}

#[test]
fn options_pick_among_the_plans() {
    let pictures = sample("diagrams") + &sample("diagrams-part-2");
    assert_eq!(values(&format!("{BURROW} --part 2"), &pictures), (0, vec![35890]));
    let logs = sample("log-32-minutes") + &sample("log-two-blueprints");
    assert_eq!(values(&format!("{BLUEPRINTS} --part 1"), &logs), (0, vec![21, 6]));
    assert_eq!(
        values(&format!("{BLUEPRINTS} --blueprint 2"), &sample("log-two-blueprints")),
        (0, vec![6])
    );
    assert_eq!(
        values(&format!("{BLUEPRINTS} --blueprint 2"), &sample("robot-counts")),
        (1, vec![])
    );
    assert_eq!(values(&format!("{BLUEPRINTS} --minutes 20"), &sample("log")), (2, vec![]));
}

#[test]
fn a_file_without_a_plan_is_never_an_empty_plan() {
    let cases = [
        (BURROW, "# to do\n".into(), "the file starts with `# to do`"),
        (BURROW, format!("Part 1\n{}", sample("burrow")), "the pictures show only the start"),
        (BURROW, sample("burrow"), "the pictures show only the start"),
        (BURROW, sample("log"), "the file starts with"),
        (BLUEPRINTS, sample("diagrams"), "the file starts with"),
        (BLUEPRINTS, sample("blueprints"), "the file starts with"),
        (BLUEPRINTS, "Blueprint 1\n== Minute 1 ==\n== Minute 2 ==\nclay!".into(), "no minute has"),
        (BLUEPRINTS, "1 0 0 0\n5 1 0 0\n2 9 0 0\n".into(), "these rows do not count robots"),
    ];
    for (input, plan, cause) in cases {
        let ran = run(&format!("check {input} -"), &plan);
        assert_eq!((ran.code, ran.out.as_str()), (2, ""), "{plan}");
        assert!(
            ran.err.contains(cause) && ran.err.contains("The forms that are read"),
            "{}",
            ran.err
        );
    }
}

#[test]
fn json_gives_the_place_of_a_mistake() {
    let line = |input: &str, name: &str| {
        json_lines(&run(&format!("check {input} - --json"), &sample(name))).remove(0)
    };
    let lines = [
        line(BURROW, "diagrams-not-optimal"),
        line(BURROW, "diagrams-impossible"),
        line(BLUEPRINTS, "log-two-blueprints"),
        line(BLUEPRINTS, "log-too-early"),
    ];
    insta::assert_snapshot!(format!("{:#}", Value::from(lines.to_vec())));
}

#[test]
fn giving_up_between_two_pictures_is_no_verdict() {
    let pictures = sample("diagrams-part-2");
    let far_apart = pictures.split("\n\n").step_by(20).collect::<Vec<&str>>().join("\n\n");
    let ran = run(&format!("check {BURROW} - --max-memory 1KiB"), &far_apart);
    let expected = indoc::indoc! {"
        Part 2: undecided
          The search for moves from picture 1 (line 1) to picture 2 (line 9) gave up.
          The analysis stopped here (out of memory).
    "};
    assert_eq!((ran.code, ran.out.as_str()), (3, expected));
    assert_eq!(run(&format!("check {BURROW} -"), &far_apart).code, 1);
}
