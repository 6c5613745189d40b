use fastrand::Rng;
use geodes::{Blueprint, parse};
use proptest::prelude::*;
use puzzle_kit::testing::{assert_located, damaged, repeatable};

use crate::EXAMPLE;

#[test]
fn text_as_people_save_it() {
    let forms = [
        EXAMPLE.replace('\n', "\r"),
        EXAMPLE.replace('\n', ""),
        EXAMPLE.replace(".\n", "\n"),
        EXAMPLE.replace(".\n", " "),
        EXAMPLE.replace(" Each", "\r\n\r\n\tEach"),
        EXAMPLE.replace(" Each", "Each"),
        EXAMPLE.replace(' ', "\u{a0}"),
        EXAMPLE.replace(' ', " \n\u{202f}"),
        EXAMPLE.replace('.', " ."),
        EXAMPLE.to_uppercase(),
        EXAMPLE
            .replace("3 ore and 14 clay", "14 clay and 3 ore")
            .replace("2 ore and 7 obsidian", "7 obsidian and 2 ore"),
        EXAMPLE.replace(".\n", ".\n(it opens 9 geodes)\n"),
        format!("\u{feff}# Blueprints, día 19\n```\n{EXAMPLE}```\nPart 1: 33\n3472"),
    ];
    for form in forms {
        assert_eq!(parse(&form), parse(EXAMPLE), "{form}");
    }
    assert_eq!(parse(EXAMPLE).unwrap()[0], Blueprint::new(1, [4, 2, 3, 14, 2, 7]).unwrap());
}

#[test]
fn refusals_name_the_place_and_the_cause() {
    let cases = [
        (
            "Blueprint 2",
            "Bleuprint 2",
            "line 2, column 1: expected `Blueprint`, but found `Bleuprint`",
        ),
        ("Blueprint 2: ", "", "line 2, column 1: expected `Blueprint`, but found `Each`"),
        ("Blueprint 2", "Blueprint 1", "line 2, column 1: there is already a blueprint 1"),
        (
            "Blueprint 2",
            "Blueprint 10000001",
            "line 2, column 11: expected a blueprint's id, a whole number from 0 to 10000000",
        ),
        (
            "4 ore",
            "1001 ore",
            "line 1, column 35: expected a cost, a whole number from 0 to 1000, but found `1001`",
        ),
        ("4 ore", "1,000 ore", "line 1, column 35: expected a cost"),
        ("4 ore", "2.5 ore", "line 1, column 35: expected a cost"),
        ("4 ore", "4 clay", "line 1, column 37: expected `ore`, but found `clay.`"),
        ("14 clay", "14 \x1b[0m", "line 1, column 110: expected `clay`, but found `␛[0m.`"),
        (
            " and 7 obsidian.",
            "",
            "line 1, column 144: the blueprint breaks off here: expected `and`",
        ),
        ("7 obsidian.", "7 obsidian and 2 clay.", "line 1, column 160: expected `Blueprint`"),
        (
            "7 obsidian.",
            "7 obsidian. Each diamond robot costs 2 geode.",
            "line 1, column 166: there are only ore, clay, obsidian and geode robots, but this is a `diamond` robot",
        ),
        ("Each clay", "Each sand", "line 1, column 47: there are only ore, clay, obsidian and"),
        ("12 obsidian.\n", "12 obsidian.\nBluepr", "line 3, column 1: expected `Blueprint`"),
        (
            "12 obsidian.\n",
            "12 obsidian.\nBlueprint 3\n",
            "line 3, column 12: the blueprint breaks off",
        ),
    ];
    for (old, new, expected) in cases {
        let message = parse(&EXAMPLE.replacen(old, new, 1)).unwrap_err().to_string();
        assert!(message.starts_with(expected), "{new}: {message}");
    }
}

#[test]
fn printing_then_parsing_gives_the_same_blueprints() {
    let mut rng = Rng::with_seed(1);
    let random = |id: u32| Blueprint::new(id * 9973, [(); 6].map(|()| rng.u32(..=1000))).unwrap();
    let mut blueprints: Vec<_> = (0..1000).map(random).collect();
    rng.shuffle(&mut blueprints);
    assert_eq!(
        parse(&blueprints.iter().map(|it| format!("{it}\n")).collect::<String>()),
        Ok(blueprints)
    );
}

proptest! {
    #![proptest_config(repeatable(4000))]

    #[test]
    fn damage_never_makes_the_parser_skip_a_blueprint(text in damaged(Just(EXAMPLE.to_owned()))) {
        match parse(&text) {
            // Only a text that is cut short can lose its second blueprint.
            Ok(blueprints) => assert!(blueprints.len() == 2 || !text.contains("12 obs"), "{text}"),
            Err(error) => assert_located(&error, &text),
        }
    }
}
