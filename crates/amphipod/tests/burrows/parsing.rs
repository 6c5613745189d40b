use amphipod::parse;
use fastrand::Rng;
use indoc::indoc;

use crate::random_burrow;

const CLEAN: &str = indoc! {"
    #############
    #...........#
    ###B#C#B#D###
      #A#D#C#A#
      #########
"};

#[test]
fn text_as_people_save_it() {
    let forms = [
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', " \t\n\n\u{a0}"),
        CLEAN.replace("  ", ""),
        CLEAN.replace("  ", "\u{a0}\u{2003}\u{200b}"),
        CLEAN.replace("  #A#D#C#A#", "###A#D#C#A###"),
        CLEAN.replace("\n  #A", "\nthe back row:\n  #A"),
        CLEAN.to_lowercase(),
        format!("\u{feff}{}", CLEAN.trim_end()),
        format!("# Day 23: Amphipod\n## My input\n# -----\n```text\n{CLEAN}```\n#1: 12521\n44169"),
        format!("########\n# Day 23 #\n########\n{CLEAN}#############\n"),
    ];
    for form in forms {
        assert_eq!(parse(&form).map(|it| it.to_string()).as_deref(), Ok(CLEAN), "{form}");
    }
}

#[test]
fn refusals_name_the_place_and_the_cause() {
    let deep = "  #A#B#C#D#\n".repeat(8) + "  #########";
    let cases = [
        ("#C#B", "#X#B", "line 3, column 6: `X` is no amphipod"),
        ("#C#B", "#\x1b#B", "line 3, column 6: `␛` is no amphipod"),
        ("#C#B", "#E#B", "line 3, column 6: `E` has no room"),
        ("#C#B", "#CB#B", "line 3, column 6: expected exactly one wall"),
        ("#C#B", "#.#B", "line 3, column 1: each kind needs 2, but there are too few C (1)"),
        ("#A#D", "#.#D", "line 4, column 4: there is an empty cell below"),
        ("#A#D", "A#D", "line 4, column 3: the wall at the start"),
        ("C#A#", "C#A", "line 4, column 11: the diagram breaks off"),
        ("C#A#", "C#A#A#", "line 4, column 12: the first row has only 4 rooms"),
        ("  #A#D", "D C B A\n#A#D", "line 4, column 1: this row of the rooms has no walls"),
        ("  #A#D", "#DCBA#\n#A#D", "line 4, column 2: expected exactly one wall"),
        ("#...", "#..A", "line 2, column 4: no amphipod may stop"),
        ("#...", "#..", "line 1, column 1: the top wall is 13 wide, but the hallway's row is 12"),
        ("###B", "##B", "line 3, column 1: the first row of rooms is 12 wide"),
        (
            "###B#C#B#D###",
            "#####B#C#B#D#",
            "line 3, column 1: the length of the hallway's left end must be 1 to 3",
        ),
        ("#############\n", "", "line 1, column 1: the wall above the hallway is missing"),
        ("#...........#\n", "", "line 2, column 1: expected the hallway"),
        (
            "  #########\n",
            "",
            "line 4, column 12: the diagram breaks off here: the bottom wall is missing",
        ),
        (
            "  #########\n",
            "  ###",
            "line 5, column 6: the diagram breaks off here: the bottom wall is too short",
        ),
        ("  #########\n", "  #########\n#A#B#C#D#", "line 6, column 1: this row is below"),
        ("  #########", &deep, "line 11, column 3: the rooms are deeper than the limit of 8"),
    ];
    for (old, new, expected) in cases {
        let message = parse(&CLEAN.replacen(old, new, 1)).unwrap_err().to_string();
        assert!(message.starts_with(expected), "{new}: {message}");
    }
}

#[test]
fn printing_then_parsing_gives_the_same_burrow() {
    let rng = &mut Rng::with_seed(3);
    for _ in 0..1000 {
        let burrow = random_burrow(rng, 48);
        assert_eq!(parse(&burrow.to_string()).unwrap().with_weights(burrow.weights()), Ok(burrow));
    }
}

#[test]
fn no_text_makes_the_parser_panic() {
    let rng = &mut Rng::with_seed(4);
    let marks: Vec<_> = "####...ABCDEFabx \t\r\n\0é\u{feff}\u{2028}1".chars().collect();
    for _ in 0..30_000 {
        let mut chars: Vec<_> =
            random_burrow(&mut Rng::with_seed(rng.u64(..50)), 12).to_string().chars().collect();
        for _ in 0..rng.usize(1..5) {
            let at = rng.usize(..=chars.len());
            let end = (at + rng.usize(..3).pow(4)).min(chars.len());
            chars.splice(at..end, (0..rng.usize(..3)).map(|_| marks[rng.usize(..marks.len())]));
        }
        let text: String = chars.into_iter().collect();
        match parse(&text) {
            Ok(burrow) => assert_eq!(parse(&burrow.to_string()), Ok(burrow)),
            Err(error) => {
                assert!(text.get(error.span).is_some() && !error.message.contains(char::is_control))
            }
        }
    }
}
