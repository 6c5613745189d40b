use amphipod::parse;
use fastrand::Rng;
use indoc::indoc;
use proptest::prelude::*;
use puzzle_kit::testing::{assert_located, damaged, repeatable};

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
fn spaces_stand_for_empty_cells() {
    let rng = &mut Rng::with_seed(5);
    for _ in 0..500 {
        let dotted = random_burrow(rng, 16).to_string();
        let (hallway, rooms) = dotted.split_at(dotted.find("\n##").unwrap());
        for spaced in [dotted.replace('.', " "), hallway.to_owned() + &rooms.replace('.', "\u{a0}")]
        {
            assert_eq!(parse(&spaced), parse(&dotted), "{spaced}");
        }
    }
    let message = parse(&CLEAN.replace('.', " ").replace("#C#B", "# #B")).unwrap_err().message;
    assert!(message.ends_with("too few C (1)"), "{message}");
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

proptest! {
    #![proptest_config(repeatable(3000))]

    #[test]
    fn a_damaged_diagram_is_a_burrow_or_a_located_error(
        text in damaged(any::<u64>().prop_map(|seed| {
            random_burrow(&mut Rng::with_seed(seed), 12).to_string()
        })),
    ) {
        match parse(&text) {
            Ok(burrow) => assert_eq!(parse(&burrow.to_string()), Ok(burrow)),
            Err(error) => assert_located(&error, &text),
        }
    }
}
