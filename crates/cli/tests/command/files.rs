//! Files as people save them, and refusals.

use crate::{BLUEPRINTS, BURROW, feed, run, statewalk};

#[test]
fn every_sample_form_gives_its_answers_or_is_refused() {
    let mut refusals = String::new();
    for line in include_str!("../forms/expected.tsv").lines().skip(1) {
        let fields: Vec<_> = line.split('\t').collect();
        let ran = run(&format!("solve --quiet {}", fields[0]), "");
        let expected = match fields[1] {
            "refused" => (2, String::new()),
            "none" => (1, "unsolvable\n".into()),
            answers => (0, answers.replace(' ', "\n") + "\n"),
        };
        assert_eq!((ran.code, ran.out), expected, "{line}");
        if ran.code == 2 {
            assert!(!fields[2].is_empty() && ran.err.contains(fields[2]), "{line}: {}", ran.err);
            refusals += &ran.err;
        }
    }
    insta::assert_snapshot!(refusals);
}

#[test]
fn other_refusals() {
    let both = format!("{BURROW}{BLUEPRINTS}");
    let cases = [
        ("solve .", "", "folder"),
        ("solve missing.txt", "", "missing.txt: there is no such file"),
        ("solve", "PK\x03\x04\0\0", "binary file"),
        ("solve", "\x1b[2Jhello\x07", "␛[2Jhello␇"),
        ("solve", &both, "line 6, column 1: this file has both"),
        ("solve --part 2 burrow-mid-game.txt", "", "part 2 exists only for"),
        ("solve --weights 1,2", BURROW, "needs 4 weights, not 2"),
        ("solve --weights 1,2,3,0", BURROW, "a weight must be 1 to 1000000"),
        ("solve --minutes 9", BURROW, "are for blueprints"),
        ("solve --minutes 1001", BLUEPRINTS, "at most 1000"),
        ("solve --robots 1,2,3", BLUEPRINTS, "expected 4 whole numbers"),
        ("solve --timeout=-1", BLUEPRINTS, "expected a number of seconds"),
        ("explain - --blueprint 3", BLUEPRINTS, "there is no blueprint 3"),
        ("generate amphipod --rooms 7", "", "must be 2 to 6"),
    ];
    for (args, input, expected) in cases {
        let ran = run(args, input);
        assert_eq!((ran.code, ran.out.as_str()), (2, ""), "{args}");
        assert!(
            ran.err.contains(expected) && !ran.err.contains(['\x1b', '\x07']),
            "{args}: {}",
            ran.err
        );
    }
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len((256 << 20) + 1).unwrap();
    let ran = feed(statewalk("solve").arg(file.path()), "");
    assert!(ran.code == 2 && ran.err.contains("limit of 256 MiB"), "{}", ran.err);
}

#[cfg(unix)]
#[test]
fn a_file_name_stays_text_in_the_page() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("<img src=x onerror=alert(1)>&.txt");
    std::fs::write(&file, BURROW).unwrap();
    let ran = feed(statewalk("report --part 1 -o -").arg(file), "");
    assert_eq!(ran.code, 0);
    assert!(ran.out.contains(r"\u003cimg src=x") && !ran.out.contains("<img"));
}
