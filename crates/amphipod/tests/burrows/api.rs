//! The public types work with the standard library's traits.

use std::collections::HashSet;

use amphipod::{Burrow, Error, Options, Shape, generate, solve};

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
