//! Plans that are kept as diagrams.

use amphipod::pictures::{self, Interruption, moves_between};
use amphipod::{Budget, Burrow, Cell, Limit, Move, Options, Shape, Status, replay};
use fastrand::Rng;
use indoc::indoc;
use proptest::prelude::*;
use puzzle_kit::testing::{assert_located, damaged, repeatable};
use search_core::{Searcher, problem};

use crate::{burrow, random_burrow};

fn example() -> Burrow {
    burrow("...........", 2, "BA/CD/BC/DA")
}

/// The diagram of the start and of each position in an optimal plan, and the plan's energy.
fn optimal_pictures(start: &Burrow) -> Option<(Vec<String>, u64)> {
    let plan = amphipod::solve(start, &Options::default()).optimal()?.clone();
    let picture = |moves: usize| replay(start, &plan.moves[..moves]).unwrap().0.to_string();
    Some(((0..=plan.moves.len()).map(picture).collect(), plan.energy))
}

/// The part and the energy of each attempt in `text`, or the first message about it.
fn energies(text: &str, start: &Burrow) -> Result<Vec<(u8, u64)>, String> {
    let attempts = pictures::parse(text, start).map_err(|error| error.to_string())?;
    let energy = |attempt: &pictures::Attempt| {
        let trace = attempt.follow(&Options::default());
        match trace.interruption {
            Some(Interruption::Illegal(cause)) => Err(cause),
            Some(other) => panic!("{other:?}"),
            None => Ok((attempt.part, replay(&attempt.start, &trace.moves).unwrap().1)),
        }
    };
    attempts.iter().map(energy).collect()
}

fn each_line(text: &str, change: impl Fn(usize, &str) -> String) -> String {
    text.lines().enumerate().map(|(index, line)| change(index, line) + "\n").collect()
}

/// The `blocks` of text side by side, each padded to one width and followed by `gap`.
fn beside(blocks: &[String], gap: &str) -> String {
    let lines = || blocks.iter().flat_map(|block| block.lines());
    let width = lines().map(str::len).max().unwrap();
    let height = blocks.iter().map(|block| block.lines().count()).max().unwrap();
    let part =
        |block: &String, row| format!("{:width$}{gap}", block.lines().nth(row).unwrap_or(""));
    (0..height)
        .map(|row| blocks.iter().map(|it| part(it, row)).collect::<String>() + "\n")
        .collect()
}

/// The same `pictures` in many of the ways in which people keep them.
fn layouts(pictures: &[String]) -> Vec<String> {
    let plain = pictures.join("\n");
    let each = |change: &dyn Fn(&String) -> String| pictures.iter().map(change).collect::<String>();
    let grid = |columns: usize, gap: &str| {
        pictures.chunks(columns).map(|row| beside(row, gap) + "\n").collect::<String>()
    };
    let in_columns = |count: usize| {
        let columns = pictures.chunks(pictures.len().div_ceil(count)).map(|it| it.join("\n"));
        beside(&columns.collect::<Vec<_>>(), "    ")
    };
    let mut forms = vec![
        pictures.concat(),
        pictures[1..].join("\n"),
        pictures.iter().rev().cloned().collect(),
        format!("Goal:\n{}\nMy moves:\n{plain}", pictures.last().unwrap()),
        format!("#############\n#           #\n#  Day 23   #\n#############\n\n{plain}# ... done"),
        plain.replace('\n', "\r\n\r\n"),
        plain.replace('.', "_").to_lowercase(),
        plain.replace(' ', "\u{a0}"),
        each(&|it| it.repeat(2)),
        each(&|it| format!("## Step: a bad cab (#3)\n```text\n{it}```\n")),
        each(&|it| it.lines().skip(1).map(|line| format!("{line}\n")).collect()),
        each(&|it| it[..it.trim_end().rfind('\n').unwrap() + 1].to_owned()),
        each_line(&plain, |_, line| line.trim().into()),
        each_line(&plain, |_, line| line.chars().flat_map(|c| [c, ' ']).collect()),
        each_line(&plain, |_, line| line.chars().flat_map(|c| [c, '\t']).collect()),
        each_line(&plain, |_, line| format!("    \"{line}\",")),
        each_line(&plain, |at, line| format!("{}{line}", ["", "step 1 (A):\t", "é "][at % 3])),
        each_line(&plain, |at, line| format!("{line}{}", [" A", "  # B 40", "<- C.", ""][at % 4])),
        pictures.windows(2).map(|pair| beside(pair, " -> ")).collect(),
        each_line(&grid(3, " "), |_, line| line.replace("   ", "\t")),
        each_line(&plain.replace('.', " "), |_, line| format!("{line} B #8")),
        each_line(&plain.replace('.', " "), |_, line| format!("# {}", line.trim())),
        each_line(&plain.replace('.', " "), |_, line| format!("#{line}")),
        in_columns(2),
        in_columns(3),
    ];
    let dots = [plain.clone(), grid(4, " "), grid(3, " | "), grid(2, "       "), grid(99, "  ")];
    for text in dots.iter().flat_map(|text| [text.clone(), text.replace('.', " ")]) {
        let prefixes = ["", "\t", "> ", "// ", "# ", "#   ", " * ", "-- "];
        forms.extend(prefixes.map(|prefix| each_line(&text, |_, line| format!("{prefix}{line}"))));
    }
    forms
}

#[test]
fn every_layout_gives_the_same_plan() {
    let others = [(2, 3, [1, 1]), (3, 1, [3, 1]), (5, 2, [2, 3]), (4, 3, [3, 3]), (2, 2, [2, 2])];
    let others = others.map(|(rooms, depth, ends)| {
        let shape = Shape::new(rooms, depth, ends).unwrap();
        let starts = (1..).map(|seed| amphipod::shuffle(shape, seed));
        starts.into_iter().find(|it| optimal_pictures(it).is_some_and(|it| it.0.len() > 4)).unwrap()
    });
    let parts = [(example(), 1), (example(), 2)].into_iter().chain(others.map(|it| (it, 1)));
    for (start, part) in parts {
        let drawn = if part == 1 { start } else { start.unfold().unwrap() };
        let (pictures, energy) = optimal_pictures(&drawn).unwrap();
        for text in layouts(&pictures) {
            assert_eq!(energies(&text, &start), Ok(vec![(part, energy)]), "\n{text}");
        }
    }
}

#[test]
fn several_attempts_in_one_text() {
    let start = example();
    let (first, _) = optimal_pictures(&start).unwrap();
    let (second, _) = optimal_pictures(&start.unfold().unwrap()).unwrap();
    let (one, two, given_up) = (first.join("\n"), second.join("\n"), first[..2].join("\n"));
    let opening = energies(&given_up, &start).unwrap()[0];
    let (part_1, part_2) = ((1, 12521), (2, 44169));
    let cases = [
        (format!("{one}With\n  #D#C#B#A#\n  #D#B#A#C#\nadded:\n{two}"), vec![part_1, part_2]),
        (format!("{}{two}", first[0]), vec![part_2]),
        (format!("{given_up}Again:\n{one}"), vec![opening, part_1]),
        (first[1..].concat().repeat(2), vec![part_1, part_1]),
        (beside(&[given_up, one.clone(), one.clone()], "  "), vec![opening, part_1, part_1]),
        (beside(&[one, two], "   "), vec![part_1, part_2]),
        (first[0].clone() + &second[0], vec![]),
        ("# Notes\nnothing yet\n#####".into(), vec![]),
    ];
    for (text, expected) in cases {
        assert_eq!(energies(&text, &start), Ok(expected), "\n{text}");
    }
}

#[test]
fn messages_name_the_pictures_and_the_cause() {
    let text = indoc! {"
        #############
        #...B.......#
        ###B#C#.#D###
          #A#D#C#A#
          #########

        #############
        #...B.......#
        ###B#.#C#D###
          #A#D#C#A#
          #########
    "};
    assert_eq!(energies(text, &example()), Ok(vec![(1, 440)]));
    let second = "#...B.......#\n###B#.#C#D###";
    let no_moves = "no legal moves lead from picture 1 (line 1) to picture 2 (line 7): ";
    let illegal = [
        ("#.C.B.......#\n###B#.#.#D###", "C goes from 2,5 to 1,2, but amphipods cannot pass"),
        ("#...BC......#\n###B#.#.#D###", "no amphipod may stop on the cell outside a room"),
        ("#...B.......#\n###B#C#C#D###", "each kind needs 2, but there are too many C (3)"),
    ];
    for (new, cause) in illegal {
        let message = energies(&text.replace(second, new), &example()).unwrap_err();
        assert!(message.starts_with(&format!("{no_moves}{cause}")), "{message}");
    }
    let malformed = [
        ("#...B......#\n###B#.#C#D###", "line 8, column 1: this row has 10 hallway cells"),
        ("#   B      #\n###B#.#C#D###", "line 9, column 1: expected a hallway of 11 cells"),
        ("#...B.......#\n###B#.#X#D###", "line 9, column 1: `X` is no amphipod"),
        ("#...B.......#\n###B#.#C#D#D###", "line 9, column 1: this row has 5 rooms"),
        ("#...B.......#", "line 8, column 1: the picture with this hallway has 1 complete row of"),
    ];
    for (new, expected) in malformed {
        let message = energies(&text.replace(second, new), &example()).unwrap_err();
        assert!(message.starts_with(expected), "{message}");
    }
    let message = energies(&text.repeat(50_001), &example()).unwrap_err();
    assert!(message.ends_with("past the limit of 100000 pictures in a file"), "{message}");
}

/// Every move that the rules allow, found by trying each pair of cells.
fn legal_moves(burrow: &Burrow) -> Vec<(Move, Burrow)> {
    let cells = (1..10).flat_map(|row| (1..18).map(move |column| Cell { row, column }));
    let cells: Vec<Cell> = cells.filter(|&cell| burrow.shape().is_open(cell)).collect();
    let pairs = cells.iter().flat_map(|&from| cells.iter().map(move |&to| (from, to)));
    pairs.filter_map(|(from, to)| burrow.walk(from, to).ok()).collect()
}

#[test]
fn the_moves_between_two_positions_are_as_cheap_as_the_rules_allow() {
    let rng = &mut Rng::with_seed(6);
    let explore = |start: Burrow| {
        let steps = |it: &Burrow| legal_moves(it).into_iter().map(|(step, to)| (to, step.energy));
        Searcher::new().explore(problem([start], steps, |_| false)).unwrap()
    };
    let (mut reachable, mut unreachable) = (0, 0);
    for _ in 0..150 {
        let start =
            std::iter::repeat_with(|| random_burrow(rng, 6)).find(|it| it.shape().rooms() < 5);
        let all = explore(start.unwrap());
        let all: Vec<Burrow> = all.iter().map(|(burrow, _)| *burrow).collect();
        let from = if rng.bool() { start.unwrap() } else { all[rng.usize(..all.len())] };
        let cheapest = explore(from);
        for to in std::iter::repeat_with(|| all[rng.usize(..all.len())]).take(20) {
            match (moves_between(&from, &to, &Options::default()).status, cheapest.cost_to(&to)) {
                (Status::Optimal(plan), Some(energy)) => {
                    assert_eq!(replay(&from, &plan.moves), Ok((to, energy)), "\n{from}{to}");
                    assert_eq!(plan.energy, energy);
                    reachable += 1;
                }
                (Status::Unsolvable, None) => unreachable += 1,
                other => panic!("{other:?}\n{from}{to}"),
            }
        }
    }
    assert!(reachable > 1000 && unreachable > 300, "{reachable} {unreachable}");
}

#[test]
fn a_long_jump_needs_few_states() {
    let start = amphipod::generate(Shape::new(5, 3, [2, 2]).unwrap(), 3);
    let plan = amphipod::solve(&start, &Options::default()).optimal().unwrap().clone();
    let (target, energy) = replay(&start, &plan.moves[..plan.moves.len() - 3]).unwrap();
    let options = Options { budget: Budget::default().expansions(10_000), ..Options::default() };
    let solution = moves_between(&start, &target, &options);
    assert_eq!(solution.optimal().map(|it| it.energy), Some(energy));
}

#[test]
fn a_search_that_gives_up_does_not_call_a_picture_illegal() {
    let (drawn, _) = optimal_pictures(&example().unfold().unwrap()).unwrap();
    let attempts = pictures::parse(&(drawn[1].clone() + &drawn[20]), &example()).unwrap();
    let options = Options { budget: Budget::default().expansions(5), ..Options::default() };
    let trace = attempts[0].follow(&options);
    assert_eq!(trace.arrivals, [1]);
    assert_eq!(trace.interruption, Some(Interruption::Stopped(Limit::Expansions)));
    assert_eq!(attempts[0].follow(&Options::default()).interruption, None);
}

proptest! {
    #![proptest_config(repeatable(1000))]

    #[test]
    fn damaged_pictures_are_legal_moves_or_a_message(
        text in damaged(prop::sample::select(layouts(&optimal_pictures(&example()).unwrap().0))),
    ) {
        match pictures::parse(&text, &example()) {
            Ok(attempts) => for attempt in attempts {
                let trace = attempt.follow(&Options::default());
                assert!(replay(&attempt.start, &trace.moves).is_ok());
                assert_eq!(trace.arrivals.len() == attempt.pictures.len(), trace.interruption.is_none());
            },
            Err(error) => assert_located(&error, &text),
        }
    }
}
