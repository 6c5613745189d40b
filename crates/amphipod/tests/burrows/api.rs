//! The public types work with the standard library's traits.

use std::collections::HashSet;

use amphipod::{Burrow, Cell, Error, Move, Options, Puzzle, Shape, generate, solve};

type AnyError = Box<dyn std::error::Error + Send + Sync>;

#[test]
fn solutions_cross_threads_and_go_into_sets() {
    let (burrow, options) = (generate(Shape::default(), 1), Options::default());
    let other = std::thread::scope(|scope| scope.spawn(|| solve(&burrow, &options)).join());
    assert_eq!(HashSet::from([other.unwrap(), solve(&burrow, &options)]).len(), 1);
}

#[test]
fn a_burrow_reads_back_and_errors_can_be_boxed() {
    let read = |text: &str| -> Result<Burrow, AnyError> { Ok(text.parse::<Burrow>()?.unfold()?) };
    let burrow = generate(Shape::PUZZLE, 1);
    let unfolded = read(&burrow.to_string()).unwrap();
    assert_eq!(Ok(unfolded), burrow.unfold());
    assert_eq!(read(&unfolded.to_string()).unwrap_err().downcast_ref(), Some(&Error::NoPart2));
}

#[test]
fn a_burrow_knows_whether_it_is_unfolded() {
    let burrow = generate(Shape::PUZZLE, 1);
    let deep = generate(Shape::new(4, 4, [2, 2]).unwrap(), 1);
    let all = [burrow, burrow.unfold().unwrap(), deep];
    assert_eq!(all.map(|it| it.is_unfolded()), [false, true, false]);
}

#[test]
fn the_puzzle_trait_replays_only_whole_and_legal_plans() {
    let burrow = generate(Shape::PUZZLE, 1);
    let mut plan = solve(&burrow, &Options::default()).status.into_best().unwrap();
    assert_eq!(burrow.replay(&plan), Ok(plan.energy));
    plan.moves.pop();
    assert_eq!(burrow.replay(&plan), Err(Error::Incomplete));
    plan.moves[0].energy += 1;
    assert!(matches!(burrow.replay(&plan), Err(Error::Illegal(_))));
}

#[test]
fn absurd_rooms_and_cells_cause_no_panic() {
    let shape = Shape::new(6, 8, [3, 3]).unwrap();
    assert_eq!(shape.room_at(shape.door(usize::MAX)), None);

    let plan = solve(&generate(Shape::PUZZLE, 1), &Options::default()).status.into_best().unwrap();
    let from = Cell { row: 9, column: shape.door(0) };
    let steps =
        |row, column| Move { from, to: Cell { row, column }, ..plan.moves[0] }.route().len();
    assert_eq!([steps(1, 17), steps(usize::MAX, 1), steps(1, usize::MAX)], [22, 0, 0]);
}
