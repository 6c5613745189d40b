use amphipod::{Cell, IllegalMove, Kind, Move, Rule, parse, replay};
use indoc::indoc;

const MID_GAME: &str = indoc! {"
    #############
    #C..B.......#
    ###A#.#.#D###
      #A#B#D#C#
      #########
"};

fn cell((row, column): (usize, usize)) -> Cell {
    Cell { row, column }
}

#[test]
fn each_rule_is_named() {
    let burrow = parse(MID_GAME).unwrap();
    let cases = [
        ((1, 4), (2, 5), Ok(20)),
        ((2, 9), (1, 11), Ok(3000)),
        ((2, 3), (1, 2), Ok(2)),
        ((0, 0), (1, 2), Err(Rule::Wall(cell((0, 0))))),
        ((2, 9), (4, 9), Err(Rule::Wall(cell((4, 9))))),
        ((1, 2), (1, 1), Err(Rule::Nobody(cell((1, 2))))),
        ((1, 4), (1, 6), Err(Rule::AlongHallway)),
        ((2, 9), (1, 7), Err(Rule::Doorway)),
        ((3, 7), (2, 7), Err(Rule::WithinRoom)),
        ((2, 9), (2, 5), Err(Rule::NotItsRoom)),
        ((1, 1), (2, 7), Err(Rule::Strangers)),
        ((1, 4), (3, 5), Err(Rule::NotDeepest(cell((2, 5))))),
        ((2, 9), (1, 2), Err(Rule::Blocked(cell((1, 4))))),
        ((3, 9), (1, 10), Err(Rule::Blocked(cell((2, 9))))),
    ];
    for (from, to, expected) in cases {
        assert_eq!(burrow.walk(cell(from), cell(to)).map(|(step, _)| step.energy), expected);
    }
}

#[test]
fn a_replay_checks_what_each_move_claims() {
    let burrow = parse(MID_GAME).unwrap();
    let [b, d] = ['B', 'D'].map(|letter| Kind::from_letter(letter).unwrap());
    let first = Move { amphipod: b, from: cell((1, 4)), to: cell((2, 5)), energy: 20 };
    let second = Move { amphipod: d, from: cell((2, 9)), to: cell((1, 10)), energy: 2000 };
    let outcome =
        |second| replay(&burrow, &[first, second]).map(|(end, energy)| (end.is_sorted(), energy));
    assert_eq!(outcome(second), Ok((false, 2020)));
    assert_eq!(
        outcome(Move { energy: 2, ..second }),
        Err(IllegalMove { index: 1, rule: Rule::OtherEnergy(2000) })
    );
    assert_eq!(
        outcome(Move { amphipod: b, ..second }),
        Err(IllegalMove { index: 1, rule: Rule::OtherKind(d) })
    );
}
